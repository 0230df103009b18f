"""The same key in sibling runs: in other files, under other keys, or in other rows."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np

from checker.browse.index import Digest, Index, IndexedFile
from checker.browse.words import name_words, natural_order
from checker.evidence.batches import Indices
from checker.evidence.entries import Context
from checker.facts import kinds
from checker.facts.words import name_terms

SHOWN = 6
MOST_SEEDS = 50
# An excerpt must be quick, so it looks only this far. Search finds the rest.
NEARBY_ENTRIES = 100_000
NEARBY_CANDIDATES = 300
NEARBY_IN_FILE = 20_000, NEARBY_CANDIDATES
# The rows of bulk data are mostly samples and not runs, so less is lost by looking at few.
NEARBY_IN_BULK = 1000, 30


@dataclass(frozen=True, slots=True)
class Siblings:
    """Entries that differ in one respect, by the name that sets each apart; the entry's own too."""

    positions: dict[str, int]
    has_more: bool
    # The entry's own and all that differ from it only in a seed or fold, shown or not.
    seeds: list[int]


def find_siblings(index: Index, position: int, topic: Set[str]) -> list[Siblings]:
    """A group for each respect. Where there are too many, names with a word of `topic` are kept."""
    groups = [*_in_other_files(index, position, topic), *_in_own_file(index, position, topic)]
    return sorted((g for g in groups if len(g.positions) > 1), key=lambda g: not g.seeds)


def find_seeds(index: Index, position: int, groups: Sequence[Siblings]) -> list[int]:
    """The values that a mean would be taken over: the entry's list of seeds, or its other seeds."""
    if index.bulk[position]:
        return []
    file = index.file_at(position)
    near = np.arange(max(file.start, position - MOST_SEEDS), min(file.end, position + MOST_SEEDS))
    same = index.contexts[near] == index.contexts[position]
    listed: list[int] = near[same & (index.records[near] == index.records[position])].tolist()
    keys = index.context_at(position).keys[-2:]
    if len(listed) > 1 and any(name_terms(key) & kinds.REPLICATES for key in keys):
        return listed
    return groups[0].seeds if groups else []


def _without_seed(name: str) -> frozenset[str]:
    terms = name_terms(name)
    return terms - {term for term in terms if "#" in term and kinds.base(term) in kinds.REPLICATES}


def _other_seeds(names: Iterable[str], own: str) -> list[str]:
    """The names that differ from `own` only in the number of a seed, if they are not too many."""
    stem = _without_seed(own)
    seeds = [n for n in names if _without_seed(n) == stem] if stem != name_terms(own) else []
    return seeds if 1 < len(seeds) <= MOST_SEEDS else []


def _with_seeds_apart(
    shown: dict[str, int], has_more: bool, seeds: dict[str, int]
) -> Iterator[Siblings]:
    """Where names mix seeds with methods, as in `lora_seed1`, the seeds get their own group."""
    if shown.keys() <= seeds.keys():
        yield Siblings(shown, has_more, list(seeds.values()))
    else:
        yield Siblings(dict(islice(seeds.items(), SHOWN)), len(seeds) > SHOWN, list(seeds.values()))
        yield Siblings(shown, has_more, [])


def _in_other_files(index: Index, position: int, topic: Set[str]) -> Iterator[Siblings]:
    own = index.file_at(position)
    if own.end - own.start > NEARBY_ENTRIES:
        return
    parts = own.path.split("/")
    counterpart = _Counterparts(index, position, own)
    for level in range(len(parts)):
        family = _families(index)[_blank(parts, level)]
        if len(family) < 2:
            continue
        names = _by_interest(list(family), parts[level], topic)[: 3 * SHOWN]
        tries = ((name, counterpart.find(family[name])) for name in names)
        found = dict(islice(((name, at) for name, at in tries if at is not None), SHOWN))
        # Two files that are copies of each other would only take up room.
        if len({float(index.values[at]) for at in found.values()}) > 1 or len(found) > 2:
            ordered = {name: found[name] for name in sorted(found, key=natural_order)}
            mates = ((n, counterpart.find(family[n])) for n in _other_seeds(family, parts[level]))
            seeds = {name: at for name, at in mates if at is not None}
            yield from _with_seeds_apart(ordered, len(family) > len(found) == SHOWN, seeds)


@lru_cache(8)
def _families(index: Index) -> dict[Hashable, dict[str, IndexedFile]]:
    """Files whose paths differ in one part, by that part."""
    families: dict[Hashable, dict[str, IndexedFile]] = defaultdict(dict)
    for file in sorted(index.files, key=lambda file: natural_order(file.path)):
        parts = file.path.split("/")
        for level, part in enumerate(parts if file.end > file.start else ()):
            families[_blank(parts, level)][part] = file
    return families


def _blank(parts: list[str], level: int) -> Hashable:
    # A run's files often repeat its folder's name: lora/lora.json beside base/base.json.
    below = tuple(part.replace(parts[level], "/") for part in parts[level + 1 :])
    return tuple(parts[:level]), below if len(parts[level]) > 2 else tuple(parts[level + 1 :])


