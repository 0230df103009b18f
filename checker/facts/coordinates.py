"""Gives each value of a file its coordinates: path, keys, and what tells its record apart."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath

from checker.evidence.entries import Context, Entry, Locator
from checker.facts import kinds
from checker.facts.curves import order, positioned
from checker.facts.fact import SEED, Coordinate, Fact
from checker.facts.run_names import RunNames
from checker.facts.series import Series
from checker.facts.words import name_terms
from checker.patterns import regex

Coordinates = tuple[Coordinate, ...]

_SEED = regex(
    r"(?i)(?<![a-z])(seed|fold|rep(?:eat|licate)?|split(?=\d)|random.state)"
    r"[ _=-]?(\d{1,20})(?![.\d])"
)
_COUNTER = regex(r"(?!(?:run|exp|trial)[_-]\d)(.*[A-Za-z]\d*)[_-](\d{1,4})")
_LONGEST_FIELD = 12  # words


@dataclass(eq=False)
class _Record:
    """An object, a row or a line: its text fields, and its values by name."""

    fields: dict[str, str] = field(default_factory=dict)
    values: list[tuple[Entry, Series]] = field(default_factory=list)


def file_facts(file: str, named: Mapping[Context, Series], runs: RunNames) -> Iterator[Fact]:
    """One fact for each recorded value, and the notable points and mean of each curve."""
    path = _path(file)
    of_file = runs.of_file(file) + runs.of(path)
    lines: dict[Coordinates, list[tuple[Fact, Series]]] = defaultdict(list)
    for records in _frames(file, named):
        for record, (own, aliases) in zip(records, _identities(records), strict=True):
            where = *path, *own
            called = *aliases, *of_file, *runs.of(own)
            weight = _size(record)
            for entry, series in record.values:
                keys = _keys(entry.context.keys)
                coordinates = _with_one_seed((*where, *keys))
                names = called + runs.of(keys)
                fact = Fact(entry.value, entry, coordinates, names, weight=weight)
                lines[coordinates].append((fact, series))
    for line in lines.values():
        yield from positioned(line)


def _size(record: _Record) -> float:
    """How many samples a record says that it stands for."""
    for entry, series in record.values:
        if (
            series.is_listed
            and entry.value > 1
            and kinds.is_count("".join(entry.context.keys[-1:]))
        ):
            return entry.value
    return 1.0


def _frames(file: str, named: Mapping[Context, Series]) -> Iterator[list[_Record]]:
    """The records that lie side by side, as a table's rows do, in reading order."""
    frames: dict[tuple[str, ...], dict[object, _Record]] = defaultdict(dict)
    for context, series in named.items():
        frame = frames[context.keys[:-1]]
        fields = _fields(context.fields)
        for value, locator in series.points:
            place = _place(locator), context.fields
            record = frame.get(place) or frame.setdefault(place, _Record(dict(fields)))
            record.values.append((Entry(value, file, context, locator), series))
    for frame in frames.values():
        yield sorted(frame.values(), key=lambda record: order(record.values[0][0].locator))


def _place(locator: Locator) -> object:
    """Lists that lie side by side in one object make a record of each index."""
    path = locator.path
    if len(path) > 1 and isinstance(path[-1], int) and isinstance(path[-2], str):
        return locator.line, path[:-2], path[-1]
    return locator.line, path[:-1] if path and isinstance(path[-1], str) else path


