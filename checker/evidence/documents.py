"""JSON and YAML files, which are parsed whole."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jiter

from checker.evidence import limits
from checker.evidence.batches import Batch, Warn
from checker.evidence.limits import UnreadableError
from checker.evidence.logs import read_log
from checker.evidence.streams import Span, decode, read_document
from checker.evidence.trees import tree_batches

_TOO_DEEP = f"it is nested more than {limits.NESTING} levels deep; flatten it"
_MOST_YAML_NODES = 2_000_000
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F][0-9a-fA-F]{2}")
_HUGE_INTEGER = re.compile(r"(?<![\d.])\d{400,}(?![\d.])")


def parse_json(data: bytes) -> tuple[Any, bool]:
    """A JSON text's value, and whether it was whole. Of a cut-off text, the last number goes."""
    try:
        return jiter.from_json(data), True
    except ValueError as error:
        problem = str(error)
    if problem.startswith("EOF"):
        uncut = data.rstrip(b"\r\n").rstrip(b"0123456789.eE+-")
        return jiter.from_json(uncut, partial_mode=True), False
    # Python's own json writes these three, and jiter refuses them.
    text = _HUGE_INTEGER.sub("NaN", _SURROGATE.sub("?", decode(data)))
    if text.encode() == data:
        raise ValueError(problem)
    return parse_json(text.encode())


def read_json(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    data = read_document(path, warn, limits.DOCUMENT_BYTES)
    if not data.strip():
        return iter(())
    try:
        document, whole = parse_json(data)
    except ValueError as error:
        if str(error).startswith("recursion"):
            raise UnreadableError(_TOO_DEEP) from error
        warn(f"it is not valid JSON ({error}), so it was read as plain text")
        return read_log(path, file, warn, span)
    if not whole:
        warn("the JSON is cut off; it was read up to the cut, without the last number")
    return tree_batches(file, document)


def parse_yaml(data: bytes) -> list[Any]:
    """The documents of a YAML text as JSON's types. No tag is ever constructed or run."""
    import yaml

    documents: list[Any] = []
    open_nodes: list[tuple[list[Any], str | None]] = [(documents, None)]
    anchors: dict[str | None, tuple[Any, int]] = {}
    counts = [0]
    try:
        for event in yaml.parse(decode(data), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append(([], event.anchor))
                counts.append(1)
                if len(open_nodes) > limits.NESTING:
                    raise UnreadableError(_TOO_DEEP)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                (items, anchor), size = open_nodes.pop(), counts.pop()
                value = _mapping(items) if isinstance(event, yaml.MappingEndEvent) else items
            elif isinstance(event, yaml.ScalarEvent):
                value, anchor, size = _scalar(event.value), event.anchor, 1
            elif isinstance(event, yaml.AliasEvent):
                (value, size), anchor = anchors.get(event.anchor, (None, 1)), None
            else:
                continue
            anchors[anchor] = value, size
            open_nodes[-1][0].append(value)
            counts[-1] += size
            if counts[-1] > _MOST_YAML_NODES:
                raise UnreadableError(f"it expands to more than {_MOST_YAML_NODES:,} values")
    except yaml.YAMLError as error:
        raise ValueError(" ".join(str(error).split())) from error
    return documents


def _scalar(text: str) -> Any:
    # JSON's numbers, because YAML 1.1 reads 1e-3 as text, 12:30 as 750 and 010 as 8.
    if re.fullmatch(
        r"-?(?:0|[1-9]\d{0,17})(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null", text, re.A
    ):
        return json.loads(text)
    return text


def _mapping(items: list[Any]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if key == "<<" and isinstance(value, dict):
            mapping = value | mapping
        elif not isinstance(key, dict | list):
            mapping[str(key)] = value
        elif isinstance(key, list):
            mapping[" ".join(str(part) for part in key if type(part) not in (list, dict))] = value
    return mapping


def read_yaml(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    try:
        documents = parse_yaml(read_document(path, warn, limits.YAML_BYTES))
    except ValueError as error:
        warn(f"it is not valid YAML ({error}), so it was read as plain text")
        return read_log(path, file, warn, span)
    return tree_batches(file, documents[0] if len(documents) == 1 else documents)
