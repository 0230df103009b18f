import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st
from sklearn.metrics import precision_score, recall_score

import labels
from checker.scoring.registry import SCORERS
from labels.reports.validation.accuracy import Outcomes
from labels.reports.validation.answers import answer
from labels.reports.validation.subsets import subsets_of
from labels.schemes import CLAIMS
from labels.stats.rules import Point, point_rule, usual_points
from labels.stats.tuning import RHOS, best_point
from tests.support.commands import output, refusal, rows_of
from tests.support.published import pick

A, B, C, D = CLAIMS.labels
STRICT = usual_points(["published"])[0]
claims = st.lists(
    st.tuples(
        st.sampled_from("abcd"),
        st.sampled_from(CLAIMS.labels),
        st.floats(0.5, 50),
        st.sampled_from([0, 0.05, 0.12, 0.30005, 0.8]),
        st.sampled_from([1 / 11, 2 / 11, 1]),
    ),
    min_size=3,
    max_size=30,
).map(
    lambda rows: pd.DataFrame(
        rows, columns=["submission", "label", "weight", "published_score", "published_p"]
    )
)


def outcomes(table, point=STRICT):
    return Outcomes(subsets_of(table, 0)[0], point_rule(table, point))


def certified(submissions, right, wrong):
    names = np.repeat(np.arange(submissions), right + wrong)
    given = {"label": ([A] * right + [B] * wrong) * submissions, "weight": 1.0}
    return pd.DataFrame({"submission": names, "published_score": 0.5, "published_p": 0.09, **given})


def validate(tmp_path, text, *options):
    (tmp_path / "scored.csv").write_text(text, encoding="utf-8")
    return rows_of("validate", tmp_path / "scored.csv", *options)


@settings(max_examples=25)
@given(claims)
def test_weighted_rates_equal_scikit_learn(table):
    real = table[table["label"] != D]
    truth = real["label"] == A
    accepted = (real["published_score"] >= 0.12) & (real["published_p"] <= 0.1)
    options = {"sample_weight": real["weight"], "zero_division": np.nan}
    found = outcomes(table)

    ours = [found.estimate(metric).value for metric in ("precision", "recall", "specificity")]

    theirs = [np.nan] * 3
    if len(real):
        theirs = [
            precision_score(truth, accepted, **options),
            recall_score(truth, accepted, **options),
            recall_score(~truth, ~accepted, **options),
        ]
    assert ours == [None if np.isnan(value) else pytest.approx(value) for value in theirs]


@settings(max_examples=25)
@given(claims, st.sampled_from([0.5, 0.9]))
def test_tuning_finds_the_best_recall_that_trying_every_point_finds(table, target):
    weights, given = table["weight"].to_numpy(), table["label"].to_numpy()
    real, traceable = weights * (given != D), weights * (given == A)

    def rates(point):
        accepted = point_rule(table, point).claims
        right = traceable @ accepted
        return [right and round(right / total, 9) for total in (real @ accepted, traceable.sum())]

    taus = set(table["published_score"])
    tried = [
        rates(Point("", "published", tau, rho)) for tau in taus for rho in (0.1, 0.2, RHOS[-1])
    ]
    most = max((recall for precision, recall in tried if precision >= target), default=0)

    best = best_point(table, "published", target)

    assert (rates(best)[1] if best else 0) == most
    assert best is None or rates(best)[0] >= target


@pytest.mark.parametrize(
    ("table", "word"),
    [
        (certified(40, 10, 0), "yes"),
        (certified(40, 7, 3), "no"),
        (certified(3, 4, 0), "not yet"),
        (certified(1, 500, 0), "not yet"),
    ],
)
def test_the_plain_answer(table, word):
    assert answer(outcomes(table), 0.9).word == word


