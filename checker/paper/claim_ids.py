"""Names for claims that outlast edits to the rest of the paper."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2s

from checker.paper.claims import Claim
from checker.paper.document import Block
from checker.patterns import regex

_NOT_WORDS = regex(r"[\W\d_]+")


def claim_ids(blocks: Sequence[Block], claims: Sequence[Claim]) -> list[str]:
    """An id digests the printed value and its sentence's words, or its cell's labels.

    Other numbers are left out, since references and citations are renumbered as text moves.
    Claims that are alike in this are told apart by their heading and caption, then by the exact
    sentence, and last by their order.
    """
    keys = [f"{claim.text} {claim.decimals} {_own_words(claim)}" for claim in claims]
    for detail in (_whereabouts, _exact_words):
        counts = Counter(keys)
        keys = [
            _digest(f"{key} {detail(claim, blocks)}") if counts[key] > 1 else key
            for key, claim in zip(keys, claims, strict=True)
        ]
    seen: Counter[str] = Counter()
    ids = []
    for key in keys:
        seen[key] += 1
        ids.append(_digest(f"{key} {seen[key]}"))
    return ids


def _own_words(claim: Claim) -> str:
    if claim.table:
        return repr((claim.table.row_labels, claim.table.column_labels, claim.notation.role))
    return _words(claim.sentence)


def _whereabouts(claim: Claim, blocks: Sequence[Block]) -> str:
    caption = claim.table.caption or claim.table.lead_in if claim.table else ""
    # An appendix's letter changes as appendices move.
    section = re.sub(r"^[A-Z](?:\.\d+)* ", "", blocks[claim.block].section)
    return _words(section) + _words(caption)


def _exact_words(claim: Claim, blocks: Sequence[Block]) -> str:
    return claim.context


@lru_cache(maxsize=16)
def _words(text: str) -> str:
    return _digest(_NOT_WORDS.sub("", text))


def _digest(text: str) -> str:
    return blake2s(text.encode("utf-8", "replace"), digest_size=6).hexdigest()
