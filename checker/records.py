"""Rebuilds the checker's records from the JSON form that `dataclasses.asdict` gives them."""

from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

Record = TypeVar("Record")


def load_record(kind: type[Record], stored: dict[str, Any]) -> Record:
    """Keys that are not fields are passed over, and fields without a key take their defaults."""
    fields = _field_types(kind)  # type: ignore[arg-type]
    return kind(**{name: _load(fields[name], stored[name]) for name in fields if name in stored})


@cache
def _field_types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _load(kind: Any, stored: Any) -> Any:
    if not isinstance(stored, dict | list | tuple):
        return stored
    if get_origin(kind) in (UnionType, Union):
        kind = get_args(kind)[0]
    if isinstance(stored, dict):
        return (
            load_record(kind, stored) if isinstance(kind, type) and is_dataclass(kind) else stored
        )
    item_kind = next(iter(get_args(kind)), None)
    return tuple(_load(item_kind, item) for item in stored)
