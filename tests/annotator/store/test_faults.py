"""A database that fills up, goes away or is the wrong one gives a clear error and loses nothing."""

import os
import shutil
import socket
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import event, make_url, text, update
from sqlalchemy.exc import IntegrityError

from annotator.cli import main
from annotator.errors import Missing, StudyError, Unavailable
from annotator.store import engines
from annotator.store.addresses import postgres_settings
from annotator.store.database import DATABASE_FILE, open_study
from annotator.store.models import Item
from annotator.study.backups import back_up, restore
from annotator.study.blinding.screens import next_items
from tests.support.databases import new_postgres_database
from tests.support.factories import give, make_person, make_round
from tests.support.folders import files_of_at_most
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


@pytest.mark.parametrize("removed", ["*", DATABASE_FILE])
def test_nor_into_one_whose_place_a_restored_study_has_taken(sqlite_study, tmp_path, removed):
    person, screen = first_item(sqlite_study)
    backup = back_up(sqlite_study, tmp_path / "copy.whichrun")
    for path in sqlite_study.folder.glob(removed):
        path.unlink()
    restore(backup, sqlite_study.folder)
    with pytest.raises(Unavailable, match="taken its place"):
        give(sqlite_study, person, screen, key="k")
    with open_study(sqlite_study.folder) as restarted:
        give(restarted, person, screen, key="k")
        sqlite_study.close()
    with open_study(sqlite_study.folder) as later:
        assert len(stored_labels(later)) == 1


def test_nor_when_the_study_goes_during_the_save(sqlite_study):
    person, screen = first_item(sqlite_study)
    with pytest.raises(Unavailable, match="moved or deleted"), sqlite_study.writing():
        give(sqlite_study, person, screen)
        shutil.rmtree(sqlite_study.folder)


@pytest.mark.parametrize("command", ["add .", "invite one", "start --no-browser", "status"])
def test_no_new_study_is_made_over_a_database_of_zero_bytes(tmp_path, command, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / DATABASE_FILE).touch()
    result = CliRunner().invoke(main, [*command.split(), "--study", str(tmp_path)])
    assert result.exit_code == 2 and str(tmp_path / "backups") in result.stderr
    assert [path.stat().st_size for path in tmp_path.iterdir()] == [0]


def test_nor_over_one_of_a_single_byte(tmp_path):
    (tmp_path / DATABASE_FILE).write_bytes(b"S")
    with pytest.raises(StudyError, match="is cut off"):
        open_study(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"S"]


def test_a_database_that_was_emptied_while_in_use_is_unavailable(tmp_path, postgres_url):
    with open_study(tmp_path, postgres_url) as study:
        with study.engine.connect() as other:
            other.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        with pytest.raises(Unavailable, match="no longer in its database"):
            make_person(study)


@pytest.mark.parametrize(
    ("setting", "named"),
    [("connect_timeout=abc", "connect_timeout"), ("options=-csearch_path%3Dnone", "search_path")],
)
def test_a_setting_that_cannot_be_used_is_named(tmp_path, postgres_url, setting, named):
    with pytest.raises(Unavailable, match=named):
        open_study(tmp_path, f"{postgres_url}{'&' if '?' in postgres_url else '?'}{setting}")


def test_a_backup_that_does_not_fit_blames_its_own_disk(study, tmp_path):
    with pytest.raises(StudyError) as caught, files_of_at_most(20_000):
        back_up(study, tmp_path / "stick" / "copy.whichrun")
    assert f"the disk that holds {tmp_path / 'stick'}" in str(caught.value)
    assert list((tmp_path / "stick").iterdir()) == []


def test_a_database_that_cannot_hold_every_character_is_refused(tmp_path):
    with (
        new_postgres_database("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0") as url,
        pytest.raises(StudyError, match=f"{make_url(url).database} has the encoding LATIN1"),
    ):
        open_study(tmp_path, url)


def test_another_programs_migrations_are_not_taken_for_ours(tmp_path, postgres_url):
    engine = engines.postgres_engine(postgres_url)
    with engine.connect() as other:
        other.exec_driver_sql("CREATE TABLE alembic_version AS SELECT '0001' AS version_num")
    engine.dispose()
    with pytest.raises(StudyError, match="another program's table 'alembic_version'"):
        open_study(tmp_path, postgres_url)


def test_a_database_is_named_in_any_way_that_psql_takes(postgres_url):
    url = make_url(postgres_url)
    place, user = f"{url.host}:{url.port or 5432}", f"{url.username}:{url.password or 'a%2Fb'}"
    for address in (
        f"postgres://{user}@{place},{place}/{url.database}?target_session_attrs=read-write",
        f"postgresql://{user}@/?host={url.host}&port={url.port or 5432}&dbname={url.database}",
        f"host={url.host} port={url.port or 5432} user={url.username} dbname={url.database} "
        f"password='{url.password or ''}'",
        f"postgresql+psycopg2://{user}@{place}/{url.database}",
    ):
        engine = engines.postgres_engine(address)
        with engine.connect() as connection:
            assert connection.scalar(text("SELECT current_database()")) == url.database
        engine.dispose()


@pytest.mark.parametrize(
    ("address", "name", "value"),
    [
        ("postgresql://%2Frun%2Fpostgresql/lab", "host", "/run/postgresql"),
        ("postgresql://[::1]:5433/lab", "host", "::1"),
        ("postgresql://lab:12/b?c@db.example/lab", "password", "12/b?c"),
    ],
)
def test_sockets_ipv6_and_unescaped_passwords_are_read(address, name, value):
    pytest.importorskip("psycopg", reason="needs the postgres extra")
    assert postgres_settings(address)[name] == value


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
