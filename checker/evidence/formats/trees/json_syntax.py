"""JSON as programs really write it, parsed into dicts, lists and scalars."""

from typing import Any

import jiter

from checker.evidence import limits
from checker.evidence.streams import decode
from checker.patterns import regex

TOO_DEEP = f"nested more than {limits.NESTING} levels deep"
_SURROGATE = regex(r"\\u[dD][89a-fA-F][0-9a-fA-F]{2}")
_HUGE_INTEGER = regex(r"(?<![\d.])\d{400,}+(?![\d.])")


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
