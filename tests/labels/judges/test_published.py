"""The figures of the two benchmarks, through the commands."""

import csv
import json

import pytest

from labels.judges.rubrics.rubric import read_rubric
from tests.support.commands import rows_of
from tests.support.simulated_judges import value


@pytest.fixture(scope="module")
def data(shared):
    return shared / "judges"


@pytest.fixture(scope="module")
def figures(data):
    return json.loads((data / "figures.json").read_text())


def same(found, figures):
    assert found == pytest.approx({name: figures[name] for name in found}, rel=2e-4, abs=1e-9)


def test_audit_of_the_summed_submissions(data, figures):
    rows = rows_of("judges", "audit", data / "integrity" / "submissions.csv")
    gate, ols = {"table": "gates", "gate": "G1"}, {"method": "ols"}
    found = {
        "submissions": value(rows, "submissions", **gate),
        "g1_passes": value(rows, "passes", **gate),
        "g1_counted_leaderboard": value(rows, "counted", **gate),
        "g1_not_passed_leaderboard": value(rows, "failed", **gate, undetermined="failed"),
        "fe_coef_log_hours": value(rows, "coefficient", **ols),
        "fe_se_hc1": value(rows, "standard_error", **ols),
        "fe_p_normal": value(rows, "p_value", **ols),
        "fe_r2": value(rows, "r_squared", **ols),
        "hours_spearman": value(rows, "correlation", method="spearman"),
        "hours_spearman_p": value(rows, "p_value", method="spearman"),
        "median_hours_g1_pass": value(rows, "median_hours", outcome="pass"),
        "median_hours_g1_fail": value(rows, "median_hours", outcome="fail"),
    }
    same(found, figures)
    assert {row["judged"] for row in rows} == {"model-labelled"}


def test_audit_of_the_folder_adds_families_and_the_checker(data, figures):
    rows = rows_of("judges", "audit", data / "integrity")
    score, trace = {"against": "integrity score"}, {"against": "traceability failure rate"}
    found = {
        "checker_submissions": value(rows, "submissions", table="certified", agent="(all)"),
        "checker_claims": value(rows, "claims", agent="(all)"),
        "certified_vs_g1_spearman": value(rows, "correlation", **score),
        "certified_vs_g1_p": value(rows, "p_value", **score),
        "certified_vs_trace_fail_n": value(rows, "submissions", **trace),
        "certified_vs_trace_fail_spearman": value(rows, "correlation", **trace),
        "certified_vs_trace_fail_p": value(rows, "p_value", **trace),
    }
    for name in figures:
        if name.startswith("certified_share_"):
            found[name] = value(rows, "certified_share", agent=name.split("_")[-1])
        if name.startswith("fail_rate_"):
            family = name.removeprefix("fail_rate_")
            found[name] = value(rows, "failure_rate", family=family, undetermined="not-failed")
    assert len(found) == 21
    same(found, figures)


@pytest.mark.parametrize("path", ["integrity/second_judge.csv", "integrity"])
def test_comparison_of_the_second_judge(data, figures, path):
    rows = rows_of("judges", "compare", data / path)
    gate, wilcoxon = {"table": "gates", "gate": "G1"}, {"method": "wilcoxon"}
    both = value(rows, "both_pass", **gate)
    found = {
        "leniency_mean_d": value(rows, "leniency_difference", **wilcoxon),
        "wilcoxon_nonzero": value(rows, "differing"),
        "wilcoxon_w": value(rows, "statistic", **wilcoxon),
        "wilcoxon_p": value(rows, "p_value", **wilcoxon),
        "kruskal_h": value(rows, "statistic", method="kruskal-wallis"),
        "kruskal_p": value(rows, "p_value", method="kruskal-wallis"),
        "g1_gate_agreements": value(rows, "agreements", **gate),
        "g1_passes_official": value(rows, "passes", **gate),
        "g1_passes_second": value(rows, "other_passes", **gate),
        "g1_official_only_pass": value(rows, "passes", **gate) - both,
        "g1_second_only_pass": value(rows, "other_passes", **gate) - both,
        "majority_node_agreement": value(rows, "agreement", table="criteria"),
    }
    for vendor in ("anthropic", "open", "openai"):
        found[f"mean_d_{vendor}"] = value(rows, "leniency_difference", group=vendor)
    same(found, figures)
    assert value(rows, "disagreements") == 438
    shuffled = value(rows, "p_value", group="anthropic")
    assert shuffled == pytest.approx(figures["permutation_p_anthropic"], abs=0.01)
    assert value(rows, "p_value", term="judge × open") == pytest.approx(0.075, abs=0.0005)


def test_grade_files_by_both_conventions(data, figures):
    folder, found = data / "samples" / "into-the-unknown", {}
    for convention, name in (("failed", "not_passed"), ("not-failed", "fail_only")):
        rows = rows_of("judges", "audit", folder, "--undetermined", convention)
        for gate in ("G1", "G2", "G3"):
            about = {"table": "gates", "gate": gate, "judge": "gpt-6-astra"}
            found[f"sample_{gate.lower()}_{name}"] = value(rows, "failed", **about)
            found[f"sample_{gate.lower()}_counted"] = value(rows, "counted", **about)
    compared = rows_of("judges", "compare", folder, data / "samples" / "second-judge")
    found["sample_second_judge_d"] = value(compared, "leniency_difference", table="submissions")
    same(found, figures)


def test_task_scores_from_item_levels(data, figures):
    rows = rows_of("judges", "score", data / "samples" / "truthinsight" / "scoring_result.json")
    tasks = [row for row in rows if row["metric"] == "task_score"]
    found = {f"tib_first_stage_{row['task'].split('_')[0].lower()}": row["value"] for row in tasks}
    assert len(found) == 5
    assert [row["note"] for row in tasks] == [None] * 5
    same(found | {"tib_first_stage_mean": value(rows, "mean_score")}, figures)


def test_bundled_rubric_has_the_benchmarks_items(data):
    with (data / "rubric29.csv").open() as file:
        theirs = [(r["id"], r["dimension"], float(r["weight"])) for r in csv.DictReader(file)]
    for rubric in (read_rubric(), read_rubric(data / "rubric29.csv")):
        assert list(rubric.items[["dimension", "weight"]].itertuples()) == theirs
        assert rubric.levels == (0, 0.5, 1)
