"""The single statistics, against scikit-learn, the krippendorff package and the reports."""

import krippendorff
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score, precision_score, recall_score

import labels
import whichrun

generator = np.random.default_rng(0)
FIRST = generator.integers(3, size=60)
SECOND, THIRD = (np.where(generator.random(60) < 0.7, FIRST, other) for other in (1, 2))
WEIGHTS, CLUSTERS = generator.lognormal(size=60), np.repeat(list("abcdefghij"), 6)
STATISTICS = [
    whichrun.cohen_kappa,
    whichrun.krippendorff_alpha,
    whichrun.precision,
    whichrun.recall,
]


@pytest.mark.parametrize("weights", [None, WEIGHTS])
@pytest.mark.parametrize("clusters", [None, CLUSTERS])
def test_values_are_those_of_scikit_learn(weights, clusters):
    for ours, theirs, first, second, options in [
        (whichrun.cohen_kappa, cohen_kappa_score, FIRST, SECOND, {}),
        (whichrun.cohen_kappa, cohen_kappa_score, FIRST, SECOND, {"weights": "quadratic"}),
        (whichrun.precision, precision_score, FIRST > 0, SECOND > 0, {}),
        (whichrun.recall, recall_score, FIRST % 2, THIRD % 2, {"pos_label": 0}),
    ]:
        found = ours(first, second, sample_weight=weights, clusters=clusters, **options)

        assert found.value == pytest.approx(theirs(first, second, sample_weight=weights, **options))
        assert found.low < found.value <= found.high


def test_alpha_takes_raters_or_a_table_with_gaps():
    raters = [FIRST, SECOND, np.where(np.arange(60) % 3, THIRD, np.nan)]
    theirs = pytest.approx(krippendorff.alpha(raters, level_of_measurement="nominal"))

    assert whichrun.krippendorff_alpha(*raters).value == theirs
    assert whichrun.krippendorff_alpha(raters, clusters=CLUSTERS).value == theirs
    assert (
        whichrun.krippendorff_alpha(pd.DataFrame(raters).T, sample_weight=[7] * 60).value == theirs
    )
    agreed = np.where(FIRST == SECOND, 5, 1)
    assert whichrun.krippendorff_alpha(*raters, sample_weight=agreed).value > theirs.expected


def test_precision_has_the_interval_of_the_reports():
    given = np.where(FIRST > 0, "traceable", "not-found")
    table = {"id": range(60), "submission": CLUSTERS, "weight": WEIGHTS, "label": given}
    rows = labels.validate(pd.DataFrame({**table, "S": SECOND / 2, "p": 0.09}))
    line = rows.query("table == 'answer' and metric == 'precision'").iloc[0]

    found = whichrun.precision(
        given, SECOND > 0, pos_label="traceable", sample_weight=WEIGHTS, clusters=CLUSTERS
    )

    assert [found.value, found.low, found.high] == pytest.approx(
        list(line[["value", "low", "high"]])
    )


@pytest.mark.parametrize("statistic", STATISTICS)
def test_repeating_items_within_their_clusters_adds_no_certainty(statistic):
    first, second, clusters = (np.repeat(each, 10) for each in (SECOND % 2, THIRD > 0, CLUSTERS))

    alone, together = statistic(first, second), statistic(first, second, clusters=clusters)

    assert together.high - together.low > 1.5 * (alone.high - alone.low)


def test_a_coefficient_from_few_clusters_warns_of_its_interval():
    assert "too narrow" in whichrun.cohen_kappa(FIRST, SECOND, clusters=CLUSTERS).note
    assert whichrun.cohen_kappa(FIRST, SECOND, clusters=np.arange(60) // 3).note is None


def test_the_seed_fixes_a_bootstrap():
    def low(seed):
        return whichrun.recall(
            FIRST, THIRD, sample_weight=WEIGHTS, interval="bootstrap", seed=seed
        ).low

    assert low(1) == low(1) != low(2)


@pytest.mark.parametrize("statistic", STATISTICS)
@pytest.mark.parametrize("given", [[], [0, 0], [None, float("nan"), ""]])
@pytest.mark.parametrize("weighted", [False, True])
def test_an_undefined_value_says_why(statistic, given, weighted):
    found = statistic(given, given, sample_weight=[1] * len(given) if weighted else None)

    assert (found.value, found.low) == (None, None)
    assert found.note.startswith(("No item", "Only one label"))


@pytest.mark.parametrize(
    ("statistic", "second", "options", "message"),
    [
        (whichrun.cohen_kappa, [1], {}, "y1 has 2, y2 has 1"),
        (whichrun.cohen_kappa, ["1", "0"], {}, "mix text and numbers"),
        (whichrun.cohen_kappa, [1, 0], {"weights": [2, 1]}, "sample_weight"),
        (whichrun.cohen_kappa, [1, 2], {"labels": [0, 1]}, "2 is not among"),
        (whichrun.cohen_kappa, [[1], [0]], {}, "y2 takes one value for each item"),
        (whichrun.cohen_kappa, pd.DataFrame({1: [1], 0: [1]}), {}, "y2 takes one value"),
        (whichrun.cohen_kappa, {1: 0, 0: 0}, {}, "y2 takes one value"),
        (whichrun.cohen_kappa, [1, 0], {"sample_weight": 2}, "sample_weight takes one value"),
        (whichrun.krippendorff_alpha, [1, 0], {"clusters": ["a", None]}, "no cluster"),
        (whichrun.recall, [1, 0], {"sample_weight": [1, -1]}, "0 or above"),
        (whichrun.recall, [0.9, 0.2], {}, "scores, not labels"),
        (whichrun.precision, [1, 0], {"pos_label": "yes"}, "Name one of them"),
    ],
)
def test_bad_input_is_named(statistic, second, options, message):
    with pytest.raises(labels.InputError, match=message):
        statistic([1, 0], second, **options)


def test_a_long_table_is_not_taken_for_three_raters():
    long = pd.DataFrame({"id": [1, 1, 2, 2], "rater": list("abab"), "label": list("xxyy")})

    with pytest.raises(ValueError, match="pivot"):
        whichrun.krippendorff_alpha(long)
    wide = long.pivot(index="id", columns="rater", values="label")
    assert whichrun.krippendorff_alpha(wide).value == 1


def test_an_array_with_a_row_for_each_item_is_not_taken_for_sixty_raters():
    with pytest.raises(ValueError, match="60 rows would count as a rater"):
        whichrun.krippendorff_alpha(np.column_stack([FIRST, SECOND]))


def test_series_in_different_orders_are_not_paired_by_position():
    first = pd.Series(FIRST)

    with pytest.raises(ValueError, match="different orders"):
        whichrun.cohen_kappa(first, first.sort_values())
    assert whichrun.cohen_kappa(first, first.set_axis(range(60, 120))).value == 1


def test_words_are_not_weighted_in_the_order_of_the_alphabet():
    levels = np.array(["low", "medium", "high"])
    pair = levels[FIRST], levels[SECOND]

    with pytest.raises(ValueError, match="lowest first"):
        whichrun.cohen_kappa(*pair, weights="linear")
    found = whichrun.cohen_kappa(*pair, weights="linear", labels=levels)
    assert found.value == pytest.approx(cohen_kappa_score(FIRST, SECOND, weights="linear"))
