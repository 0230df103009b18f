"""Makes a lead's slow change without keeping annotators waiting while it is worked out."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TypeVar

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from annotator.errors import Conflict, Unavailable
from annotator.store import differences, merges, upgrades
from annotator.store.database import Study, open_study
from annotator.store.faults import FULL, explained
from annotator.store.models import Event, Rater
from annotator.store.sqlite_files import DATABASE_FILE
from checker.whole_files import scratch_folder

T = TypeVar("T")

# Fewer are stored in a fraction of a second.
MANY_ROWS = 1000
TRIES = 3
# Nothing that a lead has prepared depends on these.
ROUTINE = ("revision", "flag", "unflag", "ruling", "send back", "look", "report", "export")
LEADS_CHANGES = select(func.count()).where(Event.action.not_in(ROUTINE))
OVERTAKEN = "The study changed meanwhile, so nothing was stored. Try again."


class _Overtaken(Exception):
    """A lead has changed the study since it was copied."""


def leads_changes(session: Session) -> int:
    """How many there have been."""
    return session.execute(LEADS_CHANGES).scalar_one()


@contextmanager
def writing_if(study: Study, changes: int, still_holds: Callable[[], bool]) -> Iterator[Session]:
    """Store a plan that was made after so many `leads_changes`.

    After a further one `still_holds` is asked, and that too is done without the write lock.
    """
    for _ in range(TRIES):
        with study.writing() as session:
            if (latest := leads_changes(session)) == changes:
                yield session
                return
        changes = latest
        if not still_holds():
            break
    raise Conflict(OVERTAKEN)


def change_study(study: Study, change: Callable[[Study], T], rows: int) -> T:
    """Call `change`, perhaps more than once. It writes about so many rows, and reads no snapshot.

    A large one is made on a private copy and then merged, unless it changes what annotators do
    as they label: the room in a round whose items they share, or their own assignments.
    """
    someone_signs_in = select(Rater.id).where(Rater.role.is_not(None))
    if rows >= MANY_ROWS and not study.is_writing and study.first_row(someone_signs_in, {}):
        with suppress(IntegrityError):
            for _ in range(TRIES):
                with suppress(_Overtaken):
                    return _change_by_copy(study, change)
            raise Conflict(OVERTAKEN)
    return change(study)


def _change_by_copy(study: Study, change: Callable[[Study], T]) -> T:
    def check(connection: Connection, own: range) -> None:
        others = LEADS_CHANGES.where(~Event.id.between(own.start, own.stop - 1))
        if connection.scalar(others) != changes:
            raise _Overtaken

    merge = merges.merge_into_postgres if study.database_url else merges.merge_into_sqlite
    try:
        with scratch_folder(study.folder) as scratch, explained():
            path = scratch / DATABASE_FILE
            with study.reading() as session:
                changes = leads_changes(session)
                # The snapshots are nearly all of a study's bytes.
                upgrades.copy_rows(session.connection(), path, blank="snapshot")
            with open_study(scratch, create=False) as copy:
                with copy.writing() as session:
                    before = differences.watch(session.connection())
                result = change(copy)
                with copy.reading() as session:
                    after = differences.last_ids(session.connection())
            with closing(sqlite3.connect(path)) as changed:
                merge(study, differences.Differences(changed, before, after), check)
            return result
    except OSError as error:
        raise Unavailable(FULL) from error
