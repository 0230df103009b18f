"""YAML as programs really write it, parsed into JSON's types. No tag is constructed or run."""

import base64
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from checker.evidence import limits
from checker.evidence.batches import Batch, Warn
from checker.evidence.formats.logs import read_log
from checker.evidence.formats.trees.json_syntax import TOO_DEEP
from checker.evidence.formats.trees.scalars import tree_batch
from checker.evidence.limits import UnreadableError
from checker.evidence.streams import Span, check_encoding, decode, read_document
from checker.patterns import regex

# JSON's scalars, because YAML 1.1 reads 1e-3 as text, 12:30 as 750 and 010 as 8.
_LITERAL = regex(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null")
_NUMBER_TYPE = regex(r"f[248]|[iu][1248]")

# Each value comes with its size and depth, which aliases can make far greater than the text's.
Sized = tuple[Any, int, int]


def _mapping(pairs: list[Any]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key == "<<":
            for merged in value if isinstance(value, list) else [value]:
                if isinstance(merged, dict):
                    mapping = merged | mapping
        elif isinstance(key, list):
            mapping[" ".join(str(part) for part in key if type(part) not in (list, dict))] = value
        elif not isinstance(key, dict):
            mapping[str(key)] = value
    return mapping


def _pairs(items: list[Any]) -> dict[str, Any] | None:
    """An ordered dictionary, written as `[key, value]` or `{key: value}` for each item."""
    pairs = [next(iter(i.items())) if type(i) is dict and len(i) == 1 else i for i in items]
    paired = all(type(pair) in (list, tuple) and len(pair) == 2 for pair in pairs)
    return _mapping(pairs) if paired else None


def _numpy_scalar(arguments: Any, warn: Warn) -> float | None:
    """The number in the bytes that PyYAML writes for np.float64(0.85), after their type."""
    with suppress(LookupError, TypeError, ValueError):
        dtype, packed = arguments
        kind, order = (
            (dtype["args"][0], dtype["state"][1]) if type(dtype) is dict else (dtype[0], "<")
        )
        if _NUMBER_TYPE.fullmatch(kind) and order in ("<", ">", "|"):
            return float(str(np.frombuffer(base64.b64decode(packed), order + kind)[0]))
        if kind[0] in "bUS":  # A truth value or a text.
            return None
    warn("a NumPy number of unknown type was left out; save it with float()")
    return None


def _untagged(tag: str, value: Any, warn: Warn) -> Any:
    """What a Python object holds, without the wrapping that yaml.dump gives it."""
    arguments = value if type(value) is list else value.get("args")
    if tag.endswith("multiarray.scalar"):
        return _numpy_scalar(arguments, warn)
    if tag.endswith("multiarray._reconstruct"):
        warn("its NumPy arrays are pickled and were left out; save them with tolist()")
        return None
    match arguments:
        case [list(pairs)] if tag.endswith("OrderedDict"):
            return _pairs(pairs) or value
    if type(value) is list:
        return (_pairs(value) or value) if tag.endswith((":omap", ":pairs")) else value
    if "python/object" in tag and "numpy" not in tag:
        for part in ("dictitems", "listitems"):
            if part in value:
                return value[part]
    return value


def _collection(start: yaml.CollectionStartEvent, children: list[Sized], warn: Warn) -> Sized:
    value: Any = [item for item, _, _ in children]
    if isinstance(start, yaml.MappingStartEvent):
        value = _mapping(list(zip(value[::2], value[1::2], strict=True)))
    size = 1 + sum(size for _, size, _ in children)
    depth = 1 + max((depth for _, _, depth in children), default=0)
    return _untagged(start.tag, value, warn) if start.tag else value, size, depth


def parse_yaml(data: bytes, warn: Warn = lambda _: None) -> list[Any]:
    """The documents of a YAML text."""
    documents: list[Sized] = []
    open_nodes: list[tuple[Any, list[Sized]]] = [(None, documents)]
    anchors: dict[str | None, Sized] = {}
    try:
        for event in yaml.parse(decode(data), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            node: Sized
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append((event, []))
                _check_size(0, len(open_nodes))
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                start, children = open_nodes.pop()
                node, anchor = _collection(start, children, warn), start.anchor
            elif isinstance(event, yaml.ScalarEvent):
                value = json.loads(event.value) if _LITERAL.fullmatch(event.value) else event.value
                node, anchor = (value, 1 + len(event.value) // 16, 0), event.anchor
            elif isinstance(event, yaml.AliasEvent):
                node, anchor = anchors.get(event.anchor, (None, 1, 0)), None
            else:
                continue
            _check_size(*node[1:])
            anchors[anchor] = node
            open_nodes[-1][1].append(node)
    except yaml.YAMLError as error:
        raise ValueError(" ".join(str(error).split())) from error
    _check_size(sum(size for _, size, _ in documents), 0)
    return [value for value, _, _ in documents]


def _check_size(size: int, depth: int) -> None:
    if depth > limits.NESTING:
        raise UnreadableError(f"it is {TOO_DEEP}; flatten it")
    if size > limits.YAML_VALUES:
        raise UnreadableError(f"it expands to more than {limits.YAML_VALUES:,} values; use JSON")


def read_yaml(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    data = read_document(path, warn, limits.YAML_BYTES)
    check_encoding(data, warn)
    try:
        documents = parse_yaml(data, warn)
    except ValueError as error:
        warn(f"it is not valid YAML ({error}), so it was read as plain text")
        return read_log(path, file, warn, span)
    return iter([tree_batch(file, documents[0] if len(documents) == 1 else documents)])
