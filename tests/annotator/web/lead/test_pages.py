import re
import shutil

import pytest

from annotator.study.blinding.screens import next_items
from annotator.study.raters.people import list_people
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.guides import guide_versions
from annotator.study.sampling.draw import Sampling, draw_round
from annotator.study.submissions.catalogue import list_submissions
from annotator.study.submissions.intake import add_submissions
from annotator.study.submissions.points import list_points
from annotator.web import create_app
from tests.annotator.web.lead.forms import words
from tests.support.examples import EXAMPLES
from tests.support.factories import label_all, label_next, make_person, make_round
from tests.support.pages import signed_in, visitor

FORM = {
    "name": "first",
    "kind": "development",
    "point": "published:strict",
    "reference": "adjudicated",
    "per_submission": "5",
    "certified_share": "0.4",
    "split": "",
    "second": "0",
    "second_rater": "",
    "practice": "0",
    "repeats": "0",
    "check_share": "0",
}


def item_links(reply):
    return list(dict.fromkeys(re.findall(r'href="(/lead/items/\w+)"', reply.text)))


def test_an_empty_study_says_what_to_do_on_every_page(study, lead_of):
    lead = lead_of(study)
    for page in ("", "draw", "submissions/"):
        assert "<code>whichrun add FOLDER</code>" in lead.get(f"/lead/{page}").text


def test_a_refusal_that_quotes_markup_shows_it_as_text(study, lead_of):
    reply = lead_of(study).submit("/lead/people/revoke", name="`whichrun <img src=x>`")
    assert "&lt;img src=x&gt;" in reply.text and "<img src=x" not in reply.text


def test_a_round_can_be_drawn_from_chosen_submissions(examples, lead_of):
    lead_of(examples).submit("/lead/draw", draw="", submissions="schedules", **FORM)
    assert [row.name for row in list_submissions(examples) if row.rounds] == ["schedules"]


def test_a_preview_stores_nothing_and_is_what_gets_drawn(examples, lead_of):
    lead = lead_of(examples)
    preview = words(lead.submit("/lead/draw", **FORM))
    assert dashboard(examples, None) == []
    assert "95% interval near" in preview
    lead.submit("/lead/draw", draw="", **FORM)
    [drawn] = dashboard(examples, None)
    assert f"{drawn.items} claims from 4 submissions" in preview


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"per_submission": "many"}, "Not a valid integer"),
        ({"certified_share": "nan"}, "between 0 and 1"),
        ({"kind": "confirmation"}, "frozen point"),
        ({"name": "a/b"}, "no slash"),
        ({"practice": "5000"}, "can spare"),
    ],
)
def test_a_refused_draw_names_the_cause_and_keeps_what_was_typed(examples, change, cause, lead_of):
    reply = lead_of(examples).submit("/lead/draw", draw="", **FORM | {"seed": "4711"} | change)
    assert reply.status_code == 400
    assert cause in words(reply)
    assert 'value="4711"' in reply.text
    assert dashboard(examples, None) == []


def test_a_confirmation_round_takes_the_reserved_submissions_and_a_frozen_point(examples, lead_of):
    lead = lead_of(examples)
    lead.submit("/lead/submissions/reserve", count="2", scope="", seed="1")
    lead.submit("/lead/freeze", name="mine", scorer="published", tau="0.2", rho="")
    assert [(p.name, p.tau, p.rho) for p in list_points(examples)] == [("mine", 0.2, 0.1)]
    offered = lead.get("/lead/draw?kind=confirmation")
    assert 'selected value="frozen:mine"' in offered.text and "2 submissions" in words(offered)
    stated = {"kind": "confirmation", "point": "frozen:mine", "target": "0.9"}
    lead.submit("/lead/draw", draw="", **FORM | stated)
    [drawn] = dashboard(examples, None)
    assert (drawn.point, drawn.target, drawn.reference) == ("mine", 0.9, "adjudicated")
    rows = list_submissions(examples)
    assert sorted((row.reserved, bool(row.rounds)) for row in rows) == [
        *[(False, False)] * 2,
        *[(True, True)] * 2,
    ]


def test_a_round_opens_once_the_lead_has_answered_its_practice_items(examples, lead_of):
    lead, rater = lead_of(examples), make_person(examples)
    page = lead.submit("/lead/draw", draw="", **FORM | {"practice": "2"})
    first, second = item_links(page)
    lead.submit(f"{first}/answer", label="not-found", explanation="No file has it.")
    assert next_items(examples, rater) == []
    lead.submit(f"{second}/answer", label="traceable")
    assert next_items(examples, rater)[0].practice


def test_verdicts_are_sealed_on_every_lead_page_until_unsealed(examples, lead_of):
    draw_round(examples, "first")
    label_next(examples, make_person(examples), "B", note="CANARY")
    [item] = item_links(
        signed_in(create_app(examples), examples, "other", "lead").get("/lead/rounds/first/labels")
    )
    lead = lead_of(examples, annotates=True)
    guarded = ("/lead/submissions/1", "/lead/rounds/first/labels", item, f"{item}/files")
    assert [lead.get(url).status_code for url in guarded] == [403] * 4
    assert "uncertified" not in lead.get("/lead/draw").text
    lead.submit("/lead/rounds/first/unseal")
    assert [lead.get(url).status_code for url in guarded] == [200] * 4
    assert "uncertified" in lead.get("/lead/draw").text
    assert "CANARY" in lead.get(item).text
    assert "lead unsealed first" in words(lead.get("/lead/log"))


