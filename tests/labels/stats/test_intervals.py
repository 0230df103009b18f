import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, strategies as st
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from benchmarks.coverage import bootstrap_limits, held, mean_width, simulate
from labels.stats.shares.differences import paired_difference
from labels.stats.shares.intervals import (
    DEFAULT,
    KORN_GRAUBARD,
    PUBLISHED,
    WITHIN,
    Sample,
    clopper_pearson,
)

items = st.lists(
    st.tuples(st.integers(0, 5), st.floats(0.01, 1000), st.booleans()), min_size=2, max_size=40
)


def clustered(seed, submissions=12, each=8):
    generator = np.random.default_rng(seed)
    names = np.repeat(np.arange(submissions), each)
    weights = generator.lognormal(0, 0.7, submissions)[names]
    return names, weights, generator.random(len(names)) < generator.beta(2, 1, submissions)[names]


@given(st.integers(0, 300), st.integers(0, 300))
def test_exact_interval_equals_statsmodels(hits, misses):
    found = clopper_pearson(hits, hits + misses)

    if hits + misses:
        theirs = proportion_confint(hits, hits + misses, method="beta")
        assert (found.low, found.high) == pytest.approx(theirs)
    else:
        assert found.value is None
        assert found.note


@given(items, st.sampled_from([DEFAULT, KORN_GRAUBARD, WITHIN]))
def test_an_interval_holds_its_estimate_and_never_has_zero_width(drawn, interval):
    names, weights, hits = zip(*drawn, strict=True)

    found = Sample(names, weights).share(hits, interval=interval)

    assert found.value == pytest.approx(np.average(hits, weights=weights))
    if len(set(names)) > 1 or interval == WITHIN:
        assert 0 <= found.low <= found.value <= found.high <= 1
        assert found.high - found.low > 0.01
    else:
        assert found.low is None
        assert "two submissions" in found.note


def test_korn_graubard_rests_on_the_cluster_robust_variance_of_statsmodels():
    names, weights, hits = clustered(1)
    model = sm.WLS(hits.astype(float), np.ones(len(hits)), weights)
    fit = model.fit(cov_type="cluster", cov_kwds={"groups": names})
    share = fit.params[0]
    size = share * (1 - share) / fit.bse[0] ** 2
    assert size < weights.sum() ** 2 / (weights**2).sum()
    size *= (stats.t.ppf(0.975, len(hits) - 1) / stats.t.ppf(0.975, 11)) ** 2

    found = Sample(names, weights).share(hits, interval=KORN_GRAUBARD)

    theirs = proportion_confint(share * size, size, method="beta")
    assert (found.low, found.high) == pytest.approx(theirs)


def test_correlation_follows_from_the_analysis_of_variance():
    names, weights, hits = clustered(2)
    ratio = stats.f_oneway(*(hits[names == name] for name in set(names))).statistic

    tally = Sample(names, weights).tally(hits, np.ones(len(hits), bool))

    assert tally.correlation() == pytest.approx((ratio - 1) / (ratio + 8 - 1))


def test_with_no_miss_the_bootstrap_is_flagged_and_the_default_keeps_a_width():
    sample = Sample(np.repeat(np.arange(8), 4))

    published, default = (sample.share([True] * 32, interval=kind) for kind in (PUBLISHED, DEFAULT))

    assert (published.low, published.high) == (1, 1)
    assert "zero width" in published.note
    assert default.low < 0.9


def test_the_bootstrap_does_not_depend_on_row_order():
    columns = np.array(clustered(3))

    def limits(names, weights, hits, seed=5):
        found = Sample(names, weights, seed=seed).share(hits, interval=PUBLISHED)
        return pytest.approx((found.low, found.high))

    assert limits(*columns).expected == limits(*columns[:, ::-1])
    assert limits(*columns).expected != limits(*columns, seed=6)


def test_the_default_holds_where_the_published_bootstrap_does_not():
    generator = np.random.default_rng(0)
    truth, tally = simulate(generator, 10_000, (10, 9, 13), 0.8, 0.3)["precision"]

    assert held(truth, tally.default_limits()) > 0.93
    assert mean_width(tally.default_limits()) < mean_width(tally.korn_graubard_limits())
    assert held(truth, bootstrap_limits(generator, tally, 300)) < 0.9


def test_a_paired_interval_holds_the_true_difference_and_gains_from_pairing():
    generator = np.random.default_rng(0)
    everything, holds, gains = np.ones(120, bool), [], []
    for seed in range(150):
        names, weights, first = clustered(seed, 12, 10)
        second = first & (generator.random(120) < 0.85)
        sample = Sample(names, weights)
        found = paired_difference(sample, (first, everything), (second, everything))
        alone = sample.share(first)
        holds.append(found.low <= 2 / 3 * 0.15 <= found.high)
        gains.append((found.high - found.low) / (alone.high - alone.low))

    assert np.mean(holds) > 0.93
    assert np.median(gains) < 1


def test_a_bootstrap_that_is_left_out_says_so():
    found = Sample(range(25_001)).share(np.arange(25_001) % 2, interval=PUBLISHED)

    assert (found.low, found.note) == (None, "No bootstrap for more than 25,000 submissions.")
