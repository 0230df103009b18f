import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from benchmarks.judges import RUBRIC, calibrated, lenient_judges
from labels.errors import InputError
from labels.judges.calibration.correction import ALL, Scale, corrected_rows
from labels.judges.calibration.draw import KEY, draw_criteria, population
from labels.judges.calibration.report import calibrate_judges
from labels.judges.schemes import INTEGRITY
from tests.support.simulated_judges import one, value


def test_the_careful_judge_is_closer_and_the_lenient_one_is_corrected():
    truth, verdicts = lenient_judges(0, {"careful": 0.05, "lenient": 0.6})
    report, _ = calibrated(truth, verdicts, 150)
    assert report.summary[0].startswith("careful is closer to people than lenient, by")
    assert one(report, "leniency", judge="lenient")["low"] > 0.1
    corrected, true_rate = (
        one(report, "corrected_pass_rate", judge="lenient"),
        truth["label"].eq("pass").mean(),
    )
    assert (
        corrected["low"]
        < true_rate
        < corrected["high"]
        < value(report, "pass_rate", judge="lenient")
    )


def test_judges_that_are_alike_are_not_told_apart():
    report, _ = calibrated(*lenient_judges(0, {"one": 0.3, "two": 0.3}), 150)
    gap = one(report, "accuracy_difference")
    assert gap["low"] < 0 < gap["high"] and "takes more labels" in report.summary[0]


def test_the_corrected_rate_is_unbiased_and_its_interval_holds():
    truth, verdicts = lenient_judges(0, {"lenient": 0.4})
    true_rate = truth["label"].eq("pass").mean()
    criteria = population(verdicts, ["lenient"], disputed=False)
    judged = criteria.merge(verdicts[["judge", *KEY, "label"]])

    def corrected(seed):
        people = draw_criteria(criteria, 80, seed)[KEY].merge(truth)
        answered = judged.merge(people.rename(columns={"label": "people"}), how="left")
        return one(list(corrected_rows(answered, Scale.of(INTEGRITY))), "corrected_pass_rate")

    rows = [corrected(seed) for seed in range(20)]
    assert np.mean([row["value"] for row in rows]) == pytest.approx(true_rate, abs=0.035)
    assert sum(row["low"] <= true_rate <= row["high"] for row in rows) >= 18
    assert np.mean([row["high"] - row["low"] for row in rows]) < 0.22


def test_all_disagreements_leave_only_the_shared_errors():
    truth, verdicts = lenient_judges(0, {"one": 0.2, "two": 0.5})
    report, _ = calibrated(truth, verdicts, None, disputed=True)
    both_pass = verdicts["label"].eq("pass").groupby(level=0).all().mean()
    for judge in ("one", "two"):
        assert value(report, "corrected_pass_rate", judge=judge) == pytest.approx(both_pass)
    assert "takes the" in " ".join(report.summary) and "as right" in " ".join(report.summary)


def test_ordered_levels_get_a_weighted_kappa_and_a_corrected_score():
    truth, verdicts = lenient_judges(0, {"lenient": 0.4}, RUBRIC)
    report, people = calibrated(truth, verdicts, 120, RUBRIC)
    both = people.merge(verdicts, on=KEY)
    weighted = {"sample_weight": both["weight"], "labels": list(RUBRIC.labels), "weights": "linear"}
    expected = cohen_kappa_score(both["label_x"], both["label_y"], **weighted)
    assert value(report, "weighted_kappa", dimension=ALL) == pytest.approx(expected)
    right = np.average(both["label_x"] == both["label_y"], weights=both["weight"])
    assert value(report, "accuracy") == pytest.approx(right)
    corrected = one(report, "corrected_score")
    assert corrected["low"] < 100 * truth["label"].astype(float).mean() < corrected["high"]
    assert value(report, "score") == pytest.approx(100 * verdicts["label"].astype(float).mean())


def test_the_task_score_is_worked_out_again_from_peoples_levels():
    findings = {"finding": list("aabbcc"), "criterion": list("123456"), "points": [70.0, 30.0] * 3}
    truth = pd.DataFrame(findings).assign(submission="s", family="f")
    verdicts = truth.assign(judge="j", label="1", target=2.5, refutations=None)
    verdicts["duplicates"] = ["a", "a", "a", "a", None, None]
    truth["label"] = ["1", "0", "0.5", "1", "0", "1"]  # 70, its duplicate 65, and 30
    report, _ = calibrated(truth, verdicts, None, RUBRIC)
    assert value(report, "task_score") == 60 + 20 + 6 + 2.5
    assert value(report, "corrected_task_score") == 42 + 6 + 4 + 2.5


def test_an_unfinished_round_names_what_it_does_not_cover():
    truth, verdicts = lenient_judges(0, {"one": 0.3})
    criteria = population(verdicts, ["one"], disputed=False)
    people = truth[verdicts["label"].eq("pass")].head(10)
    assert "as each judge has them: fail" in " ".join(
        calibrate_judges(criteria, verdicts, people, INTEGRITY).summary
    )
    assert calibrate_judges(criteria, verdicts, people.head(0), INTEGRITY).sections == []


def test_weights_add_up_to_the_population_and_the_draw_is_seeded():
    criteria = population(
        lenient_judges(0, {"one": 0.05, "two": 0.3})[1], ["one", "two"], disputed=False
    )
    drawn = draw_criteria(criteria, 40, seed=3)
    assert len(drawn) == 40 and drawn["weight"].sum() == pytest.approx(600)
    assert set(drawn["stratum"]) == set(criteria["stratum"])
    assert drawn.equals(draw_criteria(criteria[::-1], 40, seed=3))
    with pytest.raises(InputError, match="at least 4"):
        draw_criteria(criteria, 3, seed=0)
