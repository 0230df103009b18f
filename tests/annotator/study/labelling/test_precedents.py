from annotator.study.blinding.seals import unseal
from annotator.study.blinding.snapshots import text_snapshot
from annotator.study.labelling.adjudication import rule
from annotator.study.labelling.cases import adjudication_queue
from annotator.study.labelling.precedents import precedents
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.protocols import Protocol
from annotator.study.sampling.draw import draw_round
from annotator.study.submissions.intake import add_submissions
from tests.support.factories import A, B, C, import_letters, label_all, make_person
from tests.support.pages import signed_in
from tests.support.world import write_submission

SENTENCE = "Accuracy rose from 0.81 to 0.93."


def test_rulings_on_the_same_sentence_come_only_from_rounds_that_are_not_sealed(study):
    shown = [(SENTENCE, 19, 23), (SENTENCE, 27, 31), ("Loss fell to 0.2.", 13, 16)]
    for name in "first", "second":
        items = [NewItem(text_snapshot(*span), str(n)) for n, span in enumerate(shown, 1)]
        create_round(study, name, items, Protocol(), shuffle=False)
        import_letters(study, "rater-1", "AAA", name)
        import_letters(study, "rater-2", "BBB", name)
    judge = make_person(study, "judge-1", "adjudicator")
    case, *others = adjudication_queue(study, judge)
    rule(study, judge, others[0].id, A, reason="Replaced")
    for entry in others:
        rule(study, judge, entry.id, C, reason=f"{entry.round} {entry.name}")
    assert [p.reason for p in precedents(study, judge, case.id)] == [
        "second 2",
        "second 1",
        "first 2",
    ]

    lead = make_person(study, "lead", "lead", annotates=True)
    unseal(study, lead, "first")
    assert [p.reason for p in precedents(study, lead, case.id)] == ["first 2"]


def test_a_case_shows_the_rulings_on_its_own_papers_table(app, study, tmp_path):
    add_submissions(study, [write_submission(tmp_path / name) for name in ("one", "two")])
    draw_round(study, "development")
    label_all(study, make_person(study), A)
    label_all(study, make_person(study, "rater-2"), B)
    judge = signed_in(app, study, "judge-1", "adjudicator")
    queue = adjudication_queue(study, judge.person)
    for entry in queue:
        rule(study, judge.person, entry.id, C, why_differed="hard-case")
    pages = [judge.get(f"/adjudicate/cases/{entry.id}").text for entry in queue]
    assert sum("3 earlier rulings on this table" in page for page in pages) == 8
    assert sum("0 earlier rulings" in page for page in pages) == len(pages) - 8
    lead = signed_in(app, study, "lead", "lead", annotates=False)
    assert f"A hard case: {len(queue)}" in lead.get("/lead/rounds/development").text
