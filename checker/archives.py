"""Unpacks a submission that came as a .zip or .tar.gz, trusting nothing in it."""

import gzip
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, Literal

from checker.errors import CheckError
from checker.evidence.limits import EXPANSION, EXPANSION_ALLOWANCE, MIB

SUFFIXES = (".zip", ".tar.gz", ".tgz")
MOST_BYTES = 8_000_000_000
MOST_MEMBERS = 100_000
MOST_DEPTH = 100
_DAMAGE = (
    zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, OSError, ValueError,
    RuntimeError,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class _Member:
    name: str
    kind: Literal["file", "folder", "link"]
    size: int
    open: Callable[[], IO[bytes] | None]


def archive_stem(name: str) -> str | None:
    """The name without its suffix, or None if it is not an archive's."""
    return next((name[: -len(end)] for end in SUFFIXES if name.lower().endswith(end)), None)


def unpack_archive(archive: Path, into: Path, most_bytes: int = MOST_BYTES) -> Path:
    """Unpack into a new or empty folder, and return the submission's folder: that or its only one.

    Raises CheckError for a link, a path that leaves the archive, damage, or too much content.
    What was written by then is the caller's to remove.
    """
    try:
        room = min(most_bytes, EXPANSION_ALLOWANCE + EXPANSION * archive.stat().st_size)
        if archive.name.lower().endswith(".zip"):
            with zipfile.ZipFile(archive) as zipped:
                # A zip file lists its members, so it is refused before anything is written.
                _write(list(_vetted(_zip_members(zipped), room)), into)
        else:
            with _TarStream(archive) as stream, tarfile.open(fileobj=stream, mode="r:") as tar:
                _write(_vetted(_tar_members(tar), room), into)
    except CheckError as error:
        raise CheckError(f"{archive.name} is refused: {error}") from None
    except _DAMAGE as error:
        raise CheckError(f"{archive.name} cannot be unpacked: {error}.") from None
    inside = [path for path in into.glob("[!.]*") if path.name != "__MACOSX"]
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else into


class _TarStream(gzip.GzipFile):
    def read(self, size: int | None = -1) -> bytes:
        # tarfile reads an extended header whole, whatever length it claims.
        if size and size > 4 * MIB:
            raise CheckError("it has a header of more than 4 MiB.")
        return super().read(size)


def _zip_members(zipped: zipfile.ZipFile) -> Iterator[_Member]:
    for info in zipped.infolist():
        if info.flag_bits & 1:
            raise CheckError("it needs a password. Unpack it yourself.")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile unpacks the other methods with no bound on memory.
            raise CheckError("it is not packed with deflate. Unpack it yourself.")
        link, folder = stat.S_ISLNK(info.external_attr >> 16), info.filename.endswith(("/", "\\"))
        opener = partial(zipped.open, info)
        yield _Member(
            info.filename,
            "link" if link else "folder" if folder else "file",
            info.file_size,
            opener,
        )


def _tar_members(tar: tarfile.TarFile) -> Iterator[_Member]:
    for info in tar:
        opener = partial(tar.extractfile, info)
        yield _Member(
            info.name,
            "file" if info.isfile() else "folder" if info.isdir() else "link",
            info.size,
            opener,
        )


def _vetted(members: Iterable[_Member], room: int) -> Iterator[_Member]:
    size = 0
    for count, member in enumerate(members, 1):
        # Read as on Windows, where either slash divides and a drive may lead any part.
        path = PureWindowsPath(member.name)
        if path.anchor or ".." in path.parts or any(PureWindowsPath(p).drive for p in path.parts):
            raise CheckError(f"the path {member.name!r} leaves the archive.")
        if member.kind == "link":
            raise CheckError(f"{member.name!r} is a link or a device. Pack the file itself.")
        if count > MOST_MEMBERS or len(path.parts) > MOST_DEPTH:
            raise CheckError(
                f"it has over {MOST_MEMBERS:,} files or {MOST_DEPTH} levels of folders."
            )
        if (size := size + max(member.size, 0)) > room:
            raise CheckError(
                f"it unpacks to more than {room / 1e6:,.0f} MB, the limit for an archive of its "
                "size. If you trust it, unpack it yourself."
            )
        yield member


def _write(members: Iterable[_Member], into: Path) -> None:
    into.mkdir(parents=True, exist_ok=True)
    for member in members:
        path = into.joinpath(*PureWindowsPath(member.name).parts)
        if member.kind == "file" and (content := member.open()):
            if path.exists():
                raise CheckError(f"it holds {member.name!r} twice.")
            path.parent.mkdir(parents=True, exist_ok=True)
            with content, path.open("xb") as file:
                shutil.copyfileobj(content, file)
