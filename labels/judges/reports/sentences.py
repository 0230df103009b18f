"""Sentences that the judge reports share."""

from collections.abc import Iterable
from dataclasses import replace
from importlib.metadata import version

from labels.reports.rows import Estimate, Section

MODEL_LABELLED = "Judges' verdicts are model-labelled: they are not ground truth."
CONVENTIONS = {
    "failed": "Undetermined counts as failed, and criteria that do not apply are left out.",
    "not-failed": "Undetermined does not count as failed, and every criterion is counted.",
}
SUMMED_OTHERWISE = (
    "A table that was summed already keeps the convention of its columns; "
    'each table says which under "undetermined".'
)


def convention(chosen: str, used: Iterable[str]) -> str:
    """Say how undetermined verdicts were counted."""
    kinds = set(used) or {chosen}
    if kinds == {chosen}:
        return CONVENTIONS[chosen]
    if len(kinds) == 1:
        return f"{CONVENTIONS[kinds.pop()]} The table was summed that way."
    return f"{CONVENTIONS[chosen]} {SUMMED_OTHERWISE}"


def model_labelled(sections: Iterable[Section]) -> list[Section]:
    """The sections that have rows, each row marked as resting on a model's verdicts."""
    return [
        replace(section, rows=[{**row, "judged": "model-labelled"} for row in section.rows])
        for section in sections
        if section.rows
    ]


def with_limits(estimate: Estimate, form: str = ".1%", unit: str = "") -> str:
    if estimate.value is None:
        return "undefined"
    if estimate.low is None:
        return f"{estimate.value:{form}}{unit}"
    limits = f"{estimate.low:{form}} to {estimate.high:{form}}"
    return f"{estimate.value:{form}}{unit} (95% interval {limits})"


def software(seed: int | None = None) -> str:
    names = ("whichrun", "numpy", "scipy", "statsmodels")
    versions = ", ".join(f"{name} {version(name)}" for name in names)
    return f"{'' if seed is None else f'Seed {seed}. '}Computed with {versions}."
