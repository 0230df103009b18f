"""Agreement: values that can be worked out by hand, and other libraries' values on any input."""

import random

import krippendorff
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, strategies as st
from sklearn.metrics import cohen_kappa_score, confusion_matrix
from statsmodels.stats import inter_rater

import labels
from labels.stats.coefficients import (
    ac1_of,
    cohen_kappa,
    confusion,
    fleiss_kappa,
    krippendorff_alpha,
    landis_koch,
)
from tests.support.published import pick

pairs = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=40)


def long_form(*raters):
    rows = [
        (item, f"rater-{number}", label)
        for number, letters in enumerate(raters, 1)
        for item, label in enumerate(letters)
        if label != "."
    ]
    return pd.DataFrame(rows, columns=["id", "rater", "label"])


def agreement(*raters, frame=None, seed=0):
    ratings = long_form(*raters) if frame is None else frame
    table = labels.agree(ratings, labels=list("ABCDE"), seed=seed)
    return table.astype(object).where(table.notna(), None).to_dict("records")


def headline(rows, metric, part="value"):
    return pick(rows, part, table="all_raters" if metric == "alpha" else "agreement", metric=metric)


@pytest.mark.parametrize(
    ("first", "second", "items", "observed", "kappa", "alpha"),
    [
        ("AAAA", "AAAB", 4, 0.75, 0, 0),
        ("AABBC.", "ABBB.D", 4, 0.75, 0.5, 8 / 15),
        ("A" * 18 + "AB", "A" * 18 + "BA", 20, 0.9, -1 / 19, -1 / 38),
        ("AB", "BA", 2, 0, -1, -0.5),
    ],
)
def test_missing_ratings_and_negative_values(first, second, items, observed, kappa, alpha):
    rows = agreement(first, second)

    found = [headline(rows, metric) for metric in ("items", "agreement", "kappa", "alpha")]

    assert found == pytest.approx([items, observed, kappa, alpha])
    assert pick(rows, table="rater_labels", rater="rater-1", label="A") == first.count("A")


def test_one_class_is_undefined_with_its_reason():
    rows = agreement("AAAA", "AAAA")

    assert headline(rows, "agreement") == 1
    for metric in ("kappa", "alpha"):
        assert headline(rows, metric) is None
        assert "Only one label" in headline(rows, metric, "note")


@pytest.mark.parametrize("raters", [("AB..", "..AB"), ("ABAB",)])
def test_no_shared_item_is_undefined(raters):
    rows = agreement(*raters)

    assert (headline(rows, "agreement"), headline(rows, "kappa")) == (None, None)
    assert "No item" in headline(rows, "kappa", "note")


def test_alpha_of_four_raters_with_gaps():
    rows = agreement("ABCCBADAB...", "ABCCBBDABE.C", ".CCCBCDBBEA.", "ABCCBDDABEA.")

    assert headline(rows, "alpha") == pytest.approx(113 / 152)
    assert len({row["raters"] for row in rows if row["table"] == "agreement"}) == 6


def test_resamples_without_a_kappa_are_counted_and_never_taken_as_zero():
    found = cohen_kappa("AABB", "AABB")

    lost = int(found.note.split()[2])
    assert (found.value, found.low, found.high) == (1, 1, 1)
    assert found.note.startswith("Degenerate")
    assert lost / 2000 == pytest.approx(0.125, abs=0.025)


def test_a_seed_gives_the_same_limits_in_any_row_order():
    chance = random.Random(0)
    ratings = long_form(*("".join(chance.choices("AAABC.", k=40)) for _ in range(3)))

    rows = agreement(frame=ratings, seed=3)

    assert rows == agreement(frame=ratings.sample(frac=1, random_state=1), seed=3)
    assert rows != agreement(frame=ratings, seed=4)


def test_the_item_bootstrap_is_near_the_large_sample_interval():
    table = np.array([[300, 40, 10], [30, 150, 20], [10, 25, 115]])
    first, second = np.divmod(np.repeat(np.arange(9), table.ravel()), 3)
    theirs = inter_rater.cohens_kappa(table)

    found = cohen_kappa(first, second)

    assert (found.low, found.high) == pytest.approx((theirs.kappa_low, theirs.kappa_upp), abs=0.006)


def test_ac1_of_a_skewed_table():
    first, second = "A" * 118 + "A" * 5 + "B" * 2, "A" * 118 + "B" * 5 + "A" * 2
    chance = 2 * (243 / 250) * (7 / 250)

    assert cohen_kappa(first, second).value < 0
    assert ac1_of(confusion(first, second)) == pytest.approx((118 / 125 - chance) / (1 - chance))


def test_bands_include_their_upper_end():
    bands = [landis_koch(kappa) for kappa in (0, 0.2, 0.21, 0.6, 0.8, 0.81)]

    assert bands == ["slight", "slight", "fair", "moderate", "substantial", "almost perfect"]


@given(pairs, st.sampled_from([None, "linear", "quadratic"]))
def test_kappa_equals_scikit_learn(labelled, weighting):
    first, second = zip(*labelled, strict=True)
    assume(len({*first, *second}) > 1)
    levels = [0, 1, 2, 3]

    ours = cohen_kappa(first, second, labels=levels, weighting=weighting).value

    assert ours == pytest.approx(cohen_kappa_score(first, second, labels=levels, weights=weighting))
    assert (
        confusion(first, second, levels) == confusion_matrix(first, second, labels=levels)
    ).all()


@given(st.lists(st.lists(st.integers(0, 3), min_size=4, max_size=4), min_size=2, max_size=25))
def test_fleiss_kappa_equals_statsmodels(items):
    counts, classes = inter_rater.aggregate_raters(items)
    assume(len(classes) > 1)

    assert fleiss_kappa(counts).value == pytest.approx(inter_rater.fleiss_kappa(counts))


@given(st.lists(st.lists(st.integers(0, 3), min_size=3, max_size=3), min_size=2, max_size=25))
def test_alpha_equals_the_krippendorff_package(counts):
    counts = np.array(counts)
    assume(np.count_nonzero(counts[counts.sum(1) > 1].sum(0)) > 1)

    theirs = krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")

    assert krippendorff_alpha(counts).value == pytest.approx(theirs)


def test_each_pair_and_label_of_many_raters_equals_scikit_learn():
    chance = random.Random(2)
    raters = ["".join(chance.choices("AABC.", k=60)) for _ in range(3)]
    rows = agreement(*raters)

    for one, other in ((0, 1), (0, 2), (1, 2)):
        shared = [pair for pair in zip(raters[one], raters[other], strict=True) if "." not in pair]
        first, second = np.array(shared).T
        about = {"metric": "kappa", "raters": f"rater-{one + 1}, rater-{other + 1}"}
        overall = pick(rows, table="agreement", **about)
        for_b = pick(rows, table="label_agreement", label="B", **about)
        assert overall == pytest.approx(cohen_kappa_score(first, second))
        assert for_b == pytest.approx(cohen_kappa_score(first == "B", second == "B"))


def test_every_pair_of_a_crowd_gets_its_details():
    rows = agreement(*["AABB"] * 10, "ABB.")

    last = {"raters": "rater-1, rater-11"}
    per_label = {"table": "label_agreement", "metric": "specific_agreement", "label": "A", **last}
    assert sum(row["table"] == "confusion" for row in rows) == 55 * 25
    assert pick(rows, **per_label) == pytest.approx(2 / 3)
    notes = {
        row["note"] for row in rows if row["table"] == "label_agreement" and not row["interval"]
    }
    assert "Only the 50 pairs that share most items get an interval here." in notes
