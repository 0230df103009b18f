import json

import pytest

from tests.support.commands import output, refusal
from tests.support.folders import write_folder


class Desk:
    """The commands, on one study and on files that are written as they are named."""

    def __init__(self, folder):
        self.files, self.study = folder.with_name(f"{folder.name}-files"), ("--study", folder)

    def write(self, files):
        return [write_folder(self.files, files) / name for name in files]

    def load(self, files, *options):
        return output("import", *self.write(files), *options, *self.study)

    def refuse(self, files, *options):
        return refusal("import", *self.write(files), *options, *self.study)

    def export(self, *options):
        return output("export", *options, *self.study)

    def rows(self, table, *columns, options=()):
        rows = json.loads(self.export("--table", table, "--format", "json", *options))
        return sorted((tuple(row[name] for name in columns) for row in rows), key=str)


@pytest.fixture
def desk(tmp_path):
    """Works on the folder of `study` and `sqlite_study`."""
    return Desk(tmp_path / "study")


@pytest.fixture
def other_desk(tmp_path):
    return Desk(tmp_path / "other")


@pytest.fixture
def any_desk(desk, database_url, monkeypatch):
    """On each database in turn."""
    monkeypatch.setenv("WHICHRUN_DATABASE_URL", database_url or "")
    return desk
