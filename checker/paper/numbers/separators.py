"""Names the numbers that a paper with decimal commas leaves open to two readings."""

from collections.abc import Sequence

from checker.paper.claims import Claim
from checker.paper.document import Block
from checker.paper.text.sources import Sources
from checker.paper.text.traced import Text
from checker.patterns import regex

_DECIMAL_COMMA = regex(r"[-−]?(?:0,\d|[\d. \u202f]+,(?!\d{3}(?!\d))\d|\d+\.\d{3},\d)")
_THREE_DIGITS = regex(r"[-−]?[1-9]\d{0,2}[.,]\d{3}(?![\d,.])")
_PAIR = regex(r"(?<![\w.,(\[{])(?:[1-9]\d{0,2}(?: \d{3}){1,8}|[1-9]\d*),\d+(?![\d,])")


def warn_of_separators(
    blocks: Sequence[Block], texts: Sequence[Text], claims: Sequence[Claim], sources: Sources
) -> None:
    """`texts` are the blocks' own, with their places in the source."""
    printed = [claim.sentence[claim.start : claim.end] for claim in claims]
    # With no decimal point anywhere, "12,5" is sooner a decimal than a list.
    pointless = not any("." in text for text in printed)
    pairs = (pair for block in blocks if pointless for pair in _PAIR.findall(block.text))
    if not any(map(_DECIMAL_COMMA.match, [*printed, *pairs])):
        return
    for claim, text in zip(claims, printed, strict=True):
        if _THREE_DIGITS.match(text):
            sources.warn(
                f"{claim.position.file}, line {claim.position.line}: {text} is ambiguous in a "
                f"paper with decimal commas, and is read as {claim.text}. Use decimal points."
            )
    for block, own in zip(blocks, texts, strict=True):
        read = {mark.start + step for mark in block.marks for step in (0, 1)}
        for match in _PAIR.finditer("" if block.identifying else own.string):
            if match.start() not in read:
                span = own[match.start() : match.end()].source_span()
                sources.warn(
                    f"{match[0]} is ambiguous in a paper with decimal commas, and is not checked. "
                    "Use decimal points.",
                    span[0] if span else None,
                )
