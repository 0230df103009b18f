"""Labelled claims: what is measured against them, and how true ones are falsified."""

import random
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

PER_PAPER = 5


@dataclass
class Case:
    label: dict[str, str]
    row: dict[str, object]

    @property
    def drawn(self) -> bool:
        return float(self.label["weight"]) > 0

    @property
    def traceable(self) -> bool:
        return self.label["label"] == "traceable"

    @property
    def error(self) -> bool:
        wrong = self.label["label"] == "wrong-source" or self.label["kind"] == "contradicted"
        return wrong and self.label["sure"] == "yes"

    @property
    def no_result(self) -> bool:
        return self.label["label"] == "not-a-claim" or self.label["kind"] == "cited"

    @property
    def innocent(self) -> bool:
        return (self.traceable or self.no_result) and self.label["sure"] == "yes"

    @property
    def certified(self) -> bool:
        return self.row.get("verdict") == "certified"

    @property
    def flagged(self) -> bool:
        return self.row.get("rival_value") not in (None, "")

    @property
    def set_aside(self) -> bool:
        return not self.row or self.row.get("role") in ("setting", "cited", "other")

    @property
    def right_value(self) -> bool:
        try:
            given, wanted = float(str(self.row["rival_value"])), float(self.label["source_value"])
        except (KeyError, ValueError):
            return False
        return any(abs(given * k - wanted) <= 0.01 * abs(wanted) + 1e-9 for k in (1, 100))


Test = Callable[[Case], bool]
# name: (among, counted, weighted)
MEASURES: dict[str, tuple[Test, Test, bool]] = {
    "precision": (
        lambda c: c.certified and c.label["label"] != "not-a-claim",
        lambda c: c.traceable,
        True,
    ),
    "recall": (lambda c: c.traceable, lambda c: c.certified, True),
    **{
        f"recall_{kind}": (
            lambda c, kind=kind: c.traceable and c.drawn and c.label["kind"] == kind,
            lambda c: c.certified,
            False,
        )
        for kind in ("stored", "aggregate", "derived")
    },
    "errors_flagged": (lambda c: c.error, lambda c: c.flagged, False),
    "errors_certified": (lambda c: c.error, lambda c: c.certified, False),
    "flags_real": (lambda c: c.flagged and (c.error or c.innocent), lambda c: c.error, False),
    "flags_right_value": (lambda c: c.flagged and c.error, lambda c: c.right_value, False),
    "settings_set_aside": (lambda c: c.no_result, lambda c: c.set_aside, False),
    "results_set_aside": (lambda c: not c.no_result, lambda c: c.set_aside, False),
}


def place(row: dict) -> tuple[str, ...]:
    page = str(row.get("page") or "")
    return (row["submission"], row["file"], page, str(row["line"]), row["text"])


def join(labels: list[dict[str, str]], rows: list[dict]) -> list[Case]:
    seen: Counter[tuple[str, ...]] = Counter()
    found = {}
    for row in rows:
        seen[place(row)] += 1
        found[place(row), seen[place(row)]] = row
    checked = {row["submission"] for row in rows}
    return [
        Case(label, found.get((place(label), int(label["nth"])), {}))
        for label in labels
        if label["submission"] in checked
    ]


def measure(cases: list[Case]) -> dict[str, dict]:
    figures = {}
    for name, (among, counted, weighted) in MEASURES.items():
        chosen = [c for c in cases if among(c) and (c.drawn or not weighted)]
        pool = [(counted(c), float(c.label["weight"]) if weighted else 1) for c in chosen]
        share = sum(w for hit, w in pool if hit) / sum(w for _, w in pool) if pool else None
        figures[name] = {"share": share, "count": sum(hit for hit, _ in pool), "of": len(pool)}
    erring = {c.label["submission"] for c in cases if c.error}
    caught = {c.label["submission"] for c in cases if c.error and c.flagged}
    share = len(caught) / len(erring) if erring else None
    figures["papers_caught"] = {"share": share, "count": len(caught), "of": len(erring)}
    return figures


def falsified(text: str, rng: random.Random) -> str:
    decimals = len(text.partition(".")[2])
    value = float(text)
    # Downwards, so that a share stays a possible one.
    step = max(abs(value) * rng.uniform(0.04, 0.12), 3 * 10**-decimals)
    return f"{value - step if value > step else value + step:.{decimals}f}"


def plant(folder: Path, labels: list[dict[str, str]]) -> list[tuple[dict[str, str], str]]:
    rng = random.Random(folder.name)
    planted: list[tuple[dict[str, str], str]] = []
    for label in rng.sample(labels, len(labels)):
        path, index = folder / label["file"], int(label["line"]) - 1
        lines = path.read_bytes().decode().split("\n")
        pattern = rf"(?<![\d.,]){re.escape(label['text'])}(?!\d|[.,]\d)"
        taken = any((p["file"], p["line"]) == (label["file"], label["line"]) for p, _ in planted)
        if len(planted) == PER_PAPER or taken or len(re.findall(pattern, lines[index])) != 1:
            continue
        new = falsified(label["text"], rng)
        lines[index] = re.sub(pattern, new, lines[index])
        path.chmod(0o644)
        path.write_bytes("\n".join(lines).encode())
        planted.append((label, new))
    return planted


def usable(label: dict[str, str]) -> bool:
    true = label["label"] == "traceable" and label["sure"] == "yes" and label["kind"] != "derived"
    return true and not label["page"] and bool(re.fullmatch(r"\d+\.\d+", label["text"]))