@pytest.mark.parametrize(("right", "wrong", "word"), [(19, 1, "yes"), (17, 3, "no")])
def test_the_labels_asked_for_do_settle_the_question(right, wrong, word):
    needed = answer(outcomes(certified(3, right, wrong)), 0.9).needed
    more_labels, more = needed.labels, needed.submissions

    assert more_labels == 20 * more
    assert answer(outcomes(certified(3 + more, right, wrong)), 0.9).word == word
    assert answer(outcomes(certified(2 + more, right, wrong)), 0.9).word == "not yet"


def test_a_precision_at_the_target_cannot_be_settled():
    assert "no study" in answer(outcomes(certified(5, 9, 1)), 0.9).advice


def test_nothing_certified_gives_null_with_a_reason(tmp_path):
    rows = validate(tmp_path, f"id,submission,label,S,p\n1,a,{A},0,1\n2,b,{A},0.01,1\n")

    about = {"table": "operating_points", "method": "strict"}
    assert pick(rows, metric="precision", **about) is None
    assert pick(rows, metric="recall", **about) == 0
    assert all(row["note"] for row in rows if row["value"] is None)
    assert {row["status"] for row in rows if "status" in row} == {"exploratory"}


def test_only_not_a_claims_leave_every_rate_undefined(tmp_path):
    rows = validate(tmp_path, f"id,submission,label,S,p,agent\n1,a,{D},0.5,0.09,x\n")

    assert {row["value"] for row in rows if row["table"] == "operating_points"} == {None}


def test_stricter_readings_and_causes_of_misses(tmp_path):
    rows = validate(
        tmp_path,
        "id,submission,label,S,p,derived,nonbulk_match,published_other_best\n"
        f"1,a,{A},0.5,0.09,no,yes,\n2,a,{A},0.5,0.09,yes,yes,\n3,b,{B},0.5,0.09,no,yes,\n"
        f"4,b,{D},0.5,0.09,no,yes,\n5,b,{A},0,1,no,no,\n6,b,{A},0.1,0.09,no,yes,no\n"
        f"7,b,{A},0.5,0.5,no,yes,\n8,b,{A},0.5,0.5,no,yes,yes\n9,b,{A},0.1,0.5,no,yes,\n",
    )

    about = {"method": "strict", "metric": "precision", "weighting": "weighted"}
    assert pick(rows, table="operating_points", **about) == pytest.approx(2 / 3)
    assert pick(rows, variant="not-a-claim as error", **about) == 2 / 4
    assert pick(rows, variant="without derived", **about) == 1 / 2
    assert {row["cause"]: row["value"] for row in rows if row["table"] == "misses"} == {
        "total": 5,
        "no non-bulk match": 1,
        "another entry scored best": 1,
        "score below τ": 2,
        "a decoy as good": 1,
    }


def test_an_unscored_claim_is_left_out_and_counted(tmp_path):
    rows = validate(tmp_path, f"id,submission,label,S,p\n1,a,{A},0.5,0.09\n2,b,{A},,\n")

    about = {"table": "operating_points", "method": "strict", "metric": "recall"}
    assert pick(rows, **about) == 1
    assert "unscored: 1" in pick(rows, "note", **about)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("points.json", json.dumps({"mine": {"scorer": "rival", "tau": 0.4, "pmax": 0.2}})),
        ("points.json", json.dumps([{"name": "mine", "scorer": "rival", "tau": 0.4, "rho": 0.2}])),
        ("points.csv", "Name;Scorer;τ;ρ\nmine;Rival;0,4;0,2\n"),
    ],
)
def test_points_of_any_scorer_from_a_file(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    table = f"id,submission,label,rival_score,rival_p\n1,a,{A},0.4,0.2\n2,b,{A},0.39,0.1\n"

    rows = validate(tmp_path, table, "--points", tmp_path / name)

    assert pick(rows, table="operating_points", method="mine", metric="recall") == 0.5


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ('{"x": {"tau": 0.1}}', "no column called rho"),
        ('{"x": {"tau": "high", "rho": 0.1}}', "has to be a number"),
        ('{"x": {"tau": 0.1, "rho": 10}}', "cannot be above 1"),
        ('{"x": {"tau": 0.1, "rho": 0.1}, "x": {"tau": 0.2, "rho": 0.1}}', "also in row 1"),
        ('{"x": {"scorer": "other", "tau": 0.1, "rho": 0.1}}', "other_score"),
        ('{"x": ', "not JSON"),
        ("{}", "empty"),
    ],
)
def test_unusable_points_are_refused(tmp_path, points, message):
    (tmp_path / "points.json").write_text(points)
    (tmp_path / "t.csv").write_text(f"id,submission,label,S,p\n1,a,{A},0.5,0.09\n")

    assert message in refusal("validate", tmp_path / "t.csv", "--points", tmp_path / "points.json")


