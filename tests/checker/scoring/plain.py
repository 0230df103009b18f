"""The published scorer and the readers of tidy files, written for clarity alone."""

import csv
import json
import math
import re
from decimal import Decimal

from checker.scoring.tokens import tokens

NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


def tree_entries(node, keys, bulk):
    if isinstance(node, dict):
        for key, value in node.items():
            yield from tree_entries(value, [*keys, key], bulk)
    elif isinstance(node, list):
        long = len(node) > 200 or sum(not isinstance(item, dict) for item in node) > 20
        for item in node:
            yield from tree_entries(item, keys, bulk or long)
    elif isinstance(node, str):
        for text in NUMBER.findall(node):
            yield float(text), " ".join(keys), bulk
    elif type(node) in (int, float) and math.isfinite(node):
        yield node, " ".join(keys), bulk


def file_entries(path):
    """(value, context, bulk) for each number of a file."""
    lines = path.read_text().splitlines()
    if path.suffix == ".json":
        yield from tree_entries(json.loads(path.read_text()), [], False)
    elif path.suffix == ".jsonl":
        for line in lines:
            yield from tree_entries(json.loads(line), [], len(lines) > 200)
    elif path.suffix == ".csv":
        header, *rows = csv.reader(lines)
        for row in rows:
            labels = [cell for cell in row if not NUMBER.fullmatch(cell)]
            for name, cell in zip(header, row, strict=True):
                if NUMBER.fullmatch(cell):
                    yield float(cell), " ".join([name, *labels]), len(rows) > 200
    elif path.suffix == ".log":
        for line in lines:
            numbers = NUMBER.findall(line)
            unnamed = len(numbers) - len(re.findall(r"[:=] ?-?\d", line))
            for text in numbers:
                yield float(text), NUMBER.sub(" ", line), unnamed > 10


def folder_entries(folder):
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))
    return [
        (value, tokens(context) | tokens(name), bulk, name)
        for name in names
        for value, context, bulk in file_entries(folder / name)
    ]


def trial(claim, shift, entries):
    """(S, p, matched, occurs, source) for a claim moved by `shift` steps of its last digit."""
    step, words = Decimal(10) ** -claim.decimals, tokens(claim.context)
    centre = Decimal(repr(claim.value)) + shift * step
    reach = float(step) / 2 * (1 + 1e-9)

    def matching(value):
        scales = [1, 100] if claim.percent else [1]
        return [e for e in entries if any(abs(s * e[0] - value) <= reach for s in scales)]

    def scored(value):
        return [
            (round(len(words & own) / math.sqrt(len(words | own) * len(words)), 12), name)
            for _, own, bulk, name in matching(float(value))
            if not bulk
        ]

    if not (found := scored(centre)):
        return 0, 1, False, bool(matching(float(centre))), None
    best, source = max(found, key=lambda pair: pair[0])
    decoys = [centre + k * step for k in (-10, -8, -6, -4, -2, 2, 4, 6, 8, 10)]
    scores = [max(scored(d), default=(0,))[0] for d in decoys if d * centre > 0]
    return best, (1 + sum(s >= best for s in scores)) / (1 + len(scores)), True, True, source
