"""What a claim says about its number: names, statistic and split."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from checker.paper.claims import Claim
from checker.scoring.rival.facts import Fact, Terms
from checker.scoring.rival.values import Reading
from checker.scoring.rival.vocabulary import Mention

Weighted = tuple[tuple[Mention, float], ...]


@dataclass(frozen=True, eq=False)
class Label:
    """A row's or a column's label, and the other labels along the same side of the table."""

    side: str
    text: str
    mentions: tuple[Mention, ...]
    siblings: tuple["Label", ...] = ()

    @cached_property
    def spellings_along(self) -> Terms:
        """All that this label and its siblings can tell about a fact."""
        mentions = (mention for label in (self, *self.siblings) for mention in label.mentions)
        return frozenset().union(*(mention.spellings for mention in mentions))


@dataclass(frozen=True, eq=False)
class Description:
    claim: Claim
    # The words that belong to the number: its labels, or its sentence weighted by attachment.
    near: Weighted
    # The caption, the heading and the sentences before.
    far: Weighted
    # "mean", "std", "median", or "" if the paper does not say.
    statistic: str = ""
    split: str = ""
    # "best", "min" or "max" if the number is said to be the extreme of its kind.
    superlative: str = ""
    # Numbered terms that are certainly the claim's own, such as `run#2`.
    numbered: Terms = frozenset()
    # The well-known metrics among the number's own words, whether or not a file has them.
    metrics: Terms = frozenset()
    labels: tuple[Label, ...] = ()
    # The number is in a table's header or row label, as in "Pruned (90%)".
    in_label: bool = False
    # The claims that are listed together with this one, as in "0.9, 0.8 and 0.7", in order.
    series: tuple[Reading, ...] = ()
    # All the words of the sentence, and its other claims.
    sentence: tuple[Mention, ...] = ()
    neighbours: tuple[Reading, ...] = ()
    _naming: dict[Fact, frozenset[int]] = field(default_factory=dict, init=False, compare=False)

    def naming(self, fact: Fact) -> frozenset[int]:
        """The places in `near` of the words that name a fact."""
        if fact not in self._naming:
            found = (n for n, (mention, _) in enumerate(self.near) if mention.names(fact))
            self._naming[fact] = frozenset(found)
        return self._naming[fact]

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
