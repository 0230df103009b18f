"""Made-up judges' files, and simulated judges whose faults are known."""

import numpy as np
import pandas as pd
from scipy.special import expit

from annotator.resources import resource_folder

EXAMPLES = resource_folder("examples")
VENDORS = ("north", "south", "west")


def one(rows, metric, **about):
    """The only row of that metric that is about these things."""
    rows = rows.rows() if hasattr(rows, "rows") else rows
    found = [r for r in rows if r["metric"] == metric and all(r.get(k) == about[k] for k in about)]
    assert len(found) == 1, found
    return found[0]


def value(rows, metric, **about):
    return one(rows, metric, **about)["value"]


def two_judges(seed, *, leniency=0.0, favour=0.0, hours_effect=0.0, tasks=10, criteria=16):
    """Six agents of three vendors. Effects are in the log odds of failing a criterion.

    The second judge is more lenient by `leniency`, and by `favour` more for the vendor north.
    """
    chance, rows = np.random.default_rng(seed), []
    for agent in range(6):
        vendor = VENDORS[agent % 3]
        for task in range(tasks):
            log_hours = chance.normal(agent / 3)
            odds = agent / 2 - 1.5 + chance.normal(0, 0.3) + hours_effect * log_hours
            about = (f"agent-{agent}", vendor, f"task-{task}", np.exp(log_hours))
            for judge, shift in (("first", 0), ("second", leniency + favour * (vendor == "north"))):
                for number, fails in enumerate(chance.random(criteria) < expit(odds - shift)):
                    rows.append(
                        (*about, judge, f"f{number % 2}.c{number}", "fail" if fails else "pass")
                    )
    columns = ["agent", "vendor", "task", "hours", "judge", "criterion", "status"]
    return pd.DataFrame(rows, columns=columns)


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
