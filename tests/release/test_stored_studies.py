"""A study as each format stored it opens whole. Its first passes are AABB and ABBB."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import text

from annotator.cli import main
from annotator.store.upgrades import REVISIONS
from annotator.study import open_study
from annotator.study.backups import restore
from annotator.study.blinding.snapshots import snapshot_text
from annotator.study.raters.ratings import unlabelled_items
from annotator.web import create_app
from tests.support.pages import signed_in

STORED = Path(__file__).with_name("stored")


def run(study, database_url, *arguments):
    settings = {"WHICHRUN_STUDY": str(study.folder), "WHICHRUN_DATABASE_URL": database_url}
    result = CliRunner().invoke(main, [*arguments, "--format", "json"], env=settings)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def unpack(revision, folder):
    """Write the stored study, and count the rows of its tables."""
    folder.mkdir()
    with closing(sqlite3.connect(folder / "study.sqlite")) as database:
        database.executescript((STORED / f"{revision}.sql").read_text("utf-8"))
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {t: database.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for (t,) in tables}


@pytest.mark.parametrize("revision", REVISIONS)
def test_it_opens_whole(revision, tmp_path, database_url):
    counts = unpack(revision, tmp_path / "study")
    if database_url:
        restore(tmp_path / "study", tmp_path / "study", database_url)
        counts["events"] += 1
    open_study(tmp_path / "study", database_url).close()
    with open_study(tmp_path / "study", database_url) as study:
        with study.reading() as session:
            assert {t: session.scalar(text(f"SELECT count(*) FROM {t}")) for t in counts} == counts
        assert all(counts.values())

        history = run(study, database_url, "export", "--table", "history")
        assert [row["label"] for row in history if row["reason"]] == ["not-a-claim"]
        assert sum(row["note"] == "A note with ± and 📈" for row in history) == 4
        [ruling] = run(study, database_url, "export", "--table", "rulings")
        assert (ruling["ruling"], ruling["ruling_reason"]) == ("not-found", "Neither")
        report = run(study, database_url, "report", "--round", "first")
        asked = {"table": "agreement", "metric": "kappa", "pass": "first", "labels": "all"}
        [kappa] = [row["value"] for row in report if asked.items() <= row.items()]
        assert kappa == pytest.approx(0.5)

        assert all("[[" in snapshot_text(s) for s in unlabelled_items(study, "first", "").values())
        app = create_app(study)
        newcomer = signed_in(app, study, "rater-3")
        assert "<mark" in newcomer.get(newcomer.next_item()).text
        paper = signed_in(app, study, "lead", "lead").get("/lead/submissions/1")
        assert "Suspected misattribution" in paper.text


def test_the_command_that_upgrades_a_study_names_the_copy(tmp_path):
    unpack(REVISIONS[0], tmp_path / "study")
    command = ["status", "--study", str(tmp_path / "study")]
    first, second = (CliRunner().invoke(main, command).stderr for _ in range(2))
    [copy] = (tmp_path / "study" / "backups").iterdir()
    assert str(copy) in first and "Upgraded" not in second
