"""JSON and YAML as programs really write them, parsed into dicts, lists and scalars."""

import json
import re
from typing import Any

import jiter

from checker.evidence import limits
from checker.evidence.limits import UnreadableError
from checker.evidence.streams import decode

TOO_DEEP = f"nested more than {limits.NESTING} levels deep"
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F][0-9a-fA-F]{2}")
_HUGE_INTEGER = re.compile(r"(?<![\d.])\d{400,}+(?![\d.])")
# JSON's scalars, because YAML 1.1 reads 1e-3 as text, 12:30 as 750 and 010 as 8.
_LITERAL = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null")


def parse_json(data: bytes) -> tuple[Any, bool]:
    """A JSON text's value, and whether it was whole. Of a cut-off text, the last number goes."""
    try:
        return jiter.from_json(data), True
    except ValueError as error:
        problem = str(error)
    if problem.startswith("recursion"):
        raise ValueError(TOO_DEEP)
    if problem.startswith("EOF"):
        uncut = data.rstrip(b"\r\n") if data.count(b"\n") < 2 else data
        if uncut[-1:].isdigit() or uncut[-2:-1].isdigit() or uncut[-3:-2].isdigit():
            uncut = uncut.rstrip(b"0123456789.eE+-")
        return jiter.from_json(uncut, partial_mode=True), False
    # Python's own json writes huge integers, lone surrogates and any encoding; jiter refuses them.
    text = _HUGE_INTEGER.sub("NaN", _SURROGATE.sub("?", decode(data)))
    if text.encode() == data:
        raise ValueError(problem)
    return parse_json(text.encode())


def _mapping(items: list[Any]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if key == "<<" and isinstance(value, dict):
            mapping = value | mapping
        elif isinstance(key, list):
            mapping[" ".join(str(part) for part in key if type(part) not in (list, dict))] = value
        elif not isinstance(key, dict):
            mapping[str(key)] = value
    return mapping


def parse_yaml(data: bytes) -> list[Any]:
    """The documents of a YAML text as JSON's types. No tag is ever constructed or run."""
    import yaml

    # Each value comes with its size and depth, which aliases can make far greater than the text's.
    Sized = tuple[Any, int, int]
    documents: list[Sized] = []
    open_nodes: list[tuple[list[Sized], str | None]] = [(documents, None)]
    anchors: dict[str | None, Sized] = {}
    try:
        for event in yaml.parse(decode(data), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            node: Sized
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append(([], event.anchor))
                _check_size(0, len(open_nodes))
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                children, anchor = open_nodes.pop()
                items, sizes, depths = map(list, zip(*children, (None, 1, 0), strict=True))
                value = (
                    _mapping(items[:-1]) if isinstance(event, yaml.MappingEndEvent) else items[:-1]
                )
                node = value, sum(sizes), max(depths) + 1
            elif isinstance(event, yaml.ScalarEvent):
                literal = _LITERAL.fullmatch(event.value)
                node = (
                    json.loads(event.value) if literal else event.value,
                    1 + len(event.value) // 16,
                    0,
                )
                anchor = event.anchor
            elif isinstance(event, yaml.AliasEvent):
                node, anchor = anchors.get(event.anchor, (None, 1, 0)), None
            else:
                continue
            _check_size(*node[1:])
            anchors[anchor] = node
            open_nodes[-1][0].append(node)
    except yaml.YAMLError as error:
        raise ValueError(" ".join(str(error).split())) from error
    _check_size(sum(size for _, size, _ in documents), 0)
    return [value for value, _, _ in documents]


def _check_size(size: int, depth: int) -> None:
    if depth > limits.NESTING:
        raise UnreadableError(f"it is {TOO_DEEP}; flatten it")
    if size > limits.YAML_VALUES:
        raise UnreadableError(f"it expands to more than {limits.YAML_VALUES:,} values; use JSON")
