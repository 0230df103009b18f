"""A fact: an entry, or a mean of entries, with its coordinates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, islice
from typing import NamedTuple

from checker.evidence.entries import Entry
from checker.facts import kinds
from checker.facts.words import SPREAD, name_terms

Terms = frozenset[str]

# The axis of seeds, folds and repeats, wherever in a path or record they are named.
SEED = "seed"
# Axes that start so count the items of a list or the points of a curve.
POSITION = "item"
CHOSEN = f"{POSITION} chosen"
# The label of an axis that a mean was taken over.
ALL = "*"
MOST_INPUTS = 20
_SCORES = kinds.DISTINCT_METRICS | kinds.SPLITS | {"f"}
_QUANTITY_FIELDS = name_terms("metric measure quantity")


class Coordinate(NamedTuple):
    """What tells a value from others, such as ("key 1", "mixup") or ("seed", "seed 3")."""

    axis: str
    label: str


@lru_cache(maxsize=1 << 16)
def coordinate_terms(coordinate: Coordinate) -> Terms:
    axis, label = coordinate
    worded = label != ALL and not axis.startswith(POSITION)
    return (worded and name_terms(label)) or frozenset([f"@{axis} {label}"])


@lru_cache(maxsize=1 << 16)
def term_code(term: str) -> int:
    return int.from_bytes(blake2b(term.encode(errors="replace"), digest_size=6).digest())


@lru_cache(maxsize=1 << 16)
def coordinate_code(coordinate: Coordinate) -> int:
    """Codes are summed word by word, so `mixup_acc` and `mixup/acc` have the same address."""
    return sum(map(term_code, coordinate_terms(coordinate)))


@dataclass(eq=False, slots=True)
class Fact:
    """`recorded` is the entry itself or, for a mean, the first entry that went into it."""

    value: float
    recorded: Entry
    coordinates: tuple[Coordinate, ...]
    # What else it answers to: its run's name in the notes, fields that tell nothing apart.
    aliases: tuple[str, ...] = ()
    # For a mean: how it was taken, of what, and how many entries it stands for.
    computed: str = ""
    inputs: tuple["Fact", ...] = ()
    count: int = 1
    # How many steps of aggregation or selection lie behind it. Each makes a match less convincing.
    steps: float = 0.0
    # For the mean of a long series: its values.
    samples: Sequence[float] = ()
    # Its part in the other way of averaging, beside that by `count`.
    weight: float = 1.0

    @property
    def entry(self) -> Entry:
        if not self.computed:
            return self.recorded
        first = self.recorded
        inputs = tuple(islice(self._entries(), MOST_INPUTS))
        return Entry(
            self.value, first.file, first.context, first.locator, False, self.computed, inputs
        )

    def _entries(self) -> Iterator[Entry]:
        if not self.inputs:
            yield self.recorded
        for fact in self.inputs:
            yield from fact._entries()

    @property
    def terms(self) -> Terms:
        """The words of its coordinates."""
        return frozenset().union(*map(coordinate_terms, self.coordinates))

    @property
    def axes(self) -> tuple[str, ...]:
        return tuple(axis for axis, _ in self.coordinates)

    @property
    def averaged_axes(self) -> tuple[str, ...]:
        return tuple(axis for axis, label in self.coordinates if label == ALL)

    @property
    def seed(self) -> str:
        """Such as "seed 42" or "fold 3". Empty unless it is one repeat among several."""
        return next((own for axis, own in self.coordinates if axis == SEED and own != ALL), "")

    @property
    def quantity(self) -> Terms:
        """What was measured: the words of the innermost key, or of the field, that says so."""
        context = self.recorded.context
        stated = (text for name, text in context.fields if name_terms(name) & _QUANTITY_FIELDS)
        names = chain(context.keys[-1:], stated, reversed(context.keys))
        return next(filter(None, map(_telling, names)), frozenset())

    @property
    def split(self) -> str:
        """The innermost of train, validation and test that it names."""
        for coordinate in reversed(self.coordinates):
            if named := coordinate_terms(coordinate) & kinds.SPLITS:
                return min(named) if len(named) == 1 else ""
        return ""

    @property
    def is_spread(self) -> bool:
        return any(SPREAD in coordinate_terms(own) for own in self.coordinates)

    @property
    def is_summary(self) -> bool:
        return any(map(sums_up, self.coordinates))

    @property
    def is_setting(self) -> bool:
        """Whether it lies in a configuration file, or under a key such as "args"."""
        held = _is_held_as_setting(self.recorded.file, self.recorded.context.keys[:-1])
        # Results too may be listed by configuration.
        is_round = held and float(f"{self.value:.4g}") == self.value
        return is_round and not (self.quantity and self.quantity <= _SCORES)


@lru_cache(maxsize=1 << 14)
def sums_up(coordinate: Coordinate) -> bool:
    return coordinate.label == ALL or not coordinate_terms(coordinate).isdisjoint(kinds.SUMMARIES)


@lru_cache(maxsize=1 << 14)
def _telling(key: str) -> Terms:
    silent = kinds.EMPTY_NAMES | kinds.EXTREMES | {""}
    return frozenset(term for term in name_terms(key) if kinds.base(term) not in silent)


@lru_cache(maxsize=1 << 14)
def _is_held_as_setting(file: str, keys: tuple[str, ...]) -> bool:
    names = *file.rpartition(".")[0].split("/")[-2:], *keys
    terms = (name_terms(name) - name_terms("train run model experiment") for name in names)
    return any(own and own <= kinds.SETTING_HOLDERS for own in terms)
