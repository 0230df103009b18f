from collections import Counter

import pytest
from hypothesis import given, strategies as st

from labels.errors import InputError
from labels.stats.forecasts import expected_intervals
from labels.stats.sampling import (
    allocate,
    draw_practice,
    draw_strata,
    pick_submissions,
    split_halves,
)


def verdicts(certified, uncertified):
    return {n: n < certified for n in range(certified + uncertified)}


def test_the_published_quotas():
    assert (allocate(100, 100, 22, 0.4), allocate(100, 100, 9, 0.4)) == ((9, 13), (4, 5))


@given(st.integers(0, 40), st.integers(0, 40), st.integers(1, 30), st.floats(0, 1), st.data())
def test_weights_add_up_to_each_stratum_with_or_without_practice(yes, no, quota, share, data):
    strata = draw_strata("s", verdicts(yes, no), quota, share, 0)
    assert [len(stratum.claims) for stratum in strata] == [n for n in (yes, no) if n]
    assert sum(len(stratum.drawn) for stratum in strata) <= max(quota, 2)
    count = data.draw(st.integers(0, yes + no - len(strata)))
    strata, practice = draw_practice(strata, count, 0)
    used = [claim for _, claim in practice] + [c for stratum in strata for c in stratum.drawn]
    assert len(practice) == count and len(set(used)) == len(used)
    for stratum in strata:
        assert stratum.weight * len(stratum.drawn) == pytest.approx(len(stratum.claims))


def test_every_claim_carries_the_same_weight_on_average_when_practice_eats_into_the_draw():
    carried = Counter()
    for seed in range(1500):
        strata, _ = draw_practice(draw_strata("s", verdicts(6, 3), 7, 0.5, seed), 4, seed)
        for stratum in strata:
            carried.update(dict.fromkeys(stratum.drawn, stratum.weight / 1500))
    assert [carried[claim] for claim in range(9)] == pytest.approx([1] * 9, abs=0.1)


def test_more_practice_than_can_be_spared_is_refused():
    with pytest.raises(InputError, match="spare 2 claims"):
        draw_practice(draw_strata("s", verdicts(2, 2), 22, 0.4, 0), 3, 0)


def test_halves_by_submission_share_none():
    names = list("abcde" * 3)
    halves = set(zip(names, split_halves(names, "submission", 0), strict=True))
    assert Counter(half for _, half in halves) == {"tune": 3, "test": 2}
    with pytest.raises(InputError):
        split_halves(["a", "a"], "submission", 0)


def test_picking_for_each_agent():
    agents = {"a1": "a", "a2": "a", "a3": "a", "b1": "b"}
    picked = pick_submissions(agents, 2, 0, per_agent=True)
    assert Counter(agents[name] for name in picked) == {"a": 2, "b": 1}
    with pytest.raises(InputError, match="--meta"):
        pick_submissions({"a1": None}, 1, 0, per_agent=True)


def test_more_submissions_promise_narrower_intervals_and_one_promises_none():
    def widths(count):
        strata = [
            s for n in range(count) for s in draw_strata(str(n), verdicts(30, 60), 22, 0.4, 0)
        ]
        return [outlook.high - outlook.low for outlook in expected_intervals(strata)]

    few, many = widths(8), widths(32)
    assert len(few) == 2 and all(
        0 < narrow < 0.6 * wide for narrow, wide in zip(many, few, strict=True)
    )
    assert widths(1) == []
