import pytest

from annotator.errors import Sealed
from annotator.study.audit import audit_log
from annotator.study.blinding import seals
from annotator.study.blinding.screens import show_item
from annotator.study.labelling.adjudication import rule, show_case
from annotator.study.labelling.cases import adjudication_queue
from annotator.study.raters.people import set_role
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.oversight import close_round, round_labels, send_back
from tests.support.factories import A, B, give, import_letters, label_next, make_person, make_round
from tests.support.stored import stored_labels


@pytest.fixture
def lead(study):
    make_round(study, items=2)
    return make_person(study, "lead", "lead", annotates=True)


def blind(study):
    return [row.blind for row in stored_labels(study) if row.rater == "lead"]


def test_a_lead_with_items_left_learns_nothing_of_the_round(study, lead):
    other = make_person(study)
    [theirs] = label_next(study, other, "A")
    give(study, other, show_item(study, other, theirs.id), B, reason="CANARY")
    label_next(study, lead, "A")
    [entry] = adjudication_queue(study, None)
    for look in (
        lambda: adjudication_queue(study, lead, "development"),
        lambda: show_case(study, lead, entry.id),
        lambda: rule(study, lead, entry.id, A),
        lambda: round_labels(study, lead, "development"),
        lambda: round_labels(study, lead, "development "),
        lambda: adjudication_queue(study, lead, " development"),
        lambda: send_back(study, "development", "1", "rater-1", "?", by=lead),
        lambda: close_round(study, "development", force=True, by=lead),
    ):
        with pytest.raises(Sealed):
            look()
    assert adjudication_queue(study, lead) == []
    assert dashboard(study, lead)[0].open_cases is None
    assert "CANARY" not in repr(audit_log(study, lead))
    assert seals.sealed_submissions(study, lead) == {"development-paper-1"}
    label_next(study, lead, "A")
    assert "CANARY" in repr(audit_log(study, lead))
    assert adjudication_queue(study, lead) == [entry]
    assert blind(study) == [True, True]


def test_unsealing_early_is_recorded_once_and_later_labels_are_not_blind(study, lead):
    label_next(study, lead, "A")
    seals.unseal(study, lead, "development")
    seals.unseal(study, lead, "development")
    assert seals.sealed_rounds(study, lead) == set()
    label_next(study, lead, "A")
    assert blind(study) == [True, False]
    assert [line.person for line in audit_log(study, lead)[0] if line.action == "unseal"] == [
        "lead"
    ]


def test_a_revision_is_blind_until_the_finished_round_has_been_looked_at(study, lead):
    import_letters(study, "rater-2", "CC")
    first, _ = label_next(study, lead, "AA")
    dashboard(study, lead)
    give(study, lead, show_item(study, lead, first.id), B)
    adjudication_queue(study, lead)
    give(study, lead, show_item(study, lead, first.id), "C")
    assert blind(study) == [True, True, True, False]


def test_stepping_out_of_annotating_and_back_is_an_unseal(study, lead):
    set_role(study, "lead", "lead", annotates=False, by=lead)
    assert seals.sealed_rounds(study, lead) == set()
    set_role(study, "lead", "lead", annotates=True, by=lead)
    label_next(study, lead, "A")
    assert blind(study) == [False]
