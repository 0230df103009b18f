"""How often papers' numbers are wrong, and how far the checker's discrepancies can be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from labels.plurals import counted
from labels.reports.plots import interval_plot
from labels.reports.rows import Report, Row, Section, having, row
from labels.reports.sentences import with_limits
from labels.reports.validation.accuracy import DETAIL, SCOPES
from labels.reports.validation.subsets import Subset, agent_samples
from labels.schemes import NOT_FOUND, is_error
from labels.stats.estimates import Estimate
from labels.stats.rules import column, flagged, set_aside
from labels.stats.shares.designs import Flags
from labels.stats.shares.differences import Share
from labels.stats.shares.intervals import CAPPED
from labels.stats.shares.means import rate_of

NOTHING_AMONG = {
    "error_rate": "No real claim has a label.",
    "traceable_share": "No real claim has a label.",
    "discrepancy_precision": "No discrepancy has a label.",
    "error_recall": "No claim is labelled as an error.",
    "same_value_share": "No error has a value both from the checker and from its label.",
    "set_aside_share": "No result has a label.",
}
EXPLANATION = (
    "An error is a claim labelled wrong-source, or not-found with the value that should stand. "
    "Shares are weighted, and their intervals speak for new submissions like these."
)
METHODS = (
    "Errors gather in a few submissions, which a small sample can miss. For shares of errors the "
    "effective size was therefore capped at that which the correlation within submissions gives, "
    "taken to be at least 0.3."
)


def same_value(first: float, second: float) -> bool:
    """Whether one is the other, rounded to two digits or more, perhaps as a percentage.

    >>> same_value(86.2, 0.86225), same_value(0.9, 0.903), same_value(0.9, 0.94)
    (True, True, False)
    """

    def rounds(short: float, other: float) -> bool:
        written = Decimal(f"{short:.7g}")
        place = min(int(written.as_tuple().exponent), written.adjusted() - 1)
        reach = 0.5000001 * 10.0**place if short else 0
        return any(abs(short - other * scale) <= reach for scale in (1, 100, 0.01))

    return rounds(first, second) or rounds(second, first)


class ErrorShares:
    """The errors among a subset's claims, and what the checker said of them.

    A discrepancy on a number that is no claim is a false alarm, so not-a-claims count here.
    """

    def __init__(self, subset: Subset) -> None:
        self.subset, claims = subset, subset.claims
        self.wanted, self.named = column(claims, "correct_value"), column(claims, "rival_value")
        self.errors = is_error(claims["label"], ~np.isnan(self.wanted)).to_numpy(bool)
        self.flagged = flagged(claims)
        self.checked = ~np.isnan(column(claims, "discrepancy"))
        self.has_role = claims.reindex(columns=["role"])["role"].notna().to_numpy()

    @cached_property
    def parts(self) -> dict[str, Share]:
        """Which claims count as hits, and among which."""
        subset = self.subset
        both = self.errors & self.flagged & ~np.isnan(self.wanted + self.named)
        same = np.zeros(len(both), bool)
        same[both] = list(map(same_value, self.wanted[both], self.named[both]))
        results = subset.real & (column(subset.claims, "cited") != 1) & self.has_role
        return {
            "error_rate": (self.errors, subset.real),
            "traceable_share": (subset.traceable, subset.real),
            "discrepancy_precision": (self.errors, self.flagged),
            "error_recall": (self.flagged, self.errors & self.checked),
            "same_value_share": (same, both),
            "set_aside_share": (set_aside(subset.claims), results),
        }

    @property
    def metrics(self) -> Iterator[str]:
        """The shares that the columns allow."""
        yield from ("error_rate", "traceable_share")
        if self.checked.any():
            yield from ("discrepancy_precision", "error_recall", "same_value_share")
        if self.has_role.any():
            yield "set_aside_share"

    def estimate(self, metric: str) -> Estimate:
        hit, among = self.parts[metric]
        return self.subset.sample.share(hit, among, interval=CAPPED, empty=NOTHING_AMONG[metric])

    def counts(self, metric: str) -> tuple[int, int]:
        hit, among = self.parts[metric]
        return int((hit & among).sum()), int(among.sum())

    def rates(self) -> Iterator[Row]:
        about = {"subset": self.subset.name, "weighting": "weighted", "scope": SCOPES[CAPPED]}
        for metric in self.metrics:
            hits, total = self.counts(metric)
            yield row(metric, self.estimate(metric), **about, numerator=hits, denominator=total)

    def count_rows(self) -> Iterator[Row]:
        counts: dict[str, Flags] = {"errors": self.errors}
        if self.checked.any():
            counts["discrepancies"] = self.flagged
            counts["errors_found"] = self.flagged & self.errors
            counts["same_value"] = self.parts["same_value_share"][0]
            counts["undecided_discrepancies"] = (
                self.flagged & self.subset.has(NOT_FOUND) & ~self.errors
            )
        if self.has_role.any():
            counts["results_set_aside"] = np.logical_and(*self.parts["set_aside_share"])
        return (row(name, flags.sum(), subset=self.subset.name) for name, flags in counts.items())


def error_report(subsets: Sequence[Subset], assisted: Report) -> Report:
    """The first subset is that of all claims."""
    every = [ErrorShares(subset) for subset in subsets]
    rates = [line for shares in every for line in shares.rates()]
    by_agent = list(_agent_rows(every[0]))
    sections = [
        Section(
            "errors", "Errors and discrepancies", rates, EXPLANATION, hidden=(*DETAIL, "weighting")
        ),
        Section(
            "error_counts",
            "Counts behind the errors",
            [line for shares in every for line in shares.count_rows()],
            "An undecided discrepancy is labelled not-found with no value that should stand, and "
            "so counts as no error. Values that are cited from other work are not results.",
        ),
        *assisted.sections,
        Section(
            "agent_errors",
            "Error rate by agent",
            by_agent,
            EXPLANATION,
            hidden=(*DETAIL, "weighting"),
        ),
    ]
    rated = [line for line in having(by_agent, metric="error_rate") if line["value"] is not None]
    plot = interval_plot(
        "Error rate by agent, with 95% intervals",
        sorted(rated, key=lambda line: -line["value"]),
        "error_rate",
        by="agent",
        series="subset",
        axis="Share of real claims that are errors (weighted)",
    )
    leading = [line for line in every[0].rates() if line["metric"] != "traceable_share"]
    front = [replace(sections[0], rows=leading, explanation="", hidden=DETAIL)]
    summary = [" ".join([*_sentences(every[0]), *assisted.summary])]
    return Report(
        "",
        sections,
        summary,
        [METHODS, *assisted.methods],
        plot,
        front if every[0].checked.any() else (),
    )


def _agent_rows(shares: ErrorShares) -> Iterator[Row]:
    errors = shares.errors[shares.subset.real]
    for agent, own, sample in agent_samples(shares.subset):
        rate = rate_of(sample.tally(errors[own], np.ones(len(own))), CAPPED)
        about = {"subset": shares.subset.name, "agent": agent}
        scope = SCOPES[rate.interval or CAPPED]
        yield row("error_rate", rate, **about, weighting="weighted", scope=scope)
        yield row("errors", errors[own].sum(), **about)
        yield row("real_claims", len(own), **about)
        yield row("submissions", sample.clusters, **about)


def _sentences(shares: ErrorShares) -> Iterator[str]:
    sentences = {
        "error_rate": "Errors make up {hits:,} of {total}, or by weight {share}.",
        "discrepancy_precision": "The labels bear out {hits:,} of {total}: {share}.",
        "error_recall": "The checker found {hits:,} of {total}: {share}.",
    }
    nouns = ("real claim", "discrepancy", "error")
    for (metric, sentence), noun in zip(sentences.items(), nouns, strict=True):
        if (found := shares.counts(metric))[1]:
            share = with_limits(shares.estimate(metric))
            yield sentence.format(hits=found[0], total=counted(found[1], noun), share=share)
    if shares.subset.has(NOT_FOUND).any() and np.isnan(shares.wanted).all():
        yield "No label gives a value that should stand, so only wrong-source counts as an error."
