"""A logistic regression on named features. `python -m benchmarks.roles --write` fits it."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from checker.paper.claims import Claim, Role
from checker.paper.document import Block
from checker.paper.roles.features import ATTRIBUTED, describe

WEIGHTS = Path(__file__).with_name("weights.json")
_OF_CITED = frozenset(["source before", "cited label", "related work"])
_OF_OTHER = frozenset(["formula", "aim words"])


@cache
def _weights() -> dict[str, float]:
    """The intercept has the threshold taken off, so a positive sum sets a claim aside."""
    return dict(json.loads(WEIGHTS.read_text("utf-8")))


def find_roles(blocks: Sequence[Block], claims: Sequence[Claim]) -> list[Role]:
    return list(map(_role, describe(blocks, claims)))


def _role(features: frozenset[str]) -> Role:
    if ATTRIBUTED in features:
        return "cited"
    weights = _weights()
    # A new feature has no weight until the papers have been read to fit it.
    if weights["intercept"] + sum(weights.get(name, 0) for name in sorted(features)) <= 0:
        return "result"
    # Too few cited and other numbers are labelled to fit their kinds.
    return "cited" if features & _OF_CITED else "other" if features & _OF_OTHER else "setting"