class _Counterparts:
    """Finds in another file the entry that plays the part that a given one plays in its own."""

    def __init__(self, index: Index, position: int, own: IndexedFile) -> None:
        self._index, self._position, self._own = index, position, own
        self._repeats = self._same(own, "identities")
        self._fields = set(index.context_at(position).fields)

    def find(self, file: IndexedFile) -> int | None:
        if file.end - file.start > NEARBY_ENTRIES:
            return None
        same = self._same(file, "identities")
        if len(same) == len(self._repeats):
            return int(same[np.searchsorted(self._repeats, self._position)])
        if len(same):  # Series of different lengths can be compared only by how they end.
            return int(same[-1]) if self._position == self._repeats[-1] else None
        return self._with_other_fields(file) if len(self._repeats) == 1 else None

    def _with_other_fields(self, file: IndexedFile) -> int | None:
        """A run's records often name the run, so their fields differ from file to file."""
        others = self._same(file, "key_paths").tolist()
        if not 0 < len(others) <= NEARBY_CANDIDATES or not self._index.context_at(others[0]).keys:
            return None
        if len(others) != len(self._same(self._own, "key_paths")):
            return None
        shared = [len(self._fields & set(self._index.context_at(at).fields)) for at in others]
        return others[shared.index(max(shared))] if shared.count(max(shared)) == 1 else None

    def _same(self, file: IndexedFile, digest: Digest) -> Indices:
        return _with_digest(self._index, self._position, digest, file.start, file.end)


def _in_own_file(index: Index, position: int, topic: Set[str]) -> Iterator[Siblings]:
    file, own = index.file_at(position), index.context_at(position)
    if not own.keys:
        return
    reach, tried = NEARBY_IN_BULK if index.bulk[position] else NEARBY_IN_FILE
    start, end = max(file.start, position - reach), min(file.end, position + reach)
    others = _with_digest(index, position, "last_keys", start, end)
    if len(others) < 2:
        return
    # Of a context that repeats, as in a series, no single value stands for the rest.
    _, firsts, counts = np.unique(
        index.identities[index.contexts[others]], return_index=True, return_counts=True
    )
    others = others[firsts[counts == 1]]
    nearest = others[np.argsort(abs(others - position), kind="stable")[:tried]]
    groups: dict[Hashable, dict[str, int]] = defaultdict(dict)
    for at in sorted({position, *nearest.tolist()}):
        if difference := _difference(own, other := index.context_at(at)):
            respect, name = difference
            groups[respect].setdefault(name(own), position)
            groups[respect].setdefault(name(other), at)
    # Fields that differ together (an id and its name) are one respect, unless one differs alone.
    alone = {
        at
        for respect in groups
        if isinstance(respect, tuple) and len(respect) == 1
        for at in respect
    }
    for respect, group in groups.items():
        if isinstance(respect, tuple) and len(respect) > 1 and alone & set(respect):
            continue
        names = sorted(group, key=group.__getitem__)
        own_name = next(name for name in names if group[name] == position)
        kept = set(_by_interest(names, own_name, topic)[:SHOWN])
        shown = {name: group[name] for name in names if name in kept}
        seeds = {name: group[name] for name in _other_seeds(names, own_name)}
        yield from _with_seeds_apart(shown, len(names) > len(kept), seeds)


def _difference(own: Context, other: Context) -> tuple[Hashable, Callable[[Context], str]] | None:
    """The one respect in which two contexts differ, and how to name a context in that respect."""
    if len(own.keys) != len(other.keys):
        return None
    keys = [at for at, key in enumerate(own.keys) if key != other.keys[at]]
    if keys:
        return (keys[0], lambda context: context.keys[keys[0]]) if len(keys) == 1 else None
    if [name for name, _ in own.fields] != [name for name, _ in other.fields]:
        return None
    fields = tuple(at for at, field in enumerate(own.fields) if field != other.fields[at])
    if not fields:
        return None
    return fields, lambda context: ", ".join(_field_name(*context.fields[at]) for at in fields[:2])


def _field_name(name: str, text: str) -> str:
    return text if any(map(str.isalpha, text)) else f"{name} {text}".strip()


def _with_digest(index: Index, position: int, digest: Digest, start: int, end: int) -> Indices:
    """The entries in a range whose context has the same digest as that of the one at `position`."""
    digests, contexts = index.digests[digest], index.contexts[start:end]
    wanted = digests.item(index.contexts.item(position))
    alike = index.contexts_with(digest, wanted)
    found = contexts == alike[0] if len(alike) == 1 else digests.take(contexts) == wanted
    positions: Indices = found.nonzero()[0] + start
    return positions


def _by_interest(names: list[str], own: str, topic: Set[str]) -> list[str]:
    place = names.index(own)
    # A word that all the names have, such as "run", says nothing about any of them.
    topic = topic - name_words(own)
    ranks = [
        (name != own, -len(topic & name_words(name)) if topic else 0, abs(at - place), name)
        for at, name in enumerate(names)
        if abs(at - place) <= NEARBY_CANDIDATES
    ]
    return [rank[-1] for rank in sorted(ranks)]
