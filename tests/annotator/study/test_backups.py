import sqlite3
import threading

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from annotator.cli import main
from annotator.errors import StudyError
from annotator.store import backups as store_backups
from annotator.store.models import Base
from annotator.study import open_study
from annotator.study.backups import back_up, restore
from annotator.study.labelling.adjudication import rule, show_case
from annotator.study.labelling.cases import adjudication_queue
from annotator.study.raters.people import invite, person_for_link
from annotator.study.rounds.dashboard import dashboard
from annotator.study.sampling.draw import draw_round
from annotator.study.submissions.points import freeze_point
from tests.support.factories import label_all, label_next, make_person, make_round


def contents(study):
    """Every row, but for the log's lines about the backups themselves."""
    with study.reading() as session:
        return {
            table.name: [
                repr(row)
                for row in session.execute(select(table).order_by(*table.primary_key))
                if getattr(row, "action", None) not in ("backup", "restore")
            ]
            for table in Base.metadata.sorted_tables
        }


@pytest.fixture
def backup(sqlite_study, tmp_path):
    make_round(sqlite_study)
    label_next(sqlite_study, make_person(sqlite_study), "AB")
    back_up(sqlite_study, tmp_path / "copy.whichrun")
    return tmp_path / "copy.whichrun"


def test_everything_survives_the_way_to_postgresql_and_back(examples, postgres_url, tmp_path):
    draw_round(examples, "first")
    freeze_point(examples, "strict")
    link, judge = invite(examples, "rater-1"), make_person(examples, "third", "adjudicator")
    label_next(examples, link.person, "AB", note="=1+1 ± 📈\nsecond line")
    label_next(examples, make_person(examples, "rater-2"), "AC")
    [case] = adjudication_queue(examples, judge)
    rule(examples, judge, case.id, "not-found", seen=show_case(examples, judge, case.id).version)

    back_up(examples, tmp_path / "one")
    restore(tmp_path / "one", tmp_path / "team", postgres_url)
    with open_study(tmp_path / "team", postgres_url) as team:
        assert contents(team) == contents(examples)
        label_next(team, person_for_link(team, link.token), "D")
        back_up(team, tmp_path / "two")
        restore(tmp_path / "two", tmp_path / "home")
        with open_study(tmp_path / "home") as home:
            assert contents(home) == contents(team)
            assert len(contents(home)["labels"]) == 5


def test_a_backup_taken_during_labelling_is_one_consistent_state(study, tmp_path):
    make_round(study, items=60)
    labelling = threading.Thread(target=label_all, args=(study, make_person(study)))
    labelling.start()
    for n in range(3):
        back_up(study, tmp_path / f"copy-{n}")
    labelling.join()
    for n in range(3):
        with sqlite3.connect(tmp_path / f"copy-{n}") as copy:
            counts = "SELECT count(*), (SELECT coalesce(sum(done), 0) FROM seats) FROM labels"
            labels, progress = copy.execute(counts).fetchone()
        assert labels == progress


def test_nothing_is_overwritten(sqlite_study, backup):
    before = contents(sqlite_study)
    with pytest.raises(StudyError, match="never overwrites"):
        back_up(sqlite_study, backup)
    with pytest.raises(StudyError, match="already a study"):
        restore(backup, sqlite_study.folder)
    assert contents(sqlite_study) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:-8192] + b"\xff" * 8192, "damaged"),
        (lambda data: b"id,label\n", "not a whichrun backup"),
    ],
)
def test_a_bad_file_is_refused_and_makes_no_study(backup, tmp_path, spoil, cause):
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(StudyError, match=cause):
        restore(backup, tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_backup_from_a_newer_release_is_refused(backup, tmp_path):
    with sqlite3.connect(backup) as copy:
        copy.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StudyError, match="newer whichrun"):
        restore(backup, tmp_path / "new")


def test_an_interrupted_restore_can_be_run_again(backup, tmp_path, database_url, monkeypatch):
    def interrupt(connection, table):
        if table.name == "items":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(store_backups, "_continue_ids", interrupt)
        restore(backup, tmp_path / "new", database_url)
    restore(backup, tmp_path / "new", database_url)
    with open_study(tmp_path / "new", database_url) as restored:
        assert dashboard(restored, None)[0].raters[0].done == 2


def test_the_command_says_what_a_backup_lacks(examples, tmp_path):
    made = CliRunner().invoke(main, ["backup", "--study", str(examples.folder)])
    assert "everything but the submissions' folders" in made.stderr
    arguments = ["restore", made.stdout.strip(), "--study", str(tmp_path / "new")]
    assert CliRunner().invoke(main, arguments).exit_code == 0
