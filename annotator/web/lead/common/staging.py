"""Keeps uploaded files in the study's folder until they have been used."""

import re
import secrets
import shutil
import time
import unicodedata
from pathlib import Path, PureWindowsPath

from flask import request

from annotator.errors import StudyError
from annotator.web.access import current_study

KEPT_SECONDS = 24 * 60 * 60
LONGEST_NAME = 60


def stage(*fields: str) -> Path:
    """Save the request's files under their own names, and return the folder for `staged`."""
    root = _root()
    for left in root.iterdir():
        if left.stat().st_mtime < time.time() - KEPT_SECONDS:
            shutil.rmtree(left, ignore_errors=True)
    folder = root / secrets.token_hex(12)
    try:
        for field in fields:
            for number, file in enumerate(filter(None, request.files.getlist(field))):
                place = folder / field / f"{number:06}"
                place.mkdir(parents=True)
                file.save(place / _safe_name(file.filename or ""))
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise StudyError(f"The server could not store the files: {error.strerror}.") from error
    return folder


def staged(folder: Path, field: str) -> list[Path]:
    return sorted(folder.glob(f"{field}/*/*"))


def find_stage(token: str) -> Path:
    """The folder of that name, for a form that comes back with its answer to a question."""
    if re.fullmatch("[0-9a-f]{24}", token) and (_root() / token).is_dir():
        return _root() / token
    raise StudyError("Those files have been used, or are no longer kept. Choose them again.")


def without_folders(message: str, paths: list[Path]) -> str:
    for path in paths:
        message = message.replace(str(path), path.name)
    return message


def _root() -> Path:
    (root := current_study().folder / "incoming").mkdir(exist_ok=True)
    return root


def _safe_name(name: str) -> str:
    """Werkzeug's own would drop every letter that is not ASCII, and these name submissions."""
    name = unicodedata.normalize("NFC", PureWindowsPath(name).name)
    return re.sub(r"[^\w.+ -]", "_", name)[-LONGEST_NAME:].strip(". ") or "file"
