"""Where the pages and the examples are, in a checkout or an installed wheel."""

from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).resolve().parent


def resource_folder(name: Literal["templates", "static", "examples"]) -> Path:
    # Beside an installed package, a folder called "static" would be some other project's.
    in_checkout = (PACKAGE.parent / "manage.py").is_file() and (PACKAGE.parent / name).is_dir()
    return PACKAGE.parent / name if in_checkout else PACKAGE / "bundled" / name
