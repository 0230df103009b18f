"""The scoring results of TruthInsightBench."""

from pathlib import Path
from typing import Any

from labels.judges.records import UNNAMED_JUDGE, JudgmentCollector, submission_name
from labels.judges.rubrics.formula import TARGET_EACH, match_level

STAGES = {
    "truthinsightbench-scoring-result": "first",
    "truthinsightbench-final-scoring-result": "final",
}

Json = dict[str, Any]


def read_scoring_result(path: Path, result: Json, into: JudgmentCollector) -> None:
    """Item levels, duplicates, refutations and target matches: all that a score is made of."""
    judge, source = str(result.get("model") or UNNAMED_JUDGE), str(path)
    for scored in result["run_results"]:
        agent, task, run = str(scored["agent"]), str(scored["task_id"]), scored["run"]
        name = submission_name(agent, task)
        whose = {"judge": judge, "stage": STAGES[result["schema"]], "submission": name}
        stored = run.get("run_score_0_100")
        into.add("submissions", source, submission=name, agent=agent, task=task)
        into.add(
            "runs",
            source,
            **whose,
            target=TARGET_EACH * sum(map(card_level, run.get("target_matches") or ())),
            stored_score=None if stored is None else float(stored),
        )
        groups = {
            str(member): str(group[0])
            for group in run.get("duplicate_groups") or ()
            for member in group
        }
        for finding in scored["findings"]:
            about = {
                "finding": str(finding["discovery_id"]),
                "duplicates": groups.get(str(finding["discovery_id"])),
                "refutations": _refutations(finding),
                "detail": finding.get("claim_text"),
            }
            for action in finding["actions"]:
                answer = {"level": float(action["level"]), "reason": action.get("reason_zh")}
                criterion = str(action["action_id"])
                into.add("levels", source, **whose, **about, **answer, criterion=criterion)


def card_level(match: Json) -> float:
    """How well a finding recovers one of the task's reference findings.

    >>> near = {"object_match": True, "direction_match": True}
    >>> card_level({"discovery_id": "finding_1", "dimensions": near})
    0.5
    >>> card_level({"discovery_id": None, "dimensions": near})
    0.0
    """
    if match.get("discovery_id") is None:
        return 0.0
    names = ("object", "scope", "direction", "core_quantity")
    return match_level(*(bool(match["dimensions"].get(f"{name}_match")) for name in names))


def _refutations(finding: Json) -> tuple[str, ...]:
    audit = finding.get("deterministic_false_claim_audit") or {}
    if audit.get("status") != "verified_direct_refutation":
        return ()
    return tuple(map(str, audit.get("contradiction_fingerprints") or [finding["discovery_id"]]))
