"""Triage from its preview to the confirmed errors."""

import json

from annotator.study.labelling.adjudication import rule
from annotator.study.labelling.cases import adjudication_queue
from annotator.study.reports.findings import confirmed_errors
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.oversight import close_round
from annotator.study.rounds.teams import set_team
from annotator.study.sampling.draw import Sampling, draw_round
from annotator.study.sampling.eligibility import undrawn_submissions
from annotator.study.sampling.triage import TriageScope, draw_triage
from tests.annotator.web.lead.forms import marked, press, rows, soup, words
from tests.support.factories import B, C, label_all, label_next, make_person, make_round
from tests.support.stored import stored_labels
from tests.support.world import run_command


def test_triage_asks_before_it_uses_submissions_up_and_by_default_uses_none(examples, lead_of):
    lead = lead_of(examples)
    offered = lead.get("/lead/triage")
    assert "It takes 4 of the 4 unreserved submissions" in words(offered)
    assert soup(offered).select("input[type=checkbox][required]")
    draw_round(examples, "first", Sampling(1, submissions=("schedules",)))
    offered = lead.get("/lead/triage")
    [[name, claims, _]] = rows(offered, "Claims by paper")
    press(lead, offered, "Draw the round")
    assert (name, dashboard(examples, None)[1].items) == ("schedules", int(claims))
    assert len(undrawn_submissions(examples)) == 3


def test_the_first_releases_triage_form_still_draws_at_once(examples, lead_of):
    lead_of(examples).submit("/lead/triage", name="old", point="rival:strict", limit="", raters=1)
    assert [round_.name for round_ in dashboard(examples, None)] == ["old"]


def test_the_discrepancies_of_one_paper_end_in_a_list_of_confirmed_errors(examples, lead_of):
    lead, chosen = lead_of(examples), {"submissions": "paper:schedules", "claims": "discrepancies"}
    shown = press(lead, lead.get("/lead/triage"), "Draw the round", **chosen)
    [[_, claims, discrepancies]] = rows(shown, "Claims by paper")
    assert claims == discrepancies and dashboard(examples, None) == []
    press(lead, shown, "Draw the round")
    rater = make_person(examples)
    [wrong] = label_next(examples, rater, "B", note="=Another run's")
    label_all(examples, rater)
    link = soup(lead.get("/lead/")).select_one("a[href$=errors]")["href"]
    [[printed, _, label, _]] = rows(lead.get(link), "Errors in schedules")
    assert (printed, label) == (wrong.snapshot["text"], "Wrong source by rater-1 =Another run's")
    [error] = lead.get(f"{link}?format=json").json
    assert error["rival_value"] not in (None, float(printed)) and error["line"] > 1
    assert json.loads(run_command(examples, "errors", "triage", "--format", "json")) == [error]
    assert "'=Another run's" in lead.get(f"{link}?format=csv").text


def test_an_error_is_confirmed_by_all_its_raters_or_by_a_ruling(study):
    ann, bo, lead = (make_person(study, *who) for who in (["ann"], ["bo"], ["lead", "lead"]))
    make_round(study, "triage", items=6, kind="triage", raters=2)
    label_next(study, ann, "BBBBAC")
    label_next(study, bo, "BAACA")
    second, third, _ = adjudication_queue(study, lead)
    rule(study, lead, second.id, B)
    rule(study, lead, third.id, C)
    found = confirmed_errors(study, None, "triage")
    assert [(e.item, e.confirmed_by) for e in found.errors] == [("1", "ann, bo"), ("2", "ruling")]
    assert (found.settled, found.unsettled, found.not_found) == (4, 2, 1)


def test_where_everyone_labels_one_label_confirms_nothing(sqlite_study):
    ann, bo = (make_person(sqlite_study, name) for name in ("ann", "bo"))
    make_round(sqlite_study, items=2)
    label_next(sqlite_study, ann, "BB")
    label_next(sqlite_study, bo, "B")
    found = confirmed_errors(sqlite_study, None, "development")
    assert ([e.confirmed_by for e in found.errors], found.unsettled) == (["ann, bo"], 1)


def test_a_late_annotator_is_named_as_the_reason_that_errors_are_unsettled(sqlite_study, lead_of):
    lead, link = lead_of(sqlite_study), "/lead/rounds/development/errors"
    make_round(sqlite_study, items=1)
    label_next(sqlite_study, make_person(sqlite_study, "ann"), "B")
    assert "Yet to finish" not in words(lead.get(link))
    make_person(sqlite_study, "late")
    assert "Yet to finish: late." in words(lead.get(link))
    set_team(sqlite_study, "development", ["ann"])
    shown = words(lead.get(link))
    assert "settled 1 of 1 claim as errors" in shown and "Yet to finish" not in shown


def test_opening_the_errors_does_not_cost_a_lead_who_labels_their_blindness(examples, lead_of):
    lead, link = lead_of(examples, annotates=True), "/lead/rounds/triage/errors"
    draw_triage(examples, "triage", TriageScope(limit=1, submissions=("schedules",)))
    label_next(examples, lead.person, "B")
    assert rows(lead.get(link), "Errors in schedules")[0][3] == "Hidden"
    assert lead.get(f"{link}?format=json").json[0]["rival_value"] is None
    close_round(examples, "triage")
    draw_round(examples, "later", Sampling(1, submissions=("schedules",)))
    label_all(examples, lead.person)
    assert {label.blind for label in stored_labels(examples)[1:]} == {True}
    lead.submit("/lead/submissions/counts")
    assert lead.get(f"{link}?format=json").json[0]["rival_value"] is not None


def test_errors_and_quality_are_sealed_like_the_labels(sqlite_study, lead_of):
    make_round(sqlite_study, items=1)
    lead = lead_of(sqlite_study, annotates=True)
    pages = [f"/lead/rounds/development/{p}" for p in ("errors", "errors?format=csv", "quality")]
    assert [lead.get(page).status_code for page in pages] == [403] * 3
    label_all(sqlite_study, lead.person)
    assert [lead.get(page).status_code for page in pages] == [200] * 3
    assert rows(lead.get(pages[2]), "Quality of each annotator")[0][:2] == ["lead", "1"]


def test_triage_tells_nothing_of_a_sealed_papers_discrepancies(examples, lead_of):
    lead = lead_of(examples, annotates=True)
    draw_round(examples, "first", Sampling(2))
    reply = press(lead, lead.get("/lead/triage"), "Update the preview", claims="discrepancies")
    assert marked(reply) == {"claims": "discrepancies"} and not soup(reply).select("table")
