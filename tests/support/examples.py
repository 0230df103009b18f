import shutil

import pytest

from annotator.resources import resource_folder
from annotator.study import open_study
from annotator.study.submissions.intake import add_submissions

NAMES = ("classifiers", "clusters", "regressors", "schedules")
EXAMPLES = [resource_folder("examples") / "submissions" / name for name in NAMES]


@pytest.fixture(scope="session")
def checked_examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checked") / "study"
    with open_study(folder) as made:
        add_submissions(made, EXAMPLES)
    return folder


@pytest.fixture
def examples(checked_examples, tmp_path):
    """A study that holds four of the bundled examples and nothing else."""
    with open_study(shutil.copytree(checked_examples, tmp_path / "examples")) as opened:
        yield opened
