"""Tells an index that is as it was written from a damaged one, which would answer wrongly."""

import json
from hashlib import file_digest
from pathlib import Path

CHECKSUMS = "checksums.json"


def write_checksums(directory: Path) -> None:
    (directory / CHECKSUMS).write_bytes(_checksums(directory))


def is_intact(directory: Path) -> bool:
    try:
        return (directory / CHECKSUMS).read_bytes() == _checksums(directory)
    except OSError:
        return False


def _checksums(directory: Path) -> bytes:
    found = {}
    for path in sorted(directory.iterdir()):
        if path.name != CHECKSUMS:
            with path.open("rb") as file:
                found[path.name] = file_digest(file, "sha256").hexdigest()
    return json.dumps(found).encode()
