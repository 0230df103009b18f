import re

import pytest

from tests.annotator.web.stored import stored_labels
from tests.support.factories import A, B, C, make_round
from tests.support.pages import field, signed_in


@pytest.fixture
def disagreement(app, study):
    """Two raters differ on items 1 and 2 and agree on 3. Gives rater-1 and their first item."""
    make_round(study)
    first, second = signed_in(app, study), signed_in(app, study, "rater-2")
    urls = [first.label(A, note="CANARY", support="a.json: f1 = 0.9") for _ in range(3)]
    for label in B, C, A:
        second.label(label, kind="run")
    return first, urls[0]


def first_case(client):
    page = client.get("/adjudicate/").text
    return "/adjudicate/cases/" + page.split("/adjudicate/cases/")[1].split('"')[0]


def rule(client, url, label, **form):
    form = {"seen": field(client.get(url).text, "seen"), **form}
    return client.submit(url, label=label, round="development", **form)


def test_a_case_shows_labels_and_notes_without_names(app, study, disagreement):
    judge = signed_in(app, study, "judge-1", "adjudicator")
    page = judge.get(first_case(judge)).text
    assert all(text in page for text in ("CANARY", "a.json: f1 = 0.9", "other run", "0 of 2"))
    queue = judge.get("/adjudicate/").text
    assert re.search(r"<b>0\.00\d</b>", queue) and "Wrong source" in queue
    assert "rater-" not in page + queue
    assert "certified" not in page


def test_a_ruling_leads_to_the_next_case_and_changes_no_label(app, study, disagreement):
    judge, before = signed_in(app, study, "judge-1", "adjudicator"), stored_labels(study)
    following = rule(judge, first_case(judge), C)
    assert "1 of 2 settled" in following.text
    assert "2 of 2 settled" in rule(judge, following.request.path, A).text
    assert stored_labels(study) == before


def test_a_ruling_stays_and_is_flagged_when_a_label_under_it_changes(app, study, disagreement):
    rater, item = disagreement
    judge = signed_in(app, study, "judge-1", "adjudicator")
    url = first_case(judge)
    rule(judge, url, C)
    seen = field(judge.get(url).text, "seen")
    rater.label(B, item)
    reply = rule(judge, url, A, seen=seen, reason="Typed with care.")
    assert reply.status_code == 409
    assert "Ruled <b>Not found</b>" in reply.text and "A label has changed since" in reply.text
    assert "Typed with care." in reply.text


def test_someone_who_still_labels_sees_no_case_until_they_unseal(app, study, disagreement):
    url = first_case(signed_in(app, study, "judge-1", "adjudicator"))
    lead = signed_in(app, study, "lead-1", "lead", annotates=True)
    assert "/cases/" not in lead.get("/adjudicate/").text
    assert {lead.get(url + page).status_code for page in ("", "/paper", "/files")} == {403}
    assert url in lead.submit("/adjudicate/unseal", round="development").text
    lead.label(C)
    assert stored_labels(study, "blind")[-1] == ("lead-1", "1", C, False)
    assert "One of these labels is yours" in lead.get(url).text