@lru_cache(maxsize=1 << 14)
def _fields(fields: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    """Each field as a label. A number or a truth value means nothing without its name."""
    labels: dict[str, str] = {}
    for name, text in fields:
        if text.lower() in ("true", "false"):
            text = name if text.lower() == "true" else f"no {name}"
        elif text[:1].isdigit():
            text = f"{name} {text}"
        if text.count(" ") < _LONGEST_FIELD or name in ("", "section"):
            labels[name if name not in labels else f"{name} {len(labels)}"] = text
    return tuple(labels.items())


def _identities(records: Sequence[_Record]) -> Iterator[tuple[Coordinates, tuple[str, ...]]]:
    """The fewest fields that tell the records apart are coordinates. The others are aliases."""
    texts = _columns([record.fields for record in records])
    numbers = _columns([_whole_or_round(record) for record in records])
    steps = [name for name in numbers if kinds.is_step(name)]
    settings = [name for name in numbers if name_terms(name) in kinds.SETTINGS]
    # Coarse fields come first, so that method and seed are chosen, and not a name made of both.
    options = [(name, texts[name]) for name in sorted(texts, key=lambda n: len(set(texts[n])))]
    if records[0].values[0][0].locator.path or len(records[0].values) > 1:
        free = [name for name in numbers if not steps and all(numbers[name])]
        options += [(n, numbers[n]) for n in dict.fromkeys(settings + free) if n not in texts]
    # Values of different names never need telling apart.
    clashes = [{entry.context.keys for entry, _ in record.values} for record in records]
    groups = _groups(list(zip(*(numbers[name] for name in steps), [0] * len(records), strict=True)))
    chosen = []
    for name, column in options if len(records) > 1 else ():
        finer = _groups(list(zip(groups, column, strict=True)))
        if max(finer) > max(groups) and _distinct(finer, clashes) > _distinct(groups, clashes):
            chosen.append((name, column))
            groups = finer
    named = [*texts.values(), *(numbers[name] for name in steps + settings)]
    for n in range(len(records)):
        own = [
            c for name, column in chosen if column[n] for c in _parts(f"field {name}", column[n])
        ]
        yield tuple(own), tuple(column[n] for column in named if column[n])


def _columns(rows: Sequence[Mapping[str, str]]) -> dict[str, list[str]]:
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: [row.get(name, "") for row in rows] for name in list(names)[:40]}


def _groups(keys: Sequence[object]) -> list[int]:
    numbers: dict[object, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def _distinct(groups: Sequence[int], names: Sequence[set[tuple[str, ...]]]) -> int:
    return len({(group, name) for group, own in zip(groups, names, strict=True) for name in own})


def _whole_or_round(record: _Record) -> dict[str, str]:
    """The numbers of a record that may be a condition and no measurement, as labels."""
    listed = (entry for entry, series in record.values if series.is_listed and entry.context.keys)
    labels = ((entry.context.keys[-1], entry.value) for entry in listed)
    return {name: label for name, value in labels if (label := _condition(name, value))}


@lru_cache(maxsize=1 << 14)
def _condition(name: str, value: float) -> str:
    terms = name_terms(name)
    is_round = value.is_integer() or (
        float(f"{value:.3g}") == value and terms.isdisjoint(kinds.REPLICATES)
    )
    measured = terms & (kinds.METRICS | kinds.STATISTICS)
    return f"{name} {value:.10g}" if name and is_round and not measured else ""


@lru_cache(maxsize=1 << 16)
def _parts(axis: str, label: str) -> Coordinates:
    """A name as a coordinate, with the seed that it names as a second."""
    seeds = [Coordinate(SEED, f"{m[1].lower()} {int(m[2])}") for m in _SEED.finditer(label)]
    rest = _SEED.sub("", label).strip(" _-") if seeds else label
    return (Coordinate(axis, rest), *seeds) if rest or not seeds else tuple(seeds)


def _path(file: str) -> Coordinates:
    path = PurePosixPath(file.removesuffix(".gz"))
    folders = [c for n, name in enumerate(path.parent.parts) for c in _parts(f"folder {n}", name)]
    name = _parts("file", path.stem)
    if len(name) == 1 and name[0].axis != SEED and (counted := _COUNTER.fullmatch(path.stem)):
        name = Coordinate("file", counted[1]), Coordinate("file number", counted[2])
    return *folders, *name


@lru_cache(maxsize=1 << 14)
def _keys(keys: tuple[str, ...]) -> Coordinates:
    """The keys as coordinates, with "per_seed", "17" read as "seed 17"."""
    found: list[Coordinate] = []
    for depth, (parent, key) in enumerate(zip(["", *keys], keys, strict=False)):
        repeats = key.isdigit() and not name_terms(parent).isdisjoint(kinds.REPLICATES)
        found += _parts(f"key {depth}", f"seed {key}" if repeats else key)
    return tuple(found)


def _with_one_seed(coordinates: Coordinates) -> Coordinates:
    seeds = {label: None for axis, label in coordinates if axis == SEED}
    if not seeds:
        return coordinates
    return *(c for c in coordinates if c.axis != SEED), Coordinate(SEED, " ".join(seeds))
