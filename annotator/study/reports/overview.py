"""How far each round has come, and what its labels leave uncovered."""

from collections.abc import Iterator, Sequence

from sqlalchemy.orm import Session

from annotator.study.lookups import scheme_of
from annotator.study.reports import methods_text
from annotator.study.reports.frames import RoundLabels, describe_models
from labels.reports import (
    Report,
    Row,
    Section,
    row,
)


def overview(
    session: Session, loaded: Sequence[RoundLabels], rounds: Sequence[RoundLabels]
) -> Report:
    begun = [each for each in rounds if each.begun]
    summary = list(methods_text.reference_notices(begun))
    summary += [notice for each in rounds for notice in methods_text.round_notices(each)]
    if not begun:
        step = "Label a round's items" if rounds else "Draw a round and label its items"
        summary.insert(0, f"No round has labels that count yet. {step}.")
        if models := sorted({name for each in rounds for name in each.model_labels["rater"]}):
            summary.insert(
                1,
                f"A model's labels count only if it is the --reference: {', '.join(models)}.",
            )
    triage = [each for each in loaded if each not in rounds]
    summary += [
        f"Round {each.round.name} is a triage round. It is no probability sample, so its labels "
        "are only counted, and enter no estimate."
        for each in triage
    ]
    uncovered = [
        row("uncovered", round(size), round=each.round.name, submission=name, stratum=stratum)
        for each in begun
        for name, stratum, size in each.uncovered.itertuples(index=False)
    ]
    counts = [
        row("count", (each.labelled["label"] == label).sum(), round=each.round.name, label=label)
        for each in loaded
        if each in triage or not each.of_claims
        for label in scheme_of(each.round).labels
    ]
    sections = [
        Section("rounds", "Rounds", [line for each in loaded for line in _progress(each)]),
        Section("uncovered", "Strata with no label", uncovered, "How many items each stands for."),
        Section(
            "other_labels",
            "Reference labels in triage and criterion rounds",
            counts,
            across=("label",),
            hidden=("metric",),
        ),
    ]
    done = [
        methods_text.describe_round(each, describe_models(session, each.round)) for each in rounds
    ]
    return Report(sections=sections, summary=summary, methods=done)


def _progress(labels: RoundLabels) -> Iterator[Row]:
    round_ = labels.round
    about = {"round": round_.name, "kind": round_.kind, "reference": labels.reference}
    about["state"] = "closed" if round_.closed_at else "open"
    yield row("items", len(labels.items), **about)
    yield row("unlabelled", labels.unlabelled, **about)
    yield row("deferred", labels.facts["deferred"], **about)
    yield row("labels", labels.facts["labels"], **about)
    yield row("rulings", len(labels.rulings), **about)
    yield row("open_disagreements", labels.open_disagreements, **about)
    yield row("open_cases", len(labels.open_cases), **about)
