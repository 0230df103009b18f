"""An open study and its transactions."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from sqlalchemy import Engine, Executable
from sqlalchemy.orm import Session

from annotator.errors import Missing, StudyError, Unavailable
from annotator.store import engines, pending_rows, sqlite_files, upgrades
from annotator.store.faults import BUSY, explained
from annotator.store.models import Setting
from annotator.store.sqlite_files import DATABASE_FILE
from checker.whole_files import clear_leftovers


class Study:
    """A study's folder and database. One object serves all threads."""

    def __init__(
        self,
        folder: Path,
        engine: Engine,
        database_url: str | None = None,
        copy_before_upgrade: Path | None = None,
    ) -> None:
        self.folder = folder
        self.database_url = database_url
        self.engine = engine
        # Set only if opening it was what upgraded it.
        self.copy_before_upgrade = copy_before_upgrade
        self._thread = threading.local()
        # SQLite's waiting writers poll and can starve; threads queue here instead.
        self._turn = threading.Lock()
        # SQLite's log goes with the last connection, and a new log would look like another study.
        self._keeper = engine.raw_connection() if engine.name == "sqlite" else None
        self._files = sqlite_files.identity(folder) if self._keeper else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._keeper:
            self._keeper.close()
        self._keeper = self._files = None
        self.engine.dispose()

    @cached_property
    def secret_key(self) -> str:
        with self.reading() as session:
            return session.get_one(Setting, "secret_key").value

    @property
    def is_writing(self) -> bool:
        return getattr(self._thread, "writer", None) is not None

    def first_row(self, query: Executable, values: Mapping[str, Any]) -> Any:
        """One statement without the cost of a transaction. It sees pending rows too."""
        self.require_file()
        with explained(), self.engine.connect() as connection:
            return connection.execute(query, values).first()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent view. Inside another block of this thread, it is that block's view."""
        if outer := getattr(self._thread, "writer", None) or getattr(self._thread, "reader", None):
            yield outer
            return
        with self._session("reader") as session:
            engines.begin_reading(session.connection())
            pending_rows.hide(session.connection())
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """All or nothing, and on disk when the outermost block ends. Other writers wait."""
        if self.is_writing:
            yield self._thread.writer
            return
        while True:
            with self.saving() as session:
                if not pending_rows.listed(session.connection()):
                    yield session
                    return
            with self.merging():
                pass

    @contextmanager
    def saving(self) -> Iterator[Session]:
        """As `writing`, for an annotator's work on their own items, which waits for no merge."""
        if outer := getattr(self._thread, "writer", None):
            yield outer
            return
        if not self._turn.acquire(timeout=engines.LOCK_WAIT_SECONDS):
            raise Unavailable(BUSY)
        try:
            with self._session("writer") as session:
                engines.begin_writing(session.connection())
                yield session
                session.commit()
                self.require_file()
        finally:
            self._turn.release()

    @contextmanager
    def merging(self) -> Iterator[None]:
        """Only this block has pending rows. Any that it finds or leaves are removed."""
        from filelock import FileLock, Timeout

        try:
            with FileLock(self.folder / sqlite_files.MERGE_LOCK_FILE, engines.LOCK_WAIT_SECONDS):
                self._remove_pending_rows()
                try:
                    yield
                finally:
                    self._remove_pending_rows()
        except Timeout:
            raise Unavailable(BUSY) from None

    def _remove_pending_rows(self) -> None:
        while True:
            with engines.giving_way(), self.saving() as session:
                if not pending_rows.remove_slice(session.connection()):
                    return

    def require_file(self) -> None:
        # An open connection would go on writing to a deleted file, and report success.
        if self._files and sqlite_files.identity(self.folder) != self._files:
            raise Unavailable(
                "The study's database file has been moved or deleted, or another has taken its "
                "place. Put it back or restore a backup, then start whichrun again."
            )

    @contextmanager
    def _session(self, role: str) -> Iterator[Session]:
        self.require_file()
        with explained(), Session(self.engine, expire_on_commit=False) as session:
            setattr(self._thread, role, session)
            try:
                yield session
            finally:
                setattr(self._thread, role, None)


def open_study(folder: Path, database_url: str | None = None, *, create: bool = True) -> Study:
    """Open the study in `folder`, on PostgreSQL if an address is given, upgrading it if need be."""
    folder = Path(folder).expanduser().resolve()
    absent = Missing(
        f"There is no study in {'that database' if database_url else folder}. Name one with "
        "--study, or begin one with `whichrun add FOLDER`."
    )
    if not (create or database_url or (folder / DATABASE_FILE).is_file()):
        raise absent
    if database_url:
        engine = engines.postgres_engine(database_url)
    else:
        engine = engines.sqlite_engine(folder / DATABASE_FILE)
    try:
        if not database_url:
            _make_folder(folder)
            sqlite_files.refuse_emptied(folder)
        with explained():
            if not database_url:
                sqlite_files.create_if_missing(folder)
            with engine.connect() as connection:
                engines.begin_reading(connection)
                revision = upgrades.stored_revision(connection)
            if revision is None and not create:
                raise absent
            if database_url:
                _make_folder(folder)
            else:
                engines.use_write_ahead_log(engine)
            outdated = revision != upgrades.REVISIONS[-1]
            copy = upgrades.upgrade(engine, folder / "backups") if outdated else None
    except BaseException as error:
        engine.dispose()
        if isinstance(error, OSError):
            raise StudyError(
                f"Cannot use {folder} as a study's folder: {error.strerror}. "
                "Name another with --study."
            ) from error
        raise
    for place in (folder, *folder.glob("*/")):
        clear_leftovers(place)
    return Study(folder, engine, database_url, copy)


def _make_folder(folder: Path) -> None:
    # Private, since the database holds the key that signs cookies.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
