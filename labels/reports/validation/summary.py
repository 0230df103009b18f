"""The report on a validation: its first page, its tables and plots, and the errors."""

from dataclasses import replace

from labels.reports.agreement.plots import confusion_plot
from labels.reports.methods import describe_intervals
from labels.reports.plots import interval_plot
from labels.reports.rows import Plot, Report, Section, having, merge_reports
from labels.reports.validation.accuracy import DETAIL, RATES, Outcomes
from labels.reports.validation.assisted import assisted_report
from labels.reports.validation.errors import ErrorShares, error_report
from labels.reports.validation.labelled_claims import Validation
from labels.reports.validation.plots import precision_recall_plot
from labels.reports.validation.subsets import ALL, place_of, shared_with_tuning
from labels.reports.validation.tables import validation_sections
from labels.stats.shares.intervals import DEFAULT


def validation_report(validation: Validation, asked: Outcomes | None, target: float) -> Report:
    """The first page is on the point and the claims that were `asked` about."""
    warning = shared_with_tuning(validation.claims)
    sections = validation_sections(validation)
    of_labels = [
        *having(sections[0].rows, subset=ALL),
        *having(sections[1].rows, subset=ALL, weighting="weighted"),
    ]
    front = [
        Section(
            "labels",
            "Reference labels",
            of_labels,
            "Shares are weighted.",
            across=("label",),
            hidden=("subset", "scope", "weighting"),
        )
    ]
    shown = []
    if asked:
        front.append(
            Section(
                "operating_points",
                "The operating point",
                asked.rates(RATES, DEFAULT),
                hidden=DETAIL,
            )
        )
        shown.append(_methods_plot(validation, asked, target))
    own = Report(
        sections=sections,
        summary=[warning] if warning else [],
        methods=[describe_intervals()],
        plots=[
            *shown,
            *_agent_plots(validation),
            *map(confusion_plot, validation.model_pairs),
        ],
        front=front,
    )
    assisted = Report()
    if validation.primary and validation.unlabelled is not None:
        assisted = assisted_report(
            ErrorShares(validation.whole), validation.unlabelled, validation.primary
        )
    errors = error_report(validation.subsets, assisted)
    return replace(merge_reports("", [own, errors]), summary=[*errors.summary, *own.summary])


def _methods_plot(validation: Validation, asked: Outcomes, target: float) -> Plot:
    others = validation.each([asked.subset], [m for m in validation.methods if m is not asked.rule])
    methods = [
        (found.rule.name, found.estimate("precision"), found.estimate("recall"))
        for found in (asked, *others)
    ]
    return precision_recall_plot(methods, place_of(asked.subset.name), target)


def _agent_plots(validation: Validation) -> list[Plot]:
    return interval_plot(
        "Traceability by agent, with 95% intervals for these submissions",
        sorted(
            having(validation.by_agent, metric="traceable_share"), key=lambda line: line["value"]
        ),
        "traceable_share",
        by="agent",
        series="subset",
        axis="Share of real claims that are traceable (weighted)",
    )
