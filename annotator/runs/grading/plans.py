"""The calls that it takes to grade one subject."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from annotator.runs.grading.exhibits import Exhibits
from annotator.runs.grading.judge_calls import JudgeCall
from annotator.runs.grading.references import ReferenceFinding
from annotator.runs.grading.subjects import GradedPart, Subject
from labels.judges import FAIL, PASS, UNDETERMINED, WHOLE, Rubric, level_label

# In TruthInsightBench's rubric this item follows from the reference findings, and is not asked.
PRIOR_ART = "independent_origin.frozen_search_prior_art"
CHECKED_DIMENSION = "auditability"
ITEMS_A_CALL = 10
NONE = "none"
MATCHES = ("same_object", "same_scope", "same_direction", "same_core_quantity")
CHECKER = (
    " `checker` is a program's comparison of each number with the result files. Take it as "
    "evidence on whether numbers can be traced and worked out again: a discrepancy means that the "
    "files give another value, while not certified does not mean false."
)


@dataclass(frozen=True, slots=True)
class GradingPlan:
    subject: Subject
    rubric: Rubric
    own_rubric: bool
    references: Sequence[ReferenceFinding]
    items: Sequence[tuple[GradedPart, JudgeCall]]
    duplicates: JudgeCall | None
    # Both by the name of the reference finding.
    matches: dict[str, JudgeCall]
    precedents: dict[str, JudgeCall]

    def calls(self) -> list[JudgeCall]:
        others = [self.duplicates, *self.matches.values(), *self.precedents.values()]
        return [*(call for _, call in self.items), *filter(None, others)]


def plan_grading(
    subject: Subject,
    rubric: Rubric,
    own_rubric: bool,
    references: Sequence[ReferenceFinding] = (),
    repeats: int = 1,
) -> GradingPlan:
    items = [
        (part, replace(call, repeat=repeat))
        for part in subject.parts
        for call in _item_calls(subject, part, rubric, own_rubric)
        for repeat in range(1, repeats + 1)
    ]
    findings = Exhibits({part.name: part.text for part in subject.parts})
    return GradingPlan(
        subject,
        rubric,
        own_rubric,
        references,
        items,
        _duplicates(findings) if len(subject.parts) > 1 else None,
        {reference.name: _match(reference, findings) for reference in references},
        {r.name: _precedent(r, r.literature) for r in references if r.literature is not None},
    )


def _item_calls(subject: Subject, part: GradedPart, rubric: Rubric, own: bool) -> list[JudgeCall]:
    what = "the submission" if part.name == WHOLE else "`finding`"
    if rubric.levels:
        answers = [level_label(level) for level in rubric.levels]
        earning = answers[1:]
        task = (
            f"Grade {what} on each question, from {answers[0]} (not met, or not shown) "
            f"to {answers[-1]} (fully met). A test that is only proposed was not done."
        )
    else:
        answers, earning = [PASS, FAIL, UNDETERMINED], [PASS]
        task = (
            f"Say whether {what} meets each criterion; undetermined if the files do not settle it."
        )
    material = {
        name: text for name, text in (("task", subject.brief), ("finding", part.text)) if text
    }
    asked = rubric.items if own else rubric.items.drop(index=PRIOR_ART)
    calls = []
    for dimension, items in asked.groupby("dimension", sort=False):
        checked = own or dimension == CHECKED_DIMENSION
        for start in range(0, len(items), ITEMS_A_CALL):
            calls.append(
                JudgeCall(
                    f"{part.name}, {dimension!s}",
                    task + CHECKER * checked,
                    {str(n): q for n, q in items["question"][start : start + ITEMS_A_CALL].items()},
                    answers,
                    earning,
                    part.exhibits,
                    material | ({"checker": part.numbers} if checked else {}),
                )
            )
    return calls


def _duplicates(findings: Exhibits) -> JudgeCall:
    names = list(findings.texts)
    return JudgeCall(
        "duplicates",
        "`files` holds the findings of one report. Two are duplicates if they say the same about "
        "the same thing, in other words or with other numbers.",
        dict.fromkeys(names[1:], "Of which earlier finding is this one a duplicate?"),
        [NONE, *names[:-1]],
        (),
        findings,
    )


def _match(reference: ReferenceFinding, findings: Exhibits) -> JudgeCall:
    return JudgeCall(
        f"reference finding {reference.name}",
        "`files` holds the findings of one report, and `reference` a finding of the source study. "
        "Say too whether the closest finding has the same object, scope, direction and core "
        "quantity; a quantity is the same if it is within the reference's tolerance.",
        {"match": "Which finding comes closest to the reference?"},
        [NONE, *findings.texts],
        list(findings.texts),
        findings,
        {"reference": reference.card},
        MATCHES,
    )


def _precedent(reference: ReferenceFinding, literature: Exhibits) -> JudgeCall:
    return JudgeCall(
        f"literature before {reference.name}",
        "`files` holds titles and abstracts from before a study, and `reference` a finding of it.",
        {"precedent": "Does one of these papers already report that finding?"},
        ["no", "yes"],
        ["yes"],
        literature,
        {"reference": reference.card},
    )
