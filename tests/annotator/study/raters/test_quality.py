import pytest

from annotator.study.blinding.screens import next_items
from annotator.study.labelling.adjudication import rule
from annotator.study.labelling.cases import adjudication_queue
from annotator.study.raters.quality import round_quality
from tests.support.factories import A, B, C, give, label_next, make_person, make_round
from tests.support.world import run_command


def counts(rate):
    return rate.hits, rate.trials


def test_someone_who_tires_shows_in_every_figure(study):
    ann, bo, lead = (make_person(study, *who) for who in (["ann"], ["bo"], ["lead", "lead"]))
    make_round(study, items=16, practice=2)
    label_next(study, ann, "A" * 18, seconds=20)
    label_next(study, bo, "AC" + "A" * 8, seconds=20)
    label_next(study, bo, "B" * 8, seconds=4)
    first, second = adjudication_queue(study, lead)[:2]
    rule(study, lead, first.id, A)
    rule(study, lead, second.id, B)

    found = round_quality(study, None, "development")
    steady, tired = found.raters
    assert found.quick_below == 5
    assert [counts(steady.practice), counts(steady.quick)] == [(2, 2), (0, 16)]
    rates = (tired.practice, tired.rulings, tired.agreement, tired.quick)
    assert list(map(counts, rates)) == [(1, 2), (1, 2), (9, 16), (8, 16)]
    assert (tired.practice.low, tired.practice.high) == pytest.approx((0.0126, 0.9874), abs=1e-4)
    assert (steady.drifts, tired.drifts) == (False, True)
    assert tired.confusions == ((B, A, 7), (C, A, 1))
    assert [drift.measure for drift in tired.drift if drift.clear] == ["agreement", "quick", A, B]
    assert "9 of 16 (30% to 80%)" in run_command(study, "quality", "development")


def test_a_repeat_is_set_against_the_first_answer_and_counts_nowhere_else(sqlite_study):
    make_round(sqlite_study, items=2, repeats=2)
    ann, seen, answers = make_person(sqlite_study), set(), iter("AB")
    while queue := next_items(sqlite_study, ann, 1):
        text = queue[0].snapshot["text"]
        give(sqlite_study, ann, queue[0], next(answers) if text in seen else "A")
        seen.add(text)
    [found] = round_quality(sqlite_study, None, "development").raters
    assert (found.labels, counts(found.repeats), found.confusions) == (2, (1, 2), ())
