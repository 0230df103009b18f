"""How often the judge statistics find a planted effect, and how often they find one in nothing.

Run it with `python -m benchmarks.judges [STUDIES]`.
"""

import sys

import numpy as np
import pandas as pd
from scipy.special import expit

from labels.judges.calibration.draw import KEY, draw_criteria, population
from labels.judges.calibration.report import calibrate_judges
from labels.judges.comparison.interaction import judge_by_group_effect
from labels.judges.schemes import INTEGRITY, rubric_scheme
from labels.stats.significance import kruskal_wallis, wilcoxon

VENDORS = ("north", "south", "west")
RUBRIC = rubric_scheme([0, 0.5, 1])
EFFECTS = {"none": {}, "lenient": {"leniency": 0.7}, "favours a vendor": {"favour": 1.5}}
ERRORS = {"alike": {"one": 0.3, "two": 0.3}, "two errs more": {"one": 0.1, "two": 0.4}}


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


def lenient_judges(seed, errors, scheme=INTEGRITY):
    """30 submissions of 20 criteria. Each judge gives the best label wrongly at its own rate."""
    chance = np.random.default_rng(seed)
    labels, best = (scheme.labels, "1") if scheme is RUBRIC else (scheme.labels[:2], "pass")
    truth = pd.DataFrame([(f"s{n}", f"c{k}") for n in range(30) for k in range(20)], columns=KEY)
    truth = truth.assign(family="f", finding="", points=5.0, label=chance.choice(labels, 600))
    verdicts = pd.concat(
        truth.assign(judge=judge, label=truth["label"].mask(chance.random(600) < rate, best))
        for judge, rate in errors.items()
    )
    return truth, verdicts


def calibrated(truth, verdicts, size, scheme=INTEGRITY, disputed=False, seed=0):
    criteria = population(verdicts, list(verdicts["judge"].unique()), disputed=disputed)
    drawn = draw_criteria(criteria, size, seed)
    people = drawn[[*KEY, "weight"]].merge(truth, on=KEY)
    return calibrate_judges(criteria, verdicts, people, scheme), people


def comparison(seed, effects):
    """Whether each test rejects at 0.05, on 30 submissions. None where it has no p value."""
    table = two_judges(seed, tasks=5, **effects)
    failed = table.assign(failed=table["status"].eq("fail")).pivot_table(
        "failed", ["agent", "task", "vendor"], "judge", "sum"
    )
    names = {"first": "failed", "second": "failed_other", "vendor": "group"}
    pairs = failed.reset_index().rename(columns=names).assign(counted=16)
    differences = (pairs["failed_other"] - pairs["failed"]) / 16
    p_values = {
        "Wilcoxon": wilcoxon(differences)[1].value,
        "Kruskal-Wallis": kruskal_wallis(differences, pairs["group"])[1].value,
        "GEE": judge_by_group_effect(pairs)[-1]["value"],
    }
    return {name: None if p is None else float(p < 0.05) for name, p in p_values.items()}


def calibration(seed, errors):
    """On 100 of 600 criteria: whether a judge is called closer, and the corrected rate holds."""
    truth, verdicts = lenient_judges(seed, errors)
    rows = {row["metric"]: row for row in calibrated(truth, verdicts, 100, seed=seed)[0].rows()}
    corrected, true_rate = rows["corrected_pass_rate"], truth["label"].eq("pass").mean()
    return {
        "one is called closer": rows["accuracy_difference"]["low"] > 0,
        "interval holds": corrected["low"] <= true_rate <= corrected["high"],
        "width": corrected["high"] - corrected["low"],
        "mean error": corrected["value"] - true_rate,
    }


def task_scores(seed, errors):
    """The same for the mean task score of 10 runs, with 3 findings of 20 items each."""
    truth, verdicts = lenient_judges(seed, errors, RUBRIC)
    truth, verdicts = (
        table.assign(
            submission=table["submission"].str[-1],
            finding=table["submission"],
            criterion=table["submission"] + table["criterion"],
        )
        for table in (truth, verdicts)
    )
    corrected, true = (
        {row["metric"]: row for row in calibrated(truth, said, 100, RUBRIC, seed=seed)[0].rows()}
        for said in (verdicts, truth.assign(judge="people"))
    )
    corrected, true = corrected["corrected_task_score"], true["task_score"]["value"]
    return {
        "interval holds": corrected["low"] <= true <= corrected["high"],
        "width": corrected["high"] - corrected["low"],
        "mean error": corrected["value"] - true,
    }


def main(studies):
    for study, cases in ((comparison, EFFECTS), (calibration, ERRORS), (task_scores, ERRORS)):
        means = {
            name: pd.DataFrame(study(seed, case) for seed in range(studies)).astype(float).mean()
            for name, case in cases.items()
        }
        print(pd.DataFrame(means).T.round(3), end="\n\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
