"""Made-up judges' files, and a way to pick a row from a report."""

import pandas as pd

from annotator.resources import resource_folder

EXAMPLES = resource_folder("examples")


def one(rows, metric, **about):
    """The only row of that metric that is about these things."""
    rows = rows.rows() if hasattr(rows, "rows") else rows
    found = [r for r in rows if r["metric"] == metric and all(r.get(k) == about[k] for k in about)]
    assert len(found) == 1, found
    return found[0]


def value(rows, metric, **about):
    return one(rows, metric, **about)["value"]


def verdict_table(**judges):
    """Each judge's statuses as letters, a word to a submission: first="PF PU"."""
    statuses = {"P": "pass", "F": "fail", "U": "undetermined", "N": "not applicable"}
    return pd.DataFrame(
        {"judge": judge, "submission": f"s{n}", "criterion": f"c{k}", "status": statuses[letter]}
        for judge, words in judges.items()
        for n, word in enumerate(words.split())
        for k, letter in enumerate(word)
    )


def node(status, gate="G1", role="required", **more):
    return {"status": status, "gate": gate, "assigned_gate": "G1", "role": role, **more}


def grade(nodes, outcome="fail", findings=(), **fields):
    gates = {"G1": {"status": outcome, "failure_reasons": list(findings), "unresolved_reasons": []}}
    return {"model": "agent-a", "paper": 1, "gates": gates, "nodes": nodes, **fields}


def finding(name, levels, **more):
    actions = [{"action_id": item, "level": level} for item, level in levels.items()]
    return {"discovery_id": name, "claim_text": f"What {name} says.", "actions": actions, **more}


def scoring_result(findings, run=None, stage="final-", judge="judge-x"):
    scored = {"task_id": "Demo_01", "agent": "agent-a", "findings": findings, "run": run or {}}
    schema = f"truthinsightbench-{stage}scoring-result"
    return {"schema": schema, "model": judge, "run_results": [scored]}
