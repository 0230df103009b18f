"""Files of operating points."""

import json
from os import PathLike
from pathlib import Path

import pandas as pd

from labels.errors import InputError
from labels.io.table import Source, read_table
from labels.stats.rules import Point

ALIASES = {"pmax": "rho", "ρ": "rho", "τ": "tau", "point": "name"}


def read_points(path: str | PathLike[str]) -> list[Point]:
    """A table of name, tau, rho (or pmax) and optionally scorer, or JSON with these by name."""
    path = Path(path)
    table = read_table(_by_name(path), ("name", "tau", "rho"), ("scorer",), ALIASES, name=path.name)
    points = pd.DataFrame(
        {
            "name": table.names("name"),
            "scorer": table.names("scorer", required=False) if "scorer" in table else "",
            "tau": table.numbers("tau", required=True),
            "rho": table.numbers("rho", required=True, low=0, high=1),
        }
    )
    if points.empty:
        raise InputError(f"{path.name} holds no operating point. Give each a name, tau and rho.")
    return [
        Point(name, scorer.lower() or "published", tau, rho)
        for name, scorer, tau, rho in table.distinct(points, ["name"]).itertuples(index=False)
    ]


def _by_name(path: Path) -> Source:
    """An object of points by name as a table; any other file is left to the table reader."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        pairs = json.loads(text, object_pairs_hook=tuple)
    except json.JSONDecodeError as error:
        if path.suffix.lower() != ".json":
            return path
        raise InputError(
            f"{path.name}, line {error.lineno}: this is not JSON ({error.msg}). Write points as "
            '{"strict": {"scorer": "published", "tau": 0.12, "rho": 0.1}}.'
        ) from None
    except (OSError, ValueError, RecursionError):
        return path
    if not (isinstance(pairs, tuple) and all(isinstance(point, tuple) for _, point in pairs)):
        return path
    return pd.DataFrame(
        {ALIASES.get(key.lower(), key.lower()): value for key, value in point} | {"name": name}
        for name, point in pairs
    )
