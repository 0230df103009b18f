from collections import Counter

import pytest
from hypothesis import given, strategies as st

from labels.errors import InputError
from labels.stats.sampling import (
    CERTIFIED,
    DISCREPANCY,
    SET_ASIDE,
    UNCERTIFIED,
    Quota,
    allocate,
    draw_practice,
    draw_strata,
    pick_submissions,
    split_halves,
    top_up,
)
from labels.stats.shares.forecasts import expected_intervals


def verdicts(certified, uncertified, discrepancies=0, aside=0):
    kinds = [[CERTIFIED]] * certified + [[UNCERTIFIED]] * uncertified
    kinds += [[DISCREPANCY, UNCERTIFIED]] * discrepancies + [[SET_ASIDE, UNCERTIFIED]] * aside
    return dict(enumerate(kinds))


def test_the_published_quotas():
    sizes = {CERTIFIED: 100, UNCERTIFIED: 100}
    assert [list(allocate(sizes, Quota(n, 0.4)).values()) for n in (22, 9)] == [[9, 13], [4, 5]]


@given(st.integers(0, 40), st.integers(0, 40), st.integers(1, 30), st.floats(0, 1), st.data())
def test_weights_add_up_to_each_stratum_with_or_without_practice(yes, no, quota, share, data):
    strata = draw_strata("s", verdicts(yes, no), Quota(quota, share), 0)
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
        strata, _ = draw_practice(draw_strata("s", verdicts(6, 3), Quota(7, 0.5), seed), 4, seed)
        for stratum in strata:
            carried.update(dict.fromkeys(stratum.drawn, stratum.weight / 1500))
    assert [carried[claim] for claim in range(9)] == pytest.approx([1] * 9, abs=0.1)


def test_more_practice_than_can_be_spared_is_refused():
    with pytest.raises(InputError, match="spare 2 claims"):
        draw_practice(draw_strata("s", verdicts(2, 2), Quota(22, 0.4), 0), 3, 0)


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
            s
            for n in range(count)
            for s in draw_strata(str(n), verdicts(30, 60), Quota(22, 0.4), 0)
        ]
        return [outlook.high - outlook.low for outlook in expected_intervals(strata)]

    few, many = widths(8), widths(32)
    assert len(few) == 2 and all(
        0 < narrow < 0.6 * wide for narrow, wide in zip(many, few, strict=True)
    )
    assert widths(1) == []


@given(st.lists(st.integers(0, 30), min_size=4, max_size=4), st.integers(1, 30), st.floats(0, 1))
def test_four_strata_cover_every_claim_within_the_quota(sizes, quota, share):
    strata = draw_strata("s", verdicts(*sizes), Quota(quota, share, 0.3, 0.1), 0)

    assert sorted(claim for s in strata for claim in s.claims) == list(range(sum(sizes)))
    assert sum(s.weight * len(s.drawn) for s in strata) == pytest.approx(sum(sizes))
    assert sum(len(s.drawn) for s in strata) <= max(quota, 2)
    assert quota < 4 or len(strata) == sum(map(bool, sizes))


def test_with_a_share_of_0_the_draw_is_that_from_two_strata():
    merged = draw_strata("s", verdicts(20, 10, 5, 5), Quota(9, 0.4), 3)

    assert merged == draw_strata("s", verdicts(20, 20), Quota(9, 0.4), 3)


def test_after_a_top_up_every_claim_still_carries_the_same_weight_on_average():
    carried = Counter()
    for seed in range(1000):
        first = draw_strata("s", verdicts(6, 5, 2), Quota(5, 0.4, 0.3), seed)
        strata = top_up(first, 4, {}, seed)
        assert [len(stratum.drawn) for stratum in strata] == [5, 2, 2]
        for stratum in strata:
            carried.update(dict.fromkeys(stratum.drawn, stratum.weight / 1000))
    assert [carried[claim] for claim in range(13)] == pytest.approx([1] * 13, abs=0.1)
