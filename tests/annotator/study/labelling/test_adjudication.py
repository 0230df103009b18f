import pytest

from annotator.errors import Conflict, Forbidden, Missing
from annotator.store.models import Judgment, Ruling, Submission
from annotator.study.blinding.screens import next_items, show_item
from annotator.study.labelling.adjudication import rule, show_case, store_ruling
from annotator.study.labelling.answers import flag_item
from annotator.study.labelling.cases import adjudication_queue
from annotator.study.raters.ratings import ensure_rater
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.oversight import close_round
from tests.support.factories import (
    A,
    B,
    C,
    give,
    import_letters,
    label_next,
    make_person,
    make_round,
)
from tests.support.stored import rows_of, stored_labels


@pytest.fixture
def judge(study):
    return make_person(study, "adjudicator", "adjudicator")


def test_the_queue_holds_disagreements_and_flags_among_people(study, judge):
    make_round(study, items=4)
    person = make_person(study)
    label_next(study, person, "AAA", note="CANARY")
    flag_item(study, person, next_items(study, person)[0].id, "Table is garbled.")
    import_letters(study, "rater-2", "ABA")
    import_letters(study, "model", "CCCC", kind="model")
    disagreement, flag = adjudication_queue(study, judge)
    assert [(e.name, e.cause) for e in (disagreement, flag)] == [
        ("2", "disagreement"),
        ("4", "flag"),
    ]
    case = show_case(study, judge, disagreement.id)
    assert [(said.label, said.note) for said in case.opinions] == [(A, "CANARY"), (B, "")]
    assert "rater-" not in repr(case) and "certified" not in repr(case)
    assert show_case(study, judge, flag.id).flags == ("Table is garbled.",)
    with pytest.raises(Forbidden):
        adjudication_queue(study, person)
    with pytest.raises(Forbidden):
        show_case(study, person, flag.id)


def test_a_ruling_stands_beside_the_labels_and_is_flagged_when_one_changes(study, judge):
    make_round(study, items=1)
    person = make_person(study)
    [screen] = label_next(study, person, "A")
    import_letters(study, "rater-2", "B")
    before, [entry] = stored_labels(study), adjudication_queue(study, judge)
    seen = show_case(study, judge, entry.id).version
    for _ in range(2):
        rule(study, judge, entry.id, C, reason="Neither.", seen=seen)
    assert stored_labels(study) == before and len(rows_of(study, Ruling)) == 1
    [entry] = adjudication_queue(study, judge)
    assert (entry.ruling, entry.stale, entry.open) == (C, False, False)
    seen = show_case(study, judge, entry.id).version
    give(study, person, show_item(study, person, screen.id), B)
    [entry] = adjudication_queue(study, judge)
    assert (entry.ruling, entry.stale, entry.open) == (C, True, True)
    with pytest.raises(Conflict):
        rule(study, judge, entry.id, A, seen=seen)
    rule(study, judge, entry.id, B)
    assert [row.label for row in rows_of(study, Ruling)] == [C, B]
    close_round(study, "development")
    with pytest.raises(Conflict, match="closed"):
        rule(study, judge, entry.id, A)


def test_a_ruling_on_ones_own_label_is_marked(study):
    make_round(study, items=1)
    lead = make_person(study, "lead", "lead", annotates=True)
    label_next(study, lead, "A")
    import_letters(study, "rater-2", "B")
    [entry] = adjudication_queue(study, lead)
    assert show_case(study, lead, entry.id).own
    rule(study, lead, entry.id, A)
    assert rows_of(study, Ruling)[0].own


def test_a_fixed_random_share_of_agreed_items_is_checked(sqlite_study):
    make_round(sqlite_study, items=200, check_share=0.25)
    for name in ("rater-1", "rater-2"):
        make_person(sqlite_study, name)
    import_letters(sqlite_study, "rater-1", "A" * 200)
    assert adjudication_queue(sqlite_study, None) == []
    import_letters(sqlite_study, "rater-2", "A" * 200)
    queue = adjudication_queue(sqlite_study, None)
    assert 35 <= len(queue) <= 65 and {entry.cause for entry in queue} == {"check"}
    assert adjudication_queue(sqlite_study, None) == queue


def test_an_imported_ruling_is_stored_once(study):
    make_round(study)
    assert [store_ruling(study, "development", "1", "adjudicator", C) for _ in "12"] == [
        True,
        False,
    ]
    with pytest.raises(Missing):
        store_ruling(study, "development", "99", "adjudicator", C)


def test_an_adjudicator_reads_the_judges_reasons_without_names(study, judge):
    with study.writing() as session:
        session.add(submission := Submission(name="s"))
        for name, repeat, label, reason in (
            ("x", 0, A, ""),
            ("x", 1, A, "Fine."),
            ("y", 0, B, "No."),
        ):
            rater = ensure_rater(session, f"judge-{name}", "judge")
            about = {"submission_id": submission.id, "scheme": "s", "criterion": "c1"}
            session.add(
                Judgment(rater_id=rater.id, repeat=repeat, label=label, reason=reason, **about)
            )
    item = NewItem({}, "1", submission.id, criterion="c1")
    create_round(study, "development", [item], subject="criterion")
    import_letters(study, "rater-1", "A")
    import_letters(study, "rater-2", "B")
    case = show_case(study, judge, adjudication_queue(study, judge)[0].id)
    assert [(reason.label, reason.note) for reason in case.reasons] == [(A, "Fine."), (B, "No.")]
    assert "judge-" not in repr(case)
