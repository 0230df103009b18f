"""Opens a study for a reader who must leave it as it is, but for the audit log."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import Engine, func, insert, select

from annotator.errors import Missing
from annotator.store import engines, upgrades
from annotator.store.database import Study, open_study
from annotator.store.faults import explained
from annotator.store.models import Event
from annotator.store.sqlite_files import DATABASE_FILE, refuse_emptied
from checker.whole_files import scratch_folder


@contextmanager
def visit_study(folder: Path, database_url: str | None = None) -> Iterator[Study]:
    """A study of an older format is read from an upgraded copy, so its own release still opens it.

    What the visit adds to the copy's audit log goes into the study's.
    """
    with ExitStack() as stack:
        engine = _engine(folder, database_url)
        stack.callback(engine.dispose)
        with explained(), engine.connect() as connection:
            revision = upgrades.stored_revision(connection)
        if revision is None or revision == upgrades.REVISIONS[-1]:
            yield stack.enter_context(open_study(folder, database_url, create=False))
            return
        scratch = stack.enter_context(scratch_folder())
        with explained():
            upgrades.copy_study(engine, scratch / DATABASE_FILE, revision)
        copy = stack.enter_context(open_study(scratch, create=False))
        with copy.reading() as session:
            logged = session.scalar(select(func.max(Event.id))) or 0
        yield copy
        _pass_on_events(copy, engine, logged)


def _engine(folder: Path, database_url: str | None) -> Engine:
    if database_url:
        return engines.postgres_engine(database_url)
    if not (folder / DATABASE_FILE).is_file():
        raise Missing(f"There is no study in {folder}. Give the folder that holds {DATABASE_FILE}.")
    refuse_emptied(folder)
    return engines.sqlite_engine(folder / DATABASE_FILE)


def _pass_on_events(copy: Study, engine: Engine, after: int) -> None:
    columns = (Event.action, Event.round_id, Event.details, Event.created_at)
    with copy.reading() as session:
        events = session.execute(select(*columns).where(Event.id > after)).mappings().all()
    if events:
        with explained(), engine.connect() as connection:
            engines.begin_writing(connection)
            connection.execute(insert(Event), [dict(event) for event in events])
            connection.commit()