def test_verdicts_read_before_the_draw_are_recorded_and_cost_those_labels_their_blindness(
    examples, lead_of
):
    lead = lead_of(examples, annotates=True)
    for _ in range(2):
        assert lead.get("/lead/submissions/1").status_code == 200
    draw_round(examples, "first", Sampling(per_submission=2))
    label_all(examples, lead.person)
    rows = lead.get("/lead/export?format=json").json
    assert {(row["submission"] == EXAMPLES[0].name, row["blind"]) for row in rows} == {
        (True, False),
        (False, True),
    }
    assert words(lead.get("/lead/log")).count(f"verdicts; submission: {EXAMPLES[0].name}") == 1


def test_an_export_keeps_the_seal_and_a_backup_stays_on_the_server(sqlite_study, lead_of):
    make_round(sqlite_study, items=1)
    label_next(sqlite_study, make_person(sqlite_study), "A", note="CANARY")
    lead = lead_of(sqlite_study, annotates=True)
    assert "CANARY" not in lead.get("/lead/export").text
    assert lead.get("/lead/export?scores=on").status_code == 403
    for _ in range(2):
        assert "everything but the submissions' folders" in words(lead.submit("/lead/backup"))
    assert len(list(sqlite_study.folder.glob("backups/*.whichrun"))) == 2
    label_all(sqlite_study, lead.person)
    reply = lead.get("/lead/export?scores=on")
    assert "CANARY" in reply.text and "published_score" in reply.text
    assert reply.headers["Content-Disposition"] == "attachment; filename=labels.csv"


def test_an_item_that_is_sent_back_comes_next_with_the_comment(study, lead_of):
    make_round(study)
    rater, lead = make_person(study), lead_of(study)
    [labelled] = label_next(study, rater, "A")
    [item] = item_links(lead.get("/lead/rounds/development/labels"))
    assert lead.submit(f"{item}/send-back", rater="rater-1", comment=" ").status_code == 400
    lead.submit(f"{item}/send-back", rater="rater-1", comment="Which split?")
    returned = next_items(study, rater)[0]
    assert (returned.id, returned.comment) == (labelled.id, "Which split?")


def test_closing_an_unfinished_round_needs_the_tick(study, lead_of):
    make_round(study)
    rater, lead = make_person(study), lead_of(study)
    assert lead.submit("/lead/rounds/development/close").status_code == 400
    label_all(study, rater)
    assert "close the round" in words(lead.get("/lead/"))
    lead.submit("/lead/rounds/development/close")
    assert dashboard(study, None)[0].closed_at


def test_inviting_revoking_and_inviting_again(study):
    app = create_app(study)
    lead, guest = signed_in(app, study, "lead", "lead"), visitor(app)

    def invite(**form):
        page = lead.submit("/lead/people/invite", name="<b>rater</b>", **form).text
        assert "<b>rater</b>" not in page
        return re.search(r"/sign-in/([\w-]+)", page)[1]

    token = invite(part="Adjudicator who labels")
    guest.sign_in(token)
    assert guest.get("/adjudicate/").status_code == 200
    lead.submit("/lead/people/deactivate", name="<b>rater</b>")
    assert guest.get("/adjudicate/").status_code == 401
    guest.sign_in(invite())
    assert guest.get("/adjudicate/").status_code == 200
    lead.submit("/lead/people/role", name="<b>rater</b>", part="Annotator")
    assert guest.get("/adjudicate/").status_code == 403


def test_the_only_lead_cannot_step_down(study, lead_of):
    reply = lead_of(study).submit("/lead/people/role", name="lead", part="Annotator")
    assert "the only lead" in words(reply)
    assert list_people(study)[0].role == "lead"


def test_a_stale_guide_edit_is_refused_and_not_lost(study, lead_of):
    lead = lead_of(study)
    assert "<em>draft</em>" in lead.submit("/lead/guide", text="A *draft*", replaces="1").text
    lead.submit("/lead/guide", save="", text="Second", replaces="1")
    stale = lead.submit("/lead/guide", save="", text="Third </textarea>", replaces="1")
    assert stale.status_code == 400
    assert "Third &lt;/textarea&gt;" in stale.text
    assert [version.text for version in guide_versions(study)[1:]] == ["Second\n"]


def test_a_moved_folder_is_named_and_can_be_pointed_to(sqlite_study, tmp_path, lead_of):
    add_submissions(sqlite_study, [shutil.copytree(EXAMPLES[0], tmp_path / "here")])
    (tmp_path / "here").rename(tmp_path / "there")
    lead = lead_of(sqlite_study)
    assert "has moved" in lead.get("/lead/submissions/").text
    assert lead.get("/lead/submissions/1").status_code == 200
    assert (
        lead.submit(
            "/lead/submissions/move", name="here", folder=EXAMPLES[1].as_posix()
        ).status_code
        == 400
    )
    found = lead.submit("/lead/submissions/move", name="here", folder=str(tmp_path / "there"))
    assert "has moved" not in found.text
