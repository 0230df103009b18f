import pytest

from annotator.errors import StudyError
from annotator.study.blinding.screens import next_items
from annotator.study.raters.people import deactivate
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.teams import set_team, team_effects
from tests.support.factories import label_all, label_next, make_person, make_round
from tests.support.stored import stored_labels
from tests.support.world import run_command


def people(study):
    return [make_person(study, name) for name in ("ann", "bo", "cy")]


def status(study):
    return dashboard(study, None)[0]


def test_a_pair_that_lost_one_says_so_and_finishes_with_another(study):
    ann, bo, cy = people(study)
    make_round(study, team=("ann", "bo"), raters=2)
    label_all(study, ann), label_next(study, bo, "A")
    deactivate(study, "bo")
    assert (status(study).unfinished, status(study).people_lacking) == (2, 1)
    assert "ann, cy" in run_command(study, "team", "development", "ann", "cy")
    assert len(label_all(study, cy)) == 2
    assert (status(study).unfinished, status(study).people_lacking) == (0, 0)


def test_a_round_for_everyone_is_not_settled_on_single_labels(sqlite_study):
    ann, bo, cy = people(sqlite_study)
    make_round(sqlite_study, team=("ann", "bo"))
    label_all(sqlite_study, ann), label_next(sqlite_study, bo, "A")
    deactivate(sqlite_study, "bo")
    assert "Only one person has labelled 2 items" in status(sqlite_study).warnings[0]
    set_team(sqlite_study, "development", ())
    label_all(sqlite_study, cy)
    assert status(sqlite_study).warnings == ()


def test_those_who_leave_give_back_their_items_and_a_lead_who_joins_is_not_blind(sqlite_study):
    ann, bo, _ = people(sqlite_study)
    lead = make_person(sqlite_study, "lead", "lead", annotates=True)
    make_round(sqlite_study, team=("ann",), raters=1, second=1, second_rater="bo")
    assert len(next_items(sqlite_study, ann, 3)) == 3
    set_team(sqlite_study, "development", ["lead", "cy"])
    assert next_items(sqlite_study, ann) == next_items(sqlite_study, bo) == []
    assert len(label_all(sqlite_study, lead)) == 3
    assert not any(label.blind for label in stored_labels(sqlite_study))
    assert (status(sqlite_study).unfinished, status(sqlite_study).people_lacking) == (1, 0)


def test_a_lead_is_told_that_leaving_the_team_ends_their_blindness(sqlite_study):
    people(sqlite_study), make_person(sqlite_study, "lead", "lead", annotates=True)
    make_round(sqlite_study)
    effects = team_effects(sqlite_study, "development", ["ann"])
    assert [effect.split()[0] for effect in effects if "blind again" in effect] == ["lead"]


def test_more_people_per_item_opens_one_more_place_on_each(study):
    ann, bo, cy = people(study)
    make_round(study, raters=1)
    label_all(study, ann)
    set_team(study, "development", (), raters=2)
    assert [len(label_all(study, person)) for person in (ann, bo, cy)] == [0, 3, 0]


@pytest.mark.parametrize(("names", "raters"), [(["nobody"], None), (["ann"], 1)])
def test_a_refused_change_changes_nothing(sqlite_study, names, raters):
    people(sqlite_study)
    make_round(sqlite_study, team=("ann", "bo"), raters=2)
    with pytest.raises(StudyError):
        set_team(sqlite_study, "development", names, raters=raters)
    assert status(sqlite_study).team == ("ann", "bo")
