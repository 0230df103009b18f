import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.weightstats import ttost_paired

from labels.errors import InputError
from labels.judges.files.readers import read_judgments
from labels.judges.rubrics.formula import ScoredFinding, Terms, task_terms
from labels.judges.rubrics.report import score_report
from labels.judges.rubrics.rubric import read_rubric
from tests.support.commands import refusal, rows_of
from tests.support.folders import write_folder
from tests.support.simulated_judges import finding, one, scoring_result, value

ITEMS = list(read_rubric().items.index)
MET = dict.fromkeys([*ITEMS[:9], ITEMS[10], ITEMS[22]], 1) | {ITEMS[15]: 0.5, ITEMS[24]: 0.5}
LEVELS = dict.fromkeys(ITEMS, 0) | MET


def scored(tmp_path, *results):
    files = {f"{n}/scoring_result.json": result for n, result in enumerate(results)}
    return score_report(read_judgments(write_folder(tmp_path, files)))


def test_one_finding_with_half_a_card(tmp_path):
    near = {"object_match": True, "direction_match": True}
    cards = [{"discovery_id": name, "dimensions": near} for name in ("finding_1", None)]
    run = {"target_matches": cards, "run_score_0_100": 41}
    report = scored(tmp_path, scoring_result([finding("finding_1", LEVELS)], run))
    assert value(report, "claim_quality", table="findings") == 57.5
    assert value(report, "dimension_score", table="findings", dimension="robustness") == 6
    assert (value(report, "task_score"), one(report, "task_score")["note"]) == (41, None)


def test_duplicates_refutations_and_a_stored_score_that_differs(tmp_path):
    refuted = {"deterministic_false_claim_audit": {"status": "verified_direct_refutation"}}
    findings = [
        finding("a", LEVELS),
        finding("b", LEVELS, **refuted),
        finding("c", LEVELS, **refuted),
    ]
    run = {"duplicate_groups": [["b", "a"]], "run_score_0_100": 99}
    report = scored(tmp_path, scoring_result(findings, run))
    assert [value(report, term) for term in ("yield_bonus", "penalty", "task_score")] == [6, 5, 47]
    assert one(report, "task_score")["note"] == "The file itself states 99."


def test_stages_are_never_mixed_and_a_run_may_have_no_finding(tmp_path):
    first = scoring_result([finding("a", LEVELS)], stage="")
    report = scored(tmp_path, first, scoring_result([]))
    assert [value(report, "mean_score", stage=stage) for stage in ("first", "final")] == [38.5, 0]


def test_limits_of_the_formula():
    terms = task_terms([ScoredFinding(40, str(n), (f"mark-{n}",)) for n in range(5)], target=0)
    assert (terms.yield_bonus, terms.penalty) == (10, 10)
    assert task_terms(
        [ScoredFinding(50, "a", ("x",)), ScoredFinding(39.5, "b", ("x",))], 0
    ) == Terms(50, 39.5, 4, 0, 5)
    assert Terms(0, 0, 0, 0, 10).score == 0


def test_scores_from_published_terms():
    terms = {"agent": "a", "task": "t", "S1": 70, "S2": 40, "yield": 6, "target": 7.5, "penalty": 5}
    assert value(score_report(read_judgments(pd.DataFrame([terms]))), "task_score") == 58.5


def test_a_planted_gap_differs_and_equal_systems_are_equivalent():
    chance = np.random.default_rng(0)
    tasks = chance.normal(60, 10, 40)
    scores = {
        name: tasks + gap + chance.normal(0, 3, 40) for name, gap in (("a", 8), ("b", 0), ("c", 0))
    }
    table = (
        pd.DataFrame(scores)
        .rename_axis("task")
        .reset_index()
        .melt("task", var_name="agent", value_name="score")
    )
    table.loc[len(table)] = [99, "a", 0]
    report = score_report(read_judgments(table))
    assert "left out of the means: 1 of them" in " ".join(report.summary)
    mean = one(report, "mean_score", agent="a")
    assert (mean["low"], mean["high"]) == pytest.approx(
        stats.ttest_1samp(scores["a"], 0).confidence_interval()
    )
    pairs = [row for row in report.rows() if row["metric"] == "wilcoxon_p"]
    running = 0
    for place, pair in enumerate(sorted(pairs, key=lambda row: row["value"])):
        about = {key: pair[key] for key in ("agent", "other_agent")}
        first, second = (scores[name] for name in about.values())
        running = min(max(running, (3 - place) * stats.wilcoxon(first, second).pvalue), 1)
        assert value(report, "holm_p", **about) == pytest.approx(running)
        assert value(report, "tost_p", **about) == pytest.approx(
            ttost_paired(first, second, -4, 4)[0]
        )
        planted = pair["agent"] == "a"
        assert (running < 0.05, value(report, "equivalent", **about)) == (planted, not planted)
    assert len(pairs) == 3


def test_a_leads_own_rubric(tmp_path):
    files = {
        "rubric.csv": "ID;Dimension;Weight;Levels\nran;evidence;3;0|1|2\nnew;novelty;1;\n",
        "levels.csv": "agent,task,finding,item,level\na,t,f,ran,1\na,t,f,New,2\na,t,g,new,2\n",
    }
    rubric, levels = (write_folder(tmp_path, files) / name for name in files)
    rows = rows_of("judges", "score", levels, "--rubric", rubric)
    assert value(rows, "claim_quality", finding="f") == 62.5
    assert value(rows, "task_score") == 0.6 * 62.5 + 0.2 * 25 + 4
    assert "row 2: the rubric has no criterion 'ran'" in refusal("judges", "score", levels)
    assert "judges score" in refusal("judges", "audit", levels)


def test_a_level_outside_the_scale_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no level 0\.7\. Its levels are 0, 0\.5, 1"):
        scored(tmp_path, scoring_result([finding("a", {ITEMS[0]: 0.7})]))
