"""Statistics for which there is no real data, on judges with a planted effect and with none."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.metrics import cohen_kappa_score

from benchmarks.judges import two_judges
from labels.errors import InputError
from labels.judges.audit.report import audit_report
from labels.judges.comparison.verdicts import comparison_report
from labels.judges.files.readers import read_judgments
from labels.stats.significance import permutation_p
from tests.support.simulated_judges import one, value, verdict_table

TESTS = {
    "leniency": {"method": "wilcoxon"},
    "groups": {"method": "kruskal-wallis"},
    "north": {"group": "north"},
    "interaction": {"term": "judge × group"},
}


@cache
def compared(**effects):
    return comparison_report(read_judgments(two_judges(0, **effects))).rows()


@pytest.mark.parametrize(
    ("effects", "found"),
    [
        ({}, set()),
        ({"leniency": 0.7}, {"leniency"}),
        ({"favour": 1.5}, {"groups", "north", "interaction"}),
    ],
)
def test_planted_effects_are_found_and_no_others(effects, found):
    p_values = {
        name: value(compared(**effects), "p_value", **about) for name, about in TESTS.items()
    }
    assert {name for name, p in p_values.items() if p < 0.01} == found


def test_gee_equals_one_fitted_to_the_single_verdicts():
    table = two_judges(0, favour=1.5)
    table = table.assign(failed=table["status"].eq("fail") * 1, run=table["agent"] + table["task"])
    options = {"family": sm.families.Binomial(), "cov_struct": sm.cov_struct.Exchangeable()}
    fit = smf.gee("failed ~ judge * vendor", "run", table, **options).fit()
    term = "judge[T.second]:vendor[T.south]"
    ours = one(compared(favour=1.5), "log_odds", term="judge × south")
    assert [ours["value"], ours["low"]] == pytest.approx(
        [fit.params[term], fit.conf_int()[0][term]]
    )
    assert ours["low"] < 1.5 < ours["high"]


def test_agreement_equals_scikit_learns():
    table = two_judges(0)
    first, second = (
        table[table["judge"] == name]["status"].to_numpy() for name in ("first", "second")
    )
    about = {"table": "criteria", "family": "all"}
    assert value(compared(), "kappa", **about) == pytest.approx(cohen_kappa_score(first, second))
    assert value(compared(), "agreement", **about) == pytest.approx(np.mean(first == second))


def test_the_ranking_breaks_when_a_judge_favours_a_vendor():
    assert value(compared(leniency=0.7), "ranking_holds") is True
    assert value(compared(favour=1.5), "ranking_holds") is False


@pytest.mark.parametrize("effect", [0, 0.6])
def test_run_hours_effect_is_told_from_the_agents(effect):
    report = audit_report(read_judgments(two_judges(0, hours_effect=effect)))
    assert value(report, "p_value", judge="first", method="spearman") < 0.01
    assert (value(report, "p_value", judge="first", method="ols") < 0.01) == bool(effect)


@pytest.mark.parametrize("slip", [0, 0.1])
def test_unsteady_repeats_are_measured(slip):
    chance = np.random.default_rng(0)
    steady = verdict_table(judge="PPPPP " * 100)
    repeats = pd.concat([steady.assign(repeat=n) for n in (1, 2, 3)])
    repeats.loc[chance.random(len(repeats)) < slip, "status"] = "fail"
    report = audit_report(read_judgments(repeats))
    clean = (1 - slip) ** 5
    for metric, truth in (
        ("unanimous_share", (1 - slip) ** 3 + slip**3),
        ("flip_share", 1 - clean**3 - (1 - clean) ** 3),
    ):
        assert one(report, metric)["low"] <= truth <= one(report, metric)["high"]
    assert (value(report, "flips") == 0) == (slip == 0)


def test_permutation_p_is_seeded_and_ignores_the_order():
    values, inside = np.arange(8), np.arange(8) < 3
    p = permutation_p(values, inside, seed=1).value
    assert p == pytest.approx(2 / 56, abs=0.005)
    assert p == permutation_p(values[::-1], inside[::-1], seed=1).value
    assert p != permutation_p(values, inside, seed=2).value


@pytest.mark.parametrize(
    ("second", "vendors", "reason"),
    [
        ("PF FF PF PP", "aaaa", "two groups"),
        ("PF FF PF PP", "aaab", "b has one submission"),
        ("PP PP PF FF", "aabb", "odds are infinite"),
        ("PF PP PF PP", "aabb", "as many criteria"),
    ],
)
def test_a_model_that_cannot_be_fitted_says_why(second, vendors, reason):
    table = verdict_table(first="PF PP PF PP", second=second)
    table["vendor"] = [vendors[int(name[1:])] for name in table["submission"]]
    found = one(comparison_report(read_judgments(table)), "p_value", term="judge × group")
    assert found["value"] is None and reason in found["note"]


def test_hours_fixed_by_the_agent_cannot_be_fitted():
    table = two_judges(0, tasks=3, criteria=4)
    table["hours"] = table["agent"].str[-1].astype(int) + 1
    found = one(audit_report(read_judgments(table)), "coefficient", judge="first")
    assert found["value"] is None and "fully determine" in found["note"]


def test_only_criteria_that_both_judges_count_are_compared():
    judgments = read_judgments(verdict_table(first="FUNP", second="PPF"))
    about = {"table": "submissions"}
    assert value(comparison_report(judgments), "leniency_difference", **about) == -1
    assert (
        value(comparison_report(judgments, ["second", "first"]), "leniency_difference", **about)
        == 1
    )
    assert (
        value(
            comparison_report(judgments, undetermined="not-failed"), "leniency_difference", **about
        )
        == 0
    )


def test_identical_judges_have_no_test():
    report = comparison_report(read_judgments(verdict_table(first="PP PP", second="PP PP")))
    assert value(report, "agreement", table="criteria", family="all") == 1
    assert value(report, "kappa", table="criteria", family="all") is None
    assert "No pair differs" in one(report, "p_value", method="wilcoxon")["note"]


def test_it_takes_exactly_two_judges():
    with pytest.raises(InputError, match="Add a second"):
        comparison_report(read_judgments(verdict_table(a="P")))
    with pytest.raises(InputError, match=r"a, b, c\. Name two"):
        comparison_report(read_judgments(verdict_table(a="P", b="P", c="F")))


def test_verdicts_that_only_one_judge_gave_are_named():
    report = comparison_report(read_judgments(verdict_table(a="PF PP F", b="PFF PP")))
    assert "judged them: 2 verdicts, such as c0 of s2." in " ".join(report.summary)
