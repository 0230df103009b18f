from collections import Counter
from dataclasses import replace

import pytest

from annotator.errors import Forbidden, StudyError
from annotator.study.blinding.screens import Feedback, next_items, own_labels, own_rounds, show_item
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.practice import answer_practice
from tests.support.factories import A, B, give, label_all, make_person, make_round
from tests.support.stored import stored_labels


def test_practice_comes_first_for_everyone_and_never_counts(study):
    make_round(study, items=1, practice=2, raters=1)
    person = make_person(study)
    queue = next_items(study, person)
    assert [(s.practice, s.feedback) for s in queue] == [(True, None), (True, None), (False, None)]
    assert [give(study, person, s, B).feedback for s in queue] == [*[Feedback(A, "Why.")] * 2, None]
    assert [row.counts for row in stored_labels(study)] == [False, False, True]
    assert [s.practice for s in label_all(study, make_person(study, "rater-2"))] == [True, True]


def test_a_round_waits_for_the_answers_to_its_practice_items(study):
    create_round(study, "r", [NewItem({}, "real"), NewItem({}, "p", practice=True)])
    person = make_person(study)
    assert next_items(study, person) == [] and own_rounds(study, person)[0].waiting
    for item, label in ("real", A), ("p", "maybe"):
        with pytest.raises(StudyError):
            answer_practice(study, "r", item, label)
    assert answer_practice(study, "r", "p", B, "Run 4's.") == 0
    assert give(study, person, next_items(study, person)[0]).feedback == Feedback(B, "Run 4's.")


@pytest.mark.parametrize("overlap", [{}, {"raters": 1}])
def test_repeats_cannot_be_told_from_new_items(study, overlap):
    make_round(study, items=16, practice=1, repeats=4, **overlap)
    person, seen = make_person(study), []
    while queue := next_items(study, person):
        listed = own_labels(study, person, "development").screens
        assert not {s.snapshot["text"] for s in queue} & {s.snapshot["text"] for s in listed}
        # The list is always just the latest labels, so no gap in it points to a repeat.
        assert [s.id for s in listed] == [s.id for s in reversed(seen[-4:])]
        assert (queue[0].progress.done, queue[0].progress.total) == (len(seen), 21)
        give(study, person, queue[0])
        seen.append(queue[0])
    assert len({screen.id for screen in seen}) == 21
    originals = {}
    for place, screen in enumerate(seen):
        earlier, original = originals.setdefault(screen.snapshot["text"], (place, screen))
        assert replace(screen, id=original.id, progress=original.progress) == original
        assert place == earlier or place - earlier > 4
    assert Counter((row.repeat, row.counts) for row in stored_labels(study)) == {
        (0, True): 16,
        (1, False): 4,
        (0, False): 1,
    }
    assert len(own_labels(study, person, "development").screens) == 21


def test_repeats_are_spread_and_differ_between_people(sqlite_study):
    make_round(sqlite_study, items=40, repeats=5)
    for name in ("rater-1", "rater-2"):
        label_all(sqlite_study, make_person(sqlite_study, name))
    rows = stored_labels(sqlite_study)
    repeats = [
        [(n, r.item) for n, r in enumerate(own) if r.repeat] for own in (rows[:45], rows[45:])
    ]
    assert repeats[0] != repeats[1]
    assert all(len(own) == 5 and own[0][0] < 35 for own in repeats)


def test_an_original_stays_out_of_reach_even_in_a_tiny_round(study):
    make_round(study, items=1, repeats=3)
    person = make_person(study)
    [original] = next_items(study, person)
    give(study, person, original)
    [repeat] = next_items(study, person)
    assert own_labels(study, person, "development").screens == []
    with pytest.raises(Forbidden):
        show_item(study, person, original.id)
    assert give(study, person, repeat).progress.total == 2
    assert show_item(study, person, original.id).own.label == A


def test_repeats_do_not_heap_up_at_the_end_of_a_shared_round(sqlite_study):
    make_round(sqlite_study, items=160, raters=1, repeats=5)
    team = [make_person(sqlite_study, f"rater-{n}") for n in range(4)]
    while hands := [(one, s) for one in team for s in next_items(sqlite_study, one, 1)]:
        for person, screen in hands:
            give(sqlite_study, person, screen)
    rows = stored_labels(sqlite_study)
    assert sum(row.repeat for row in rows) == 20
    # An even spread puts 2 or 3 among the last 20.
    assert sum(row.repeat for row in rows[-20:]) <= 4
