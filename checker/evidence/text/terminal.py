"""Program output as a terminal shows it."""

from checker.patterns import regex

_COLOUR = regex(rb"\x1b(?:\[[0-?]{0,32}[@-~]|\][^\x07\x1b\n]{0,256}(?:\x07|\x1b\\))")
_REPLACED = {
    b"\x01": b" ",
    b"\x02": b" ",
    "−".encode(): b"-",
    "\xa0".encode(): b" ",
    "\u202f".encode(): b" ",
}
# Full-width digits, and the signs around them: ％－．：＝.
_FULL_WIDTH = regex(rb"\xef\xbc([\x85\x8d\x8e\x90-\x9a\x9d])")


def clean(data: bytes) -> bytes:
    """With no colour codes, and one kind of digit, minus and space."""
    if b"\x1b" in data:
        data = _COLOUR.sub(b"", data)
    for old, new in _REPLACED.items():
        if old[:1] in data:
            data = data.replace(old, new)
    if b"\xef" in data:
        data = _FULL_WIDTH.sub(lambda match: bytes([match[1][0] - 0x60]), data)
    return data
