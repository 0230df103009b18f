"""TruthInsightBench's hash of a folder."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from labels import InputError

# Relative path -> (size in bytes, SHA-256).
Listing = dict[str, tuple[int, str]]


@dataclass(frozen=True, slots=True)
class HashedTree:
    files: Listing
    # Links and special files, which are never followed or hashed.
    irregular: tuple[Path, ...] = ()

    @property
    def size(self) -> int:
        return sum(size for size, _ in self.files.values())

    @property
    def sha256(self) -> str:
        """One hash over the path, size and hash of every file, ordered by path components."""
        digest = hashlib.sha256()
        for name in sorted(self.files, key=lambda name: name.split("/")):
            size, content = self.files[name]
            digest.update(f"{name}\0{size}\0{content}\n".encode(errors="surrogateescape"))
        return digest.hexdigest()


def hash_tree(folder: Path, without: Path | None = None) -> HashedTree:
    files: Listing = {}
    irregular: list[Path] = []
    waiting = [folder]
    try:
        while waiting:
            path = waiting.pop()
            if path == without:
                continue
            if path.is_symlink() or not (path.is_dir() or path.is_file()):
                irregular.append(path)
            elif path.is_dir():
                waiting += path.iterdir()
            else:
                files[path.relative_to(folder).as_posix()] = (path.stat().st_size, _hash_file(path))
    except OSError as error:
        raise InputError(f"{error.filename} cannot be hashed: {error.strerror}.") from error
    return HashedTree(files, tuple(sorted(irregular)))


def _hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def differences(expected: Listing, found: Listing, shown: int = 10) -> list[str]:
    changes = [
        f"{name} was "
        + ("added" if name not in expected else "edited" if name in found else "removed")
        for name in sorted(expected.keys() | found.keys())
        if expected.get(name) != found.get(name)
    ]
    return [*changes[:shown], f"{len(changes) - shown} more differ"] if changes[shown:] else changes
