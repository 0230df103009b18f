"""What a study did, in words: its caveats and its methods paragraph."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from annotator.study.reports.frames import RoundLabels
from labels.plurals import counted
from labels.reports import percent
from labels.stats import ADJUDICATED, DISCREPANCY, SET_ASIDE, describe_reference

NAMED_STRATA = 6
RARE_STRATA = {DISCREPANCY: "discrepancies", SET_ASIDE: "numbers set aside as no results"}
SPLITS = {
    "submission": "Submissions were divided at random into a tune and a test half.",
    "alternate": "Items were put alternately into a tune and a test half.",
}


def reference_notices(rounds: Sequence[RoundLabels]) -> Iterator[str]:
    for rule in dict.fromkeys(map(_reference, rounds)):
        using = [each for each in rounds if _reference(each) == rule]
        where = "" if len(using) == len(rounds) else f" of {_names(using)}"
        yield f"The reference for each item{where} is {rule}. {_open_cases(using)}"


def _open_cases(rounds: Sequence[RoundLabels]) -> str:
    cases = [case for each in rounds for case in each.open_cases]
    disputed = sum(each.open_disagreements for each in rounds)
    text = f"{counted(disputed, 'disagreement')} {'is' if disputed == 1 else 'are'} open"
    if reopened := sum(bool(case.ruling) for case in cases):
        text += f", with {reopened:,} reopened since a ruling, which stands until the next"
    if others := len(cases) - disputed:
        text += f"; adjudicators also have {counted(others, 'other case')} to see"
    return f"{text}."


def round_notices(labels: RoundLabels) -> Iterator[str]:
    name, items, kept = labels.round.name, len(labels.items), len(labels.sample)
    if kept < items:
        state = "is unfinished" if labels.unlabelled else "has items with no reference label"
        weights = (
            "weights stay as imported" if labels.round.imported else "it is reweighted to them"
        )
        yield (
            f"Round {name} {state}: {kept:,} of its {counted(items, 'item')} count, and {weights}. "
            f"Deferred: {counted(labels.facts['deferred'], 'item')}."
        )
    if kept and len(labels.uncovered):
        strata = [f"{s} {t}".strip() for s, t, _ in labels.uncovered.itertuples(index=False)]
        more = len(strata) - NAMED_STRATA
        yield (
            f"Not covered in round {name}, for want of any label: "
            f"{'; '.join(strata[:NAMED_STRATA])}{f'; and {more:,} more' if more > 0 else ''}. "
            "No estimate speaks for them."
        )
    if seen := labels.facts["not_blind"]:
        yield (
            f"In round {name}, {counted(seen, 'label')} came from someone who could already see "
            "verdicts or other people's labels."
        )


def overlap_notices(rounds: Sequence[RoundLabels]) -> Iterator[str]:
    for first, second in combinations(rounds, 2):
        if shared := set(first.sample["submission"]) & set(second.sample["submission"]):
            yield (
                f"Rounds {first.round.name} and {second.round.name} share "
                f"{counted(len(shared), 'submission')}; figures that pool them count such a "
                "submission's claims in both."
            )


def describe_round(
    labels: RoundLabels, models: Sequence[tuple[str, str | None, str | None]]
) -> str:
    parts = [*_draw(labels), *_labelling(labels)]
    for rater, model, prompt in models:
        role = "were" if rater == labels.reference else "never entered"
        details = ", ".join(filter(None, (model, prompt and f"prompt version {prompt}")))
        parts.append(
            f"The model rater {rater}{f' ({details})' if details else ''} also labelled; its "
            f"labels {role} the reference."
        )
    if failures := labels.facts["model_failures"]:
        parts.append(f"A model's call gave no usable label on {counted(failures, 'item')}.")
    closed = labels.round.closed_at
    parts.append(f"The round closed on {closed:%Y-%m-%d}." if closed else "The round is open.")
    if closed and (looks := labels.facts["looks"]):
        parts.append(f"Before that, its results were looked at {counted(looks, 'time')}.")
    return " ".join(parts)


def _draw(labels: RoundLabels) -> Iterator[str]:
    round_, design, items = labels.round, labels.round.design, labels.items
    size = (
        f"{counted(len(items), 'claim' if round_.subject == 'claim' else 'item')} from "
        f"{counted(items['submission'].nunique(), 'submission')}"
    )
    if round_.imported:
        yield f"Round {round_.name} was imported: {size}, with weights as given."
        return
    yield f"Round {round_.name} drew {size} on {round_.created_at:%Y-%m-%d} (seed {round_.seed})."
    if "per_submission" in design and "tau" in design:
        yield (
            f"Each submission's claims formed two strata, certified by {design['scorer']} at "
            f"τ {design['tau']:g} and ρ {design['rho']:g} or not. The quota was "
            f"{design['per_submission']:,} claims a submission, about "
            f"{percent(design['certified_share'])} of them certified, drawn at random without "
            "replacement and with at least one from each stratum that had claims."
        )
    if rare := [words for name, words in RARE_STRATA.items() if name in set(items["stratum"])]:
        yield f"Before that, {' and '.join(rare)} were taken out into strata of their own."
    if added := design.get("top_ups"):
        yield (
            f"Of its claims, {sum(added):,} were drawn later, in {counted(len(added), 'top-up')}, "
            "at random from those that were left."
        )
    yield "Each label was weighted by its stratum's size over the number of its labels."
    if split := SPLITS.get(design.get("split") or ""):
        yield split
    targets = {
        "its point": round_.precision_target,
        "discrepancies": design.get("discrepancy_target"),
    }
    stated = [f"{target:g} for {what}" for what, target in targets.items() if target]
    if round_.kind == "confirmation" and stated:
        yield (
            "As a confirmation round, it took only submissions that no earlier round had used, and "
            "stated beforehand its point, its reference labels and a precision target of "
            f"{' and '.join(stated)}."
        )


def _labelling(labels: RoundLabels) -> Iterator[str]:
    facts, people = labels.facts, labels.ratings["rater"].nunique()
    if not facts["labels"]:
        yield "No person has labelled it yet."
        return
    blind = ""
    if not labels.round.imported:
        blind = ", without seeing verdicts, scores, strata or each other's labels"
        blind += f" (except for {facts['not_blind']:,} of them)" if facts["not_blind"] else ""
    yield f"{counted(people, 'rater')} gave {counted(facts['labels'], 'label')}{blind}."
    yield (
        f"There were {counted(facts['revised'], 'revised label')} and "
        f"{counted(len(labels.rulings), 'ruling')}, with "
        f"{counted(labels.open_disagreements, 'disagreement')} left open."
    )
    left_out = [
        counted(number, what)
        for number, what in (
            (labels.round.practice, "practice item"),
            (facts["repeats"], "hidden repeat"),
        )
        if number
    ]
    if left_out:
        yield f"The estimates leave out {' and '.join(left_out)}."
    yield f"The reference was {_reference(labels)}."


def _reference(labels: RoundLabels) -> str:
    if labels.by_model:
        return f"the label that the model {labels.reference} gave, and so is model-labelled"
    people = labels.ratings["rater"].unique()
    alone = labels.reference == ADJUDICATED and len(people) == 1 and labels.rulings.empty
    return describe_reference(people[0] if alone else labels.reference)


def _names(rounds: Sequence[RoundLabels]) -> str:
    return ("round " if len(rounds) == 1 else "rounds ") + ", ".join(r.round.name for r in rounds)
