"""A judge's answers as the tables that `judges score`, `judges compare` and `import` read."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median_low
from typing import Any

from annotator.runs.grading.judge_calls import JudgeAnswer, JudgeCall
from annotator.runs.grading.plans import NONE, PRIOR_ART, GradingPlan
from labels.judges import TARGET_EACH, UNDETERMINED, match_level

Row = dict[str, Any]
Answers = Mapping[JudgeCall, Mapping[str, JudgeAnswer]]

# Never "first" or "final", which are the benchmark's own stages.
STAGE = "unofficial first"


def provenance(plan: GradingPlan, judge: str, model: str) -> dict[str, str]:
    """The cells that say who graded what."""
    cells = {"judge": judge, "judge_model": model, "submission": plan.subject.name}
    if run := plan.subject.run:
        cells |= {"agent": run.agent, "task": run.task, "output_sha256": run.tree_hash}
    return cells


def grade_rows(plan: GradingPlan, answers: Answers, whose: Mapping[str, str]) -> list[Row]:
    rows = _level_rows(plan, answers) if plan.rubric.levels else _verdict_rows(plan, answers)
    return [{**whose, **row, "judged": "model-labelled"} for row in rows]


def left_out(plan: GradingPlan) -> list[str]:
    """The terms of the benchmark's score that this one lacks."""
    if plan.own_rubric:
        return []
    terms = [] if plan.references else ["the target, for want of reference findings"]
    if not plan.references or len(plan.precedents) < len(plan.references):
        terms.append("the item on earlier literature, for want of a frozen search")
    return [*terms, "the penalty, as nothing is recomputed"]


def _verdict_rows(plan: GradingPlan, answers: Answers) -> Iterator[Row]:
    for _, call in plan.items:
        for name, given in answers[call].items():
            yield {
                "criterion": name,
                "family": plan.rubric.items.at[name, "dimension"],
                "question": call.questions[name],
                "repeat": call.repeat,
                "status": UNDETERMINED if given.unsupported else given.answer,
                **_grounds(given),
            }


def _level_rows(plan: GradingPlan, answers: Answers) -> Iterator[Row]:
    repeats: dict[str, dict[str, list[tuple[float, Row]]]] = defaultdict(lambda: defaultdict(list))
    for part, call in plan.items:
        for name, given in answers[call].items():
            level = plan.rubric.levels[0] if given.unsupported else float(given.answer)
            repeats[part.name][name].append((level, _grounds(given)))
    matches = {name: answers[call]["match"] for name, call in plan.matches.items()}
    about = {} if plan.own_rubric else {"stage": STAGE, "left_out": "; ".join(left_out(plan))}
    target = sum(TARGET_EACH * _recovered(given) for given in matches.values())
    groups = _groups(plan, answers)
    for part in plan.subject.parts:
        if plan.precedents:
            repeats[part.name][PRIOR_ART].append(_prior_art(part.name, plan, answers))
        for name, given_levels in repeats[part.name].items():
            levels = [level for level, _ in given_levels]
            level = median_low(levels)
            yield {
                **about,
                "finding": part.name,
                "criterion": name,
                "level": level,
                "repeat_levels": "|".join(f"{level:g}" for level in levels),
                **given_levels[levels.index(level)][1],
                "duplicate_group": groups.get(part.name),
                "target": target if matches else None,
                "text": part.text,
            }


def _grounds(given: JudgeAnswer) -> Row:
    return {
        "reason": given.reason,
        "citations": "\n".join(f"{cited.file}: {cited.quote}" for cited in given.citations),
        "unsupported": given.unsupported,
    }


def _recovered(match: JudgeAnswer) -> float:
    if match.answer == NONE or match.unsupported:
        return 0.0
    return match_level(**match.flags)


def _prior_art(finding: str, plan: GradingPlan, answers: Answers) -> tuple[float, Row]:
    """As in the benchmark's first stage: the level of a match that has no precedent."""
    best = 0.0, {"reason": "It matches no reference finding that was new.", "unsupported": False}
    for name, call in plan.precedents.items():
        match = answers[plan.matches[name]]["match"]
        is_new = answers[call]["precedent"].answer == "no"
        if is_new and match.answer == finding and _recovered(match) > best[0]:
            reason = "It matches a reference finding that the frozen literature does not have."
            best = _recovered(match), _grounds(match) | {"reason": reason}
    return best


def _groups(plan: GradingPlan, answers: Answers) -> dict[str, str]:
    """Each duplicate and its original, under the name of the group's first finding."""
    groups: dict[str, str] = {}
    names = [part.name for part in plan.subject.parts]
    for name, given in answers[plan.duplicates].items() if plan.duplicates else ():
        if given.answer in names[: names.index(name)]:
            groups[name] = groups.setdefault(given.answer, given.answer)
    return groups
