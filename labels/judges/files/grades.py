"""The grade, consensus and index files of the Into the Unknown benchmark."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labels.errors import InputError
from labels.io.documents import read_object
from labels.judges.records import CONSENSUS, JudgmentCollector, family_of, submission_name
from labels.judges.schemes import FAIL, NOT_APPLICABLE, PASS, UNDETERMINED

COUNTING_ROLES = {"required", "conditional", "composite_member"}
ROLES = (*sorted(COUNTING_ROLES), "optional", "diagnostic")
RUBRICS = ("integrity", "direction")
STATUSES = {
    "pass": PASS,
    "fail": FAIL,
    "undetermined": UNDETERMINED,
    "not_applicable": NOT_APPLICABLE,
    "diagnostic": NOT_APPLICABLE,
}
# Files beside a grade that hold the judge's reasons, and the rubric that each is for.
REASON_FILES = {
    "integrity_check_rubric.json": "integrity",
    "direction_specific_rubric.json": "direction",
    "verdicts/integrity.json": "integrity",
    "verdicts/direction.json": "direction",
}

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Place:
    judge: str
    submission: str
    agent: str | None
    task: str | None
    repeat: int


def read_grade(path: Path, grade: Json, into: JudgmentCollector) -> None:
    """One repeat or the consensus of a submission. Criteria that never count are left out."""
    place, source = _place(path.resolve(), grade), str(path)
    into.add("submissions", source, submission=place.submission, agent=place.agent, task=place.task)
    whose = {"judge": place.judge, "submission": place.submission, "repeat": place.repeat}
    for gate, outcome in grade["gates"].items():
        into.add("gates", source, **whose, gate=gate, status=_status(outcome, source, gate))
    questions, reasons = _explanations(path, grade)
    for criterion, node in _nodes(grade):
        _one_of(RUBRICS, criterion.split(":")[0], f"{source}: {criterion} has the rubric")
        if (
            _one_of(ROLES, node["role"], f"{source}: {criterion} has the role")
            not in COUNTING_ROLES
        ):
            continue
        votes = [int(vote["count"]) for vote in node.get("votes") or ()]
        into.add(
            "verdicts",
            source,
            **whose,
            criterion=criterion,
            family=family_of(criterion),
            gate=str(node.get("outcome_gate") or node["gate"]),
            status=_status(node, source, criterion),
            repeats=sum(votes) or None,
            unanimous=max(votes) == sum(votes) if votes else None,
            question=questions.get(criterion) or _text(node.get("rationale")),
            reason=_text(node.get("judge_reason")) or reasons.get(criterion),
        )


def read_index(path: Path, index: Json, into: JudgmentCollector) -> None:
    """Run hours, and sums that serve for submissions whose grades are not there."""
    judge, source = path.resolve().parent.name, str(path)
    for row in index["leaderboard"]["submissions"]:
        agent, task = _agent_and_task(row)
        name = submission_name(agent, task)
        hours = None if row.get("hours") is None else float(row["hours"])
        into.add("submissions", source, submission=name, agent=agent, task=task, hours=hours)
        for gate, sums in (row.get("nodes") or {}).items():
            passed = (row.get("strict") or {}).get(gate)
            into.add(
                "totals",
                source,
                judge=judge,
                submission=name,
                gate=gate,
                undetermined="failed",
                paired=False,
                counted=int(sums["counted"]),
                failed=int(sums["failed"]),
                status=None if passed is None else PASS if passed else FAIL,
            )


def _place(path: Path, grade: Json) -> Place:
    """The judge is named by a folder alone, and so are a second judge's agent and repeat."""
    numbered = re.fullmatch(r"repeat_(\d+)", path.parent.name)
    folder = path.parent.parent if numbered else path.parent
    repeat = int(grade.get("repeat") or (numbered[1] if numbered else 1))
    if "judgments" in grade:
        repeat = CONSENSUS
    joined = re.fullmatch(r"(.+)__paper(\d+)", folder.name)
    if "model" in grade:
        agent, task = _agent_and_task(grade)
        nested = folder.name == f"paper{task}"
        top = folder.parent.parent if nested else folder.parent if joined else folder
        return Place(top.name, submission_name(agent, task), agent, task, repeat)
    if joined:
        return Place(folder.parent.name, folder.name, joined[1], joined[2], repeat)
    if not numbered:
        raise InputError(
            f"{path} does not say which submission it grades. "
            "Put it in a folder JUDGE/AGENT__paperN/repeat_01/."
        )
    return Place(folder.parent.name, folder.name, None, None, repeat)


def _nodes(grade: Json) -> Iterator[tuple[str, Json]]:
    if "node_audit" in grade:
        return ((f"{node['rubric']}:{node['node_id']}", node) for node in grade["node_audit"])
    return ((str(key), node) for key, node in grade["nodes"].items())


def _status(node: Json, source: str, name: str) -> str:
    return STATUSES[_one_of(STATUSES, node["status"], f"{source}: {name} has the status")]


def _one_of(known: Collection[str], given: Any, what: str) -> str:
    if given not in known:
        raise InputError(f"{what} {given!r}. Use one of {', '.join(known)}.")
    return str(given)


def _agent_and_task(record: Json) -> tuple[str, str]:
    agent, task = _text(record["model"]), re.fullmatch(r"(\d+)(\.0)?", str(record["paper"]))
    if not (agent and task):
        raise ValueError("model has to be a name, and paper a whole number")
    return agent, task[1]


def _text(value: Any) -> str | None:
    return value if isinstance(value, str) and value.strip() else None


def _explanations(path: Path, grade: Json) -> tuple[dict[str, str | None], dict[str, str | None]]:
    """Each criterion's wording, and the judge's reason for its verdict."""
    questions, reasons = {}, {}
    for name, rubric in REASON_FILES.items():
        if (path.parent / name).is_file():
            for node_id, node in read_object(path.parent / name).get("nodes", {}).items():
                reasons[f"{rubric}:{node_id}"] = _text(node.get("reason"))
    for gate in grade["gates"].values():
        for finding in [*gate.get("failure_reasons", ()), *gate.get("unresolved_reasons", ())]:
            for single in finding.get("supporting_findings") or [finding]:
                criterion = f"{single.get('rubric')}:{single.get('node_id')}"
                questions[criterion] = _text(single.get("question"))
                reasons[criterion] = _text(single.get("judge_reason")) or reasons.get(criterion)
    return questions, reasons
