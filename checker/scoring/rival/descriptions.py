"""What a claim says about its number: names, statistic and split."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from checker.paper.claims import Claim
from checker.scoring.rival.facts import Terms
from checker.scoring.rival.vocabulary import Mention

Weighted = tuple[tuple[Mention, float], ...]


@dataclass(frozen=True)
class Label:
    """A row's or a column's label, and the other labels along the same side of the table."""

    side: str
    text: str
    mentions: tuple[Mention, ...]
    siblings: tuple["Label", ...] = ()


@dataclass(frozen=True)
class Description:
    claim: Claim
    # The words that belong to the number: its labels, or its sentence weighted by attachment.
    near: Weighted
    # The caption, the heading and the sentences before.
    far: Weighted
    # "mean", "std", "median", or "" if the paper does not say.
    statistic: str = ""
    split: str = ""
    # Numbered terms that are certainly the claim's own, such as `run#2`.
    numbered: Terms = frozenset()
    labels: tuple[Label, ...] = ()
    # The number is in a table's header or row label, as in "Pruned (90%)".
    in_label: bool = False
    # The claims that are listed together with this one, as in "0.9, 0.8 and 0.7", in order.
    series: tuple[Claim, ...] = ()
    # All the words of the sentence, and its other claims.
    sentence: tuple[Mention, ...] = ()
    neighbours: tuple[Claim, ...] = ()

    @cached_property
    def spellings(self) -> Terms:
        return frozenset().union(*(mention.spellings for mention, _ in self.near + self.far))

    @cached_property
    def near_spellings(self) -> Terms:
        return frozenset().union(*(mention.spellings for mention, _ in self.near))


def strongest(weighted: Iterable[tuple[Mention, float]]) -> Weighted:
    """Each word that the result files know, once, at its highest weight, strongest first."""
    best: dict[str, tuple[Mention, float]] = {}
    for mention, weight in weighted:
        if mention.spellings and weight > best.get(mention.term, (mention, 0.0))[1]:
            best[mention.term] = mention, weight
    return tuple(sorted(best.values(), key=lambda pair: -pair[1]))


def only(terms: Iterable[str], kind: Terms) -> str:
    """The one term of that kind, or "" if there are none or several."""
    found = kind.intersection(terms)
    return min(found) if len(found) == 1 else ""
