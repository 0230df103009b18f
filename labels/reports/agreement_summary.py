"""The report on agreement, for a file of ratings and for a study alike."""

from collections.abc import Sequence

from labels.plurals import counted
from labels.reports.agreement import Agreement, Ratings, measure_agreement
from labels.reports.methods import describe_agreement
from labels.reports.plots import confusion_plot
from labels.reports.rows import Report
from labels.reports.sentences import percent
from labels.schemes import RELABEL
from labels.stats.rules import MODEL_MARK

PLOTTED_PAIRS = 4


def agreement_report(groups: Sequence[Ratings], seed: int) -> Report:
    found = measure_agreement(groups, seed)
    raters = {name for group in groups for name in group.frame["rater"].unique()}
    items = sum(group.frame["id"].nunique() for group in groups)
    measured = found.pairs or any((group.frame["pass"] == RELABEL).any() for group in groups)
    return Report(
        sections=found.sections,
        summary=_summary(found),
        methods=[describe_agreement(len(raters), items)] if measured else [],
        plots=[confusion_plot(pair) for pair in found.pairs[:PLOTTED_PAIRS]],
    )


def _summary(found: Agreement) -> list[str]:
    """A sentence on the pair that shares most items, on its first pass."""
    people = [pair for pair in found.pairs if MODEL_MARK not in pair.first + pair.second]
    if not people:
        return ["No item has labels from two people, so their agreement cannot be measured."]
    pair = max(people, key=lambda pair: pair.matrix.sum())
    kappa = next(
        line
        for line in found.sections[0].rows
        if line["metric"] == "kappa" and pair.columns.items() <= line.items()
    )
    items = int(pair.matrix.sum())
    when = " before any revision" if pair.which == "first" else ""
    beyond = f"Their κ is undefined. {kappa['note']}"
    if kappa["value"] is not None:
        beyond = f"Allowing for chance, that is κ = {kappa['value']:z.2f} ({kappa['kappa_band']}"
        if kappa["low"] is not None and kappa["low"] < kappa["high"]:
            beyond += f"; 95% interval {kappa['low']:z.2f} to {kappa['high']:z.2f}"
        beyond += ")."
    if others := len({(p.first, p.second) for p in people}) - 1:
        beyond += f" The tables give {counted(others, 'more pair')}."
    return [
        f"{pair.first} and {pair.second} gave the same label to "
        f"{percent(pair.matrix.trace() / items)} of {counted(items, 'shared item')}{when}. {beyond}"
    ]
