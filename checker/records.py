"""The checker's records in their JSON form, and back."""

from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

Record = TypeVar("Record")


def dump_record(record: Any) -> dict[str, Any]:
    """As `dataclasses.asdict`, which spends most of its time copying strings and numbers."""
    return {name: _dump(getattr(record, name)) for name in _field_names(record.__class__)}


@cache
def _field_names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


def _dump(value: Any) -> Any:
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (tuple, list)):
        return tuple(map(_dump, value))
    return dump_record(value) if is_dataclass(value) else value


def load_record(kind: type[Record], stored: dict[str, Any]) -> Record:
    """Keys that are not fields are passed over, and fields without a key take their defaults."""
    types = _field_types(kind)  # type: ignore[arg-type]
    return kind(**{name: _load(types[name], stored[name]) for name in types if name in stored})


@cache
def _field_types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


@cache
def _parts(kind: Any) -> tuple[Any, Any]:
    """The record that an annotation stands for, if any, and the type of its items."""
    if get_origin(kind) in (UnionType, Union):
        kind = get_args(kind)[0]
    is_record = isinstance(kind, type) and is_dataclass(kind)
    return kind if is_record else None, next(iter(get_args(kind)), None)


def _load(kind: Any, stored: Any) -> Any:
    if not isinstance(stored, (dict, list, tuple)):
        return stored
    record, item_kind = _parts(kind)
    if isinstance(stored, dict):
        return load_record(record, stored) if record else stored
    return tuple([_load(item_kind, item) for item in stored])
