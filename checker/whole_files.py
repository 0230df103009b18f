"""Files that appear whole or not at all, and scratch folders that outlast no killed run."""

import errno
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX = ".whichrun-partial-"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A private folder in `parent`, or among the system's temporary files, for this block only.

    Its process holds a lock beside it. The system lifts that lock however the process ends, so a
    later run can tell what was left behind from what is in use.
    """
    from filelock import FileLock

    parent = parent or Path(tempfile.gettempdir())
    # The lock would make a missing folder, and so hide a mistyped path.
    parent.stat()
    clear_leftovers(parent)
    folder = parent / f"{PREFIX}{secrets.token_hex(8)}"
    lock = folder.with_suffix(".lock")
    try:
        with FileLock(lock, thread_local=False):
            folder.mkdir(mode=0o700)
            try:
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    finally:
        with suppress(OSError):
            lock.unlink()


def clear_leftovers(parent: Path) -> None:
    """Remove the scratch folders in `parent` whose processes have died."""
    for lock in parent.glob(f"{PREFIX}*.lock"):
        from filelock import FileLock

        # It is in use, or another user's.
        with suppress(OSError):
            with FileLock(lock, timeout=0):
                shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
            lock.unlink()


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A place to write a file or a folder, which becomes `path` only if the block ends well."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        # A pipe or a device cannot be replaced, and holds nothing to lose.
        yield path
        return
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    with scratch_folder(path.parent) as scratch:
        draft = scratch / path.name
        yield draft
        for file in filter(Path.is_file, [draft, *draft.rglob("*")]):
            with file.open("r+b") as written:
                os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def write_whole(path: Path, content: bytes) -> None:
    with whole_file(path) as draft:
        draft.write_bytes(content)
