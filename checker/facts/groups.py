"""The groups that a long table's samples are summed up by."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np

from checker.evidence.batches import Batch, Floats, Indices, intern
from checker.evidence.entries import Context
from checker.evidence.fields import Fields
from checker.facts import kinds

# More objects than this with the same keys are samples, and not results.
MOST_RECORDS = 400
TRUTH = ("true", "false")
# A field with more different texts, or numbers, names samples and not groups of them.
_MOST_GROUPS, _MOST_LEVELS = 30, 12
_MOST_GROUP_FIELDS = 4


def split(indices: Indices, ids: Indices, count: int) -> Iterator[list[int]]:
    ordered = indices[np.argsort(ids, kind="stable")].tolist()
    ends = np.cumsum(np.bincount(ids, minlength=count)).tolist()
    return (ordered[start:end] for start, end in zip([0, *ends], ends, strict=False))


def grouped(contexts: Sequence[Context]) -> list[Context]:
    """The contexts with only those fields that divide the samples into a few groups."""
    sizes = Counter(name for name, _ in set().union(*{own.fields for own in contexts}))
    varied = sorted((n for n in sizes if 1 < sizes[n] <= _MOST_GROUPS), key=lambda n: (sizes[n], n))
    kept = {*varied[:_MOST_GROUP_FIELDS], *(name for name in sizes if sizes[name] == 1)}

    @cache
    def coarse(fields: Fields) -> Fields:
        return tuple(f for f in fields if f[0] in kept and f[1].lower() not in TRUTH)

    @cache
    def group(keys: tuple[str, ...], fields: Fields) -> Context:
        return Context(keys, fields, " ".join(keys))

    return [group(context.keys, coarse(context.fields)) for context in contexts]


def by_condition(
    batch: Batch, indices: Indices, ids: Indices, groups: list[Context]
) -> tuple[Indices, list[Context]]:
    """Divide the groups further by numeric conditions, such as a size."""
    key_ids, keys = intern(group.keys for group in groups)
    rows, records = np.unique(batch.records[indices], return_inverse=True)
    known = {name for fields in {group.fields for group in groups} for name, _ in fields}
    columns = zip(keys, split(np.arange(len(ids)), key_ids[ids], len(keys)), strict=True)
    full = ((key[-1], own) for key, own in columns if key and len(own) == len(rows))
    conditions = (
        (name, own)
        for name, own in full
        if name not in known and _is_condition(name, batch.values[indices[own]])
    )
    for name, members in islice(conditions, _MOST_GROUP_FIELDS):
        of_record = np.zeros(len(rows), np.intp)
        levels, of_record[records[members]] = np.unique(
            batch.values[indices[members]], return_inverse=True
        )
        pairs, finer = np.unique(ids * len(levels) + of_record[records], return_inverse=True)
        if len(pairs) <= MOST_RECORDS * min(len(keys), 10):
            labels = [(name, f"{level:.10g}") for level in levels]
            parts = (divmod(pair, len(levels)) for pair in pairs.tolist())
            groups = [replace(groups[n], fields=(*groups[n].fields, labels[k])) for n, k in parts]
            ids = finer
    return ids, groups


def _is_condition(name: str, values: Floats) -> bool:
    """Unlike an outcome, a condition has very few levels, or each as often as the others."""
    levels, counts = np.unique(values, return_counts=True)
    evenness = 0.95 if len(levels) > 3 else 0.1
    return bool(
        1 < len(levels) <= _MOST_LEVELS
        and counts.min() >= max(5, evenness * counts.max())
        and levels.tolist() != [0, 1]
        and kinds.may_be_condition(name)
    )
