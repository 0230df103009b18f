"""What every report on judges says of its verdicts."""

from collections.abc import Iterable
from dataclasses import replace

from labels.reports.rows import Report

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


def model_labelled(report: Report, counting: str = "") -> Report:
    """The report with a last sentence, and a mark on each row, that it rests on a model's word."""
    sections = [section for section in report.sections if section.rows]
    summary = [*report.summary, f"{counting} {MODEL_LABELLED}".lstrip()]
    return replace(report, sections=sections, summary=summary).about(judged="model-labelled")
