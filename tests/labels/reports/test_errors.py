"""Errors, assisted estimates and advice, from tables."""

import numpy as np
import pandas as pd
import pytest

import labels
from benchmarks.error_coverage import assisted, coverage, limits
from benchmarks.populations import Population, Studies, World
from labels.schemes import CLAIMS
from tests.support.commands import refusal, rows_of
from tests.support.published import pick

A, B, C, D = CLAIMS.labels
TABLE = """\
id,submission,label,weight,Role,discrepancy,rival_value,correct_value,cited
1,x__a,wrong-source,1,result,misattributed,0.8623,86.2,
2,x__a,not-found,2,result,Contradicted,0.5,0.7,
3,x__b,not-found,1,result,inconsistent,3,,
4,x__b,not-a-claim,4,result,contradicted,3,,
5,y__a,wrong-source,3,result,,,,
6,y__a,traceable,10,setting,,,,
7,y__a,not-found,3,cited,,,,yes
"""


def rows(table, **options):
    return labels.validate(table, **options).replace({np.nan: None}).to_dict("records")


def test_a_table_with_no_scores_gives_each_share(tmp_path):
    (path := tmp_path / "t.csv").write_text(TABLE)

    found = rows_of("validate", path, "--discrepancy-target", "0.8")

    shares = {line["metric"]: line for line in found if line["table"] == "errors"}
    assert {metric: line["value"] for metric, line in shares.items()} == pytest.approx(
        {
            "error_rate": 6 / 20,
            "traceable_share": 10 / 20,
            "discrepancy_precision": 3 / 8,
            "error_recall": 3 / 6,
            "same_value_share": 1 / 3,
            "set_aside_share": 10 / 17,
        }
    )
    assert all(
        line["low"] is not None or "two submissions" in line["note"] for line in shares.values()
    )
    assert pick(found, "answer", table="answer") == "not yet"
    assert pick(found, metric="undecided_discrepancies") == 1
    assert pick(found, table="agent_errors", metric="error_rate", agent="x") == 3 / 4
    assert (
        pick(found, "scope", table="agent_errors", metric="error_rate", agent="y")
        == "these submissions"
    )
    path.write_text(TABLE.replace("inconsistent", "odd"))
    assert "row 4" in refusal("validate", path)


def papers(count, each, seed=0):
    """Papers that differ widely, with scores that say which claims are traceable."""
    generator = np.random.default_rng(seed)
    traceable = generator.random(count * each) < np.repeat(generator.beta(1, 1, count), each)
    table = pd.DataFrame({"id": range(count * each), "submission": np.repeat(range(count), each)})
    return table.assign(label=np.where(traceable, A, C), S=0.5 * traceable, p=0.09)


def test_a_claim_with_a_discrepancy_is_not_certified():
    table = papers(2, 4).assign(S=0.5, discrepancy=["contradicted", *[""] * 7])

    assert pick(rows(table), table="counts", method="strict", metric="accepted") == 7


def test_good_scores_narrow_the_share_and_useless_ones_are_left_out():
    table = papers(60, 20)
    truth = (table["label"] == A).mean()
    table["label"] = table["label"].where(table["submission"] < 12)

    found = rows(table)

    plain, helped = (
        next(line for line in found if line["metric"] == name)
        for name in ("traceable_share", "assisted_traceable_share")
    )
    assert helped["value"] == pytest.approx(truth) != plain["value"]
    assert helped["high"] - helped["low"] < 0.7 * (plain["high"] - plain["low"])
    for useless in (table.assign(S=papers(60, 20, seed=1)["S"]), table.assign(S=0.5)):
        assert "assisted" not in {line["table"] for line in rows(useless)}
    # Another agent's papers say nothing of this one's.
    others = table.assign(agent=np.where(table["label"].isna(), "other", "own"))
    assert "assisted" not in {line["table"] for line in rows(others)}


@pytest.mark.parametrize(("wrong", "helps"), [([1] * 12, True), ([0] * 9 + [4] * 3, False)])
def test_more_labels_alone_help_only_where_the_submissions_are_alike(wrong, helps):
    def table(times):
        given = [label for n in wrong for label in ([B] * n + [A] * (10 - n)) * times]
        return papers(12, 10 * times).assign(label=given, S=0.5, weight=20 / times)

    found = rows(table(1), target=0.84)

    alone = pick(found, metric="more_labels_alone")
    assert pick(found, metric="more_submissions") > 0 and bool(alone) == helps
    times = 1 + int(np.ceil(alone / 120)) if helps else 20
    assert (pick(rows(table(times), target=0.84), "answer", table="answer") == "yes") == helps


def test_the_intervals_hold_where_errors_gather_in_few_papers():
    generator = np.random.default_rng(0)
    population = Population(generator, World(), 5000)
    studies, truth = Studies.draw(generator, population, 600, 8), population.truth("error_rate")

    with np.errstate(all="ignore"):
        assert coverage(truth, np.array(studies.tally("error_rate").default_limits())) < 0.9
        assert coverage(truth, limits(studies, "error_rate")) > 0.93
        assert coverage(truth, assisted(studies, "error_rate", 60)[0]) > 0.93
