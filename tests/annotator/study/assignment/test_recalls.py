import pytest

from annotator.errors import StudyError
from annotator.study.assignment.recalls import recall_labels
from annotator.study.blinding.screens import next_items
from annotator.study.rounds.guides import edit_guide
from annotator.study.rounds.oversight import close_round, send_back
from tests.support.commands import output
from tests.support.factories import A, B, give, label_all, label_next, make_person, make_round
from tests.support.pages import signed_in


def texts(screens):
    return [screen.snapshot["text"] for screen in screens]


def test_only_the_chosen_kind_under_an_old_guide_in_an_open_round_goes_back(app, study):
    person = make_person(study)
    make_round(study, "closed", items=1)
    label_next(study, person, "B")
    close_round(study, "closed")
    make_round(study, items=4, practice=1)
    label_next(study, person, "BBA")
    with pytest.raises(StudyError, match="has not changed"):
        recall_labels(study, [B])
    edit_guide(study, "Seeds matter.")
    label_next(study, person, "B")

    lead = signed_in(app, study, "lead", "lead", annotates=False)
    refused = lead.submit("/lead/guide/send-back", comment="On seeds")
    assert refused.status_code == 400 and 'value="On seeds"' in refused.text
    assert (
        "1 label will go back"
        in lead.submit("/lead/guide/send-back", label=B, comment="On seeds").text
    )
    back, new = label_all(study, person, B)
    assert texts([back, new]) == ["0.001", "0.004"]
    assert (back.returned, back.comment, back.own.label) == (True, "On seeds", B)
    assert recall_labels(study, [B]).labels == 0


def test_a_lead_who_labels_is_not_told_how_many(sqlite_study):
    make_round(sqlite_study)
    label_next(sqlite_study, make_person(sqlite_study), "AB")
    edit_guide(sqlite_study, "Seeds matter.")
    lead = make_person(sqlite_study, "lead", "lead", annotates=True)
    assert str(recall_labels(sqlite_study, [B], by=lead)).startswith("Those labels")
    assert "1 label will" in output("guide", "--send-back", A, "--study", sqlite_study.folder)


def test_no_label_returns_while_a_repeat_may_come_and_no_item_returns_twice(sqlite_study):
    make_round(sqlite_study, items=8, repeats=4)
    person = make_person(sqlite_study)
    before = label_next(sqlite_study, person, "B" * 9)
    assert len(set(texts(before))) < 9
    edit_guide(sqlite_study, "Seeds matter.")
    assert recall_labels(sqlite_study, [B]).labels == len(set(texts(before)))
    after = label_all(sqlite_study, person)
    assert [screen.own for screen in after[:3]] == [None] * 3
    assert sorted(texts(after[3:])) == sorted(set(texts(before)))


def test_one_item_waits_for_its_repeat_too(sqlite_study):
    make_round(sqlite_study, items=1, repeats=1)
    person = make_person(sqlite_study)
    [original] = label_next(sqlite_study, person, "B")
    [repeat] = next_items(sqlite_study, person)
    send_back(sqlite_study, "development", "1", "rater-1", "Which run?")
    assert next_items(sqlite_study, person) == [repeat]
    give(sqlite_study, person, repeat)
    assert [(s.id, s.comment) for s in next_items(sqlite_study, person)] == [
        (original.id, "Which run?")
    ]
