"""The report on agreement, for a file of ratings and for a study alike."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from labels.io.ratings.sources import read_ratings
from labels.io.table import Source
from labels.plurals import counted
from labels.reports.agreement.plots import confusion_plot
from labels.reports.agreement.tables import Agreement, Pair, Ratings, measure_agreement
from labels.reports.methods import describe_agreement, repeating
from labels.reports.rows import Report, Row, Section, having, merge_reports
from labels.reports.sentences import percent
from labels.schemes import FIRST, RELABEL
from labels.stats.rules import MODEL_MARK

PLOTTED_PAIRS = 4


def agreement_report(groups: Sequence[Ratings], seed: int) -> Report:
    found = measure_agreement(groups, seed)
    raters = {name for group in groups for name in group.frame["rater"].unique()}
    items = sum(group.frame["id"].nunique() for group in groups)
    measured = found.pairs or any((group.frame["pass"] == RELABEL).any() for group in groups)
    people = [pair for pair in found.pairs if MODEL_MARK not in pair.first + pair.second]
    by_group = [[pair for pair in people if pair.about == group.about] for group in groups]
    summary, leading = [], []
    for pairs in filter(None, by_group):
        # Of a pair's two passes, the first comes first and so leads.
        pair = max(pairs, key=lambda pair: pair.matrix.sum())
        leading += (rows := having(found.sections[0].rows, **pair.columns, labels="all"))
        summary.append(" ".join(_sentences(found, pairs, pair, rows)))
    return Report(
        sections=found.sections,
        summary=summary
        or ["No item has labels from two people, so their agreement cannot be measured."],
        methods=[describe_agreement(len(raters), items)] if measured else [],
        plots=[confusion_plot(pair) for pair in found.pairs[:PLOTTED_PAIRS]],
        front=[Section("agreement", "Agreement", leading, hidden=("labels", "kappa_band"))],
    )


def _sentences(
    found: Agreement, pairs: Sequence[Pair], pair: Pair, rows: Sequence[Row]
) -> Iterator[str]:
    """On one group: all its raters if there are more than two, then the pair that shares most."""
    yield from (f"In {name} {value}:" for name, value in pair.about.items())
    if (count := len({(each.first, each.second) for each in pairs})) > 1:
        every = [line for section in found.sections for line in section.rows]
        alpha = having(every, **pair.about, metric="alpha")[0]
        yield f"Krippendorff's α over all raters is {_coefficient(alpha)}."
        yield f"Of their {count:,} pairs, this one shares most items."
    items, same, kappa = (having(rows, metric=m)[0] for m in ("items", "agreement", "kappa"))
    when = " before any revision" if pair.which == FIRST else ""
    yield (
        f"{pair.first} and {pair.second} gave the same label to {percent(same['value'])} of "
        f"{counted(items['value'], 'shared item')}{when}."
    )
    if kappa["value"] is None:
        yield f"Their κ is undefined. {kappa['note']}"
    else:
        yield f"Allowing for chance, that is κ = {_coefficient(kappa)}."


def _coefficient(line: Row) -> str:
    if line["value"] is None:
        return "undefined"
    details = [line["kappa_band"]] if "kappa_band" in line else []
    if line["low"] is not None and line["low"] < line["high"]:
        details.append(f"95% interval {line['low']:z.2f} to {line['high']:z.2f}")
    return f"{line['value']:z.2f}" + (f" ({'; '.join(details)})" if details else "")


def ratings_report(sources: Sequence[Source], labels: Sequence[str] | None, seed: int) -> Report:
    files = read_ratings(sources, labels)
    ratings = Ratings(files.frame.assign(id=files.frame["item"]), files.scheme)
    parts = [
        agreement_report([ratings], seed),
        Report(summary=files.notes),
        repeating(seed),
    ]
    return replace(merge_reports("Agreement", parts), front=())
