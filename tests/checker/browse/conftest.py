import pytest

from tests.support.evidence_views import added
from tests.support.folders import write_folder


@pytest.fixture
def submission(tmp_path):
    """Makes a submission from its files, and adds it as a study would."""

    def make(files, name="submission", secrets=()):
        if not any(path.startswith("paper.") for path in files):
            files = {"paper.md": "# Title\n\nThe accuracy is 0.853.", **files}
        return added(write_folder(tmp_path / name, files), tmp_path / "indexes", secrets)

    return make
