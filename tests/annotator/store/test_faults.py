"""A database that fills up, goes away or is the wrong one gives a clear error and loses nothing."""

import os
import socket
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, text, update
from sqlalchemy.exc import IntegrityError

from annotator.errors import Missing, StudyError, Unavailable
from annotator.store import engines
from annotator.store.database import DATABASE_FILE, open_study
from annotator.store.models import Item
from annotator.study.blinding.screens import next_items
from tests.support.factories import give, make_person, make_round
from tests.support.stored import everything, stored_labels


def first_item(study):
    make_round(study)
    person = make_person(study)
    return person, next_items(study, person)[0]


def fill_disk(study):
    """Make the database answer as it does on a full disk. Returns the function that frees it."""
    if study.engine.name == "sqlite":

        def limit(connection, _):
            connection.execute("PRAGMA max_page_count = 1")

        study.close()
        event.listen(study.engine, "connect", limit)
        return lambda: (event.remove(study.engine, "connect", limit), study.close())

    def run(statement):
        with study.engine.begin() as connection:
            connection.exec_driver_sql(statement)

    run(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
        " AS 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER no_room BEFORE INSERT ON labels EXECUTE FUNCTION no_room()"
    )
    return lambda: run("DROP FUNCTION no_room CASCADE")


def test_on_a_full_disk_a_label_is_not_acknowledged_and_can_be_sent_again(study):
    person, screen = first_item(study)
    before, answer = everything(study), {"key": "k", "note": "x" * 20_000}
    free = fill_disk(study)
    with pytest.raises(Unavailable, match="is full"):
        give(study, person, screen, **answer)
    assert everything(study) == before
    free()
    assert give(study, person, screen, **answer).progress.done == 1


def test_a_commit_waits_for_the_disk_whatever_the_servers_default(study):
    sqlite = study.engine.name == "sqlite"
    if not sqlite:
        with study.engine.begin() as connection:
            name = study.engine.url.database
            connection.exec_driver_sql(f"ALTER DATABASE {name} SET synchronous_commit = off")
        study.close()
    with study.writing() as session:
        setting = session.scalar(
            text("PRAGMA synchronous" if sqlite else "SHOW synchronous_commit")
        )
    assert setting == (2 if sqlite else "on")


def test_no_label_is_acknowledged_into_a_file_that_is_gone(sqlite_study, tmp_path):
    person, screen = first_item(sqlite_study)
    if os.name == "nt":
        sqlite_study.close()
    sqlite_study.folder.rename(tmp_path / "elsewhere")
    with pytest.raises(Unavailable, match="moved or deleted"):
        give(sqlite_study, person, screen)


def test_a_connection_lost_before_the_commit_stores_nothing(tmp_path, postgres_url):
    with open_study(tmp_path, postgres_url) as study:
        person, screen = first_item(study)

        def cut_off(session):
            own = session.scalar(text("SELECT pg_backend_pid()"))
            with study.engine.connect() as other:
                other.execute(text("SELECT pg_terminate_backend(:pid, 10000)"), {"pid": own})

        with pytest.raises(Unavailable, match="cannot be reached"), study.writing() as session:
            give(study, person, screen, key="k")
            cut_off(session)
        assert stored_labels(study) == []
        assert give(study, person, screen, key="k").revision == 1


def test_a_writer_that_waits_too_long_is_told_so(study, database_url, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_WAIT_SECONDS", 0.05)
    with open_study(study.folder, database_url) as other, study.writing():
        assert stored_labels(other) == []
        with pytest.raises(Unavailable, match="busy"):
            make_person(other)


def test_the_database_itself_refuses_one_rater_too_many(study):
    make_round(study, raters=1)
    with pytest.raises(IntegrityError), study.writing() as session:
        session.execute(update(Item).values(slots=Item.slots - 2))


def test_an_unreachable_server_is_named_without_its_password(tmp_path):
    pytest.importorskip("psycopg", reason="needs the postgres extra")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Unavailable, match="cannot be reached") as caught:
            open_study(tmp_path, f"postgres://lab:CANARY@127.0.0.1:{deaf.getsockname()[1]}/lab")
    assert "CANARY" not in str(caught.value)


@pytest.mark.parametrize("address", ["nonsense", "mysql:///lab", "postgresql://:port/lab"])
def test_an_address_that_is_not_postgresqls_is_refused(tmp_path, address):
    with pytest.raises(StudyError, match="must look like"):
        open_study(tmp_path, address)


def test_a_file_that_is_no_study_is_left_as_it_is(tmp_path):
    path = tmp_path / DATABASE_FILE
    path.write_text("Not a database. " * 100)
    with pytest.raises(StudyError, match="damaged"):
        open_study(tmp_path)
    assert path.read_text() == "Not a database. " * 100
    path.unlink()
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE labels (x)")
    with pytest.raises(StudyError, match="not a study"):
        open_study(tmp_path)
    with pytest.raises(StudyError, match="Cannot use"):
        open_study(path / "below a file")


def test_a_mistyped_study_is_not_created(tmp_path, database_url):
    with pytest.raises(Missing, match="no study"):
        open_study(tmp_path / "typo", database_url, create=False)
    assert not (tmp_path / "typo").exists()