def test_points_as_a_notebook_gives_them():
    table, mine = certified(2, 1, 1).rename_axis("id"), Point("mine", "published", 0.2, 0.1)

    assert labels.validate(table, mine)["method"].iloc[0] == "mine"
    with pytest.raises(labels.InputError, match="same name"):
        labels.validate(table, [mine, Point("mine", "published", 0.3, 0.1)])
    with pytest.raises(labels.InputError, match="Point objects"):
        labels.validate(table, {"mine": {"tau": 0.2, "rho": 0.1}})


def test_a_data_frame_gives_what_its_file_gives(tmp_path):
    table = certified(4, 3, 1).rename_axis("id")
    table.to_csv(tmp_path / "scored.csv")

    pd.testing.assert_frame_equal(labels.validate(table), labels.validate(tmp_path / "scored.csv"))


def test_schemes_guides_and_plain_rows_load_no_pandas():
    code = "import sys, labels.schemes, labels.guides, labels.io.files; print(*sys.modules)"

    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout

    assert b"labels.guides" in loaded
    assert not {b"pandas", b"numpy"} & set(loaded.split())


def test_another_scorers_scores_are_not_read_on_the_published_scale(tmp_path):
    lines = "1,a,traceable,certified,0.9,0.09\n2,b,not-found,unattributed,0.3,0.09\n"
    unnamed, named = tmp_path / "unnamed.csv", tmp_path / "named.csv"
    unnamed.write_text(f"id,submission,label,verdict,score,p\n{lines}")
    named.write_text(f"id,submission,label,verdict,rival_score,rival_p\n{lines}")

    assert "verdict column differs" in output("validate", unnamed)
    assert "verdict column differs" not in output("validate", named)
    assert pick(rows_of("validate", named), table="answer", metric="precision") == 1


def test_reference_labels_keep_rounds_apart():
    ratings = pd.DataFrame(
        {"round": ["x", "y"], "id": 1, "one": [A, B], "two": [A, C], "three": [D, None]}
    )

    assert labels.reference_labels(ratings).to_numpy().tolist() == [["x", "1", A]]
    assert labels.reference_labels(ratings, "two")["label"].tolist() == [A, C]


def test_the_answer_counts_the_certified_not_a_claims_that_it_leaves_aside():
    table = pd.DataFrame({"label": [A, B, D, D], "published_score": [0.5, 0.5, 0.5, 0]})
    found = answer(outcomes(table.assign(submission="a", weight=1.0, published_p=0.09)), 0.9)

    assert "call 1 traceable, leaving aside 1 labelled not-a-claim." in found.finding


@pytest.mark.parametrize("scorer", SCORERS)
def test_the_library_and_the_command_use_the_points_of_the_tables_own_scorer(scorer, tmp_path):
    table = certified(3, 2, 1).rename(columns=lambda name: name.replace("published", scorer))
    table.to_csv(tmp_path / "scored.csv", index_label="id")

    rows = rows_of("validate", tmp_path / "scored.csv")

    used = {r["method"]: (r["tau"], r["rho"]) for r in rows if r["table"] == "intervals"}
    assert used == SCORERS[scorer].points
    assert labels.validate(tmp_path / "scored.csv")["value"].equals(pd.DataFrame(rows)["value"])
