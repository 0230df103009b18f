"""Saving labels: once, for good, and never over one another."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

import pytest

from annotator.errors import Conflict, Forbidden, Missing, StudyError
from annotator.study import open_study
from annotator.study.audit import audit_log
from annotator.study.blinding.screens import Screen, next_items, own_labels, own_rounds, show_item
from annotator.study.labelling.answers import (
    Answer,
    LabelConflict,
    defer_item,
    flag_item,
    save_label,
)
from annotator.study.rounds import guides
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.oversight import close_round, rename_label, round_labels, send_back
from tests.support.factories import A, B, give, label_all, label_next, make_person, make_round
from tests.support.stored import everything, stored_labels


@pytest.fixture
def person(study):
    make_round(study)
    return make_person(study)


def test_a_label_sent_twice_is_stored_once_in_turn_and_in_parallel(study, person):
    first = next_items(study, person)[0]

    def send(_):
        return save_label(study, person, first.id, Answer(B, "one-key", note="n"))

    with ThreadPoolExecutor(4) as pool:
        replies = [*pool.map(send, range(4)), send(4)]
    assert {(reply.revision, reply.progress.done) for reply in replies} == {(1, 1)}
    assert [(row.item, row.label, row.note) for row in stored_labels(study)] == [("1", B, "n")]


def test_a_late_resend_does_not_undo_a_revision(study, person):
    first = next_items(study, person)[0]
    give(study, person, first, A, key="first")
    give(study, person, show_item(study, person, first.id), B)
    assert give(study, person, first, A, key="first").revision == 1
    assert show_item(study, person, first.id).own.label == B


def test_a_stale_tab_gets_a_conflict_and_the_first_label_stays(study, person):
    tab = next_items(study, person)[0]
    give(study, person, tab, A, key="tab-1")
    for key in ("tab-2", "tab-1"):
        with pytest.raises(LabelConflict) as caught:
            give(study, person, tab, B, key=key)
        assert (caught.value.label, caught.value.revision) == (A, 1)
    assert [(row.item, row.label) for row in stored_labels(study)] == [("1", A)]


def test_a_revision_keeps_the_first_pass_and_the_reason(study, person):
    [first] = label_next(study, person, "A")
    again = show_item(study, person, first.id)
    assert again.own.label == A
    assert give(study, person, again, B, reason="It is run 4's.").progress.done == 1
    assert [(row.revision, row.label, row.reason) for row in stored_labels(study)] == [
        (1, A, ""),
        (2, B, "It is run 4's."),
    ]
    line = audit_log(study, None)[0][0]
    assert (line.action, line.person, line.details["now"]) == ("revision", "rater-1", B)


def test_work_resumes_after_a_restart_with_no_item_twice(study, database_url):
    make_round(study, items=10)
    person = make_person(study)
    before = label_next(study, person, "AAAA")
    held = next_items(study, person)
    with open_study(study.folder, database_url) as restarted:
        assert next_items(restarted, person) == held
        after = label_all(restarted, person)
    assert [screen.snapshot["text"] for screen in before + after] == [
        f"0.{n:03}" for n in range(1, 11)
    ]


def test_nobody_reaches_another_persons_item(study, person):
    theirs = next_items(study, person)[0]
    other = make_person(study, "rater-2")
    for attempt in (show_item, defer_item, flag_item):
        with pytest.raises(Missing):
            attempt(study, other, theirs.id)
    with pytest.raises(Missing):
        give(study, other, theirs)
    with pytest.raises(Forbidden):
        next_items(study, make_person(study, "lead", "lead"))


def test_a_bad_answer_stores_nothing_and_odd_text_is_kept(study, person):
    first = next_items(study, person)[0]
    before = everything(study)
    for bad in ({"label": "maybe"}, {"key": ""}, {"tags": ("x",)}, {"note": "x" * 20_001}):
        with pytest.raises(StudyError):
            give(study, person, first, **bad)
    assert everything(study) == before
    odd = {
        "note": "📈 =1+1\r\n\x00\ud800",
        "seconds": float("nan"),
        "guide_version": 99,
        "key": "k",
    }
    assert give(study, person, first, **odd) == give(study, person, first, **odd)
    [row] = stored_labels(study)
    assert (row.note, row.seconds, row.guide_version) == ("📈 =1+1\r\n\ufffd\ufffd", None, 1)


def test_a_deferred_item_waits_in_the_list(study, person):
    first = next_items(study, person)[0]
    defer_item(study, person, first.id)
    assert len(label_all(study, person)) == 2
    [mine] = own_rounds(study, person)
    assert (mine.progress.done, mine.progress.total, mine.deferred) == (2, 3, 1)
    [waiting] = own_labels(study, person, "development").pending
    assert give(study, person, waiting).progress.done == 3


def test_an_item_sent_back_comes_next_and_confirming_it_is_recorded(study, person):
    [first] = label_next(study, person, "A")
    next_items(study, person)
    send_back(study, "development", "1", "rater-1", "Which run?")
    back = next_items(study, person)[0]
    assert dashboard(study, None)[0].unfinished == 3
    assert (back.id, back.comment, back.own.label) == (first.id, "Which run?", A)
    give(study, person, back, A, reason="Run 5, checked.")
    assert next_items(study, person)[0].id != first.id
    [row], _ = round_labels(study, None, "development")
    assert (row.first_label, row.revision, row.reason) == (A, 2, "Run 5, checked.")
    with pytest.raises(Missing):
        send_back(study, "development", "2", "rater-1", "Not labelled yet.")


def test_closing_locks_labels_but_still_acknowledges_a_resend(study, person):
    first, second, _ = next_items(study, person)
    give(study, person, first, key="sent")
    with pytest.raises(StudyError, match="2 items that await a label"):
        close_round(study, "development")
    close_round(study, "development", force=True)
    assert give(study, person, first, key="sent").revision == 1
    for screen in (second, show_item(study, person, first.id)):
        with pytest.raises(Conflict, match="closed"):
            give(study, person, screen, B)
    assert next_items(study, person) == []
    assert len(stored_labels(study)) == 1


def test_labels_record_their_guide_and_annotators_see_what_changed(study, person):
    label_next(study, person, "AA")
    first = guides.guide_versions(study)[0].text
    assert guides.edit_guide(study, first.replace("\n", "\r\n")) == 1
    assert guides.edit_guide(study, f"{first}Seeds matter.", summary="On seeds") == 2
    with pytest.raises(Conflict):
        guides.edit_guide(study, "Written in a stale tab.", replaces=1)
    [third] = label_next(study, person, "A")
    assert [row.guide_version for row in stored_labels(study)] == [1, 1, 2]
    assert guides.guide_versions(study)[0].text == first
    news = guides.read_guide(study, person, "development")
    assert third.guide_changed and news.summaries == ("On seeds",)
    assert [line for line in news.changes if line[0] != "same"] == [("added", "Seeds matter.")]
    guides.mark_guide_seen(study, person, "development", 2)
    assert not show_item(study, person, third.id).guide_changed


def test_renaming_a_label_strands_no_rating(study, person):
    screens = label_next(study, person, "BBB")
    before = stored_labels(study)
    rename_label(study, "development", B, "Misattributed")
    assert show_item(study, person, screens[0].id).scheme.choices[1].title == "Misattributed"
    assert stored_labels(study) == before
    with pytest.raises(StudyError):
        rename_label(study, "development", B, "")


def test_the_list_of_own_labels_is_paged(sqlite_study, monkeypatch):
    monkeypatch.setattr("annotator.study.blinding.screens.PAGE_SIZE", 2)
    make_round(sqlite_study)
    person = make_person(sqlite_study)
    label_next(sqlite_study, person, "ABC")
    pages = [own_labels(sqlite_study, person, "development", page) for page in (1, 2, 10**30)]
    shown = [([s.snapshot["text"] for s in page.screens], page.more) for page in pages]
    assert shown == [(["0.003", "0.002"], True), (["0.001"], False), (["0.001"], False)]


def test_an_annotator_is_shown_exactly_these_fields():
    assert {field.name for field in fields(Screen)} == {
        *("id", "round", "subject", "scheme", "snapshot", "practice", "feedback", "progress"),
        *("closed", "deferred", "returned", "comment", "flagged", "remarks", "revision", "own"),
        *("guide_version", "guide_changed", "recent_only"),
    }
