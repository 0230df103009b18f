"""A step that cannot be undone shows its effect first, and a refused form keeps its values."""

import io

import pytest

from annotator.study.blinding.screens import next_items
from annotator.study.raters.people import list_people
from annotator.study.rounds.dashboard import dashboard
from annotator.study.sampling.draw import Sampling, draw_round
from annotator.study.submissions.catalogue import list_submissions
from annotator.study.submissions.intake import add_submissions
from annotator.study.submissions.points import freeze_point, list_points
from tests.annotator.web.lead.forms import marked, press, soup, words
from tests.support.factories import label_all, label_next, make_person, make_round
from tests.support.folders import write_folder
from tests.support.world import PAPER


def test_a_round_drawn_with_the_defaults_can_be_tuned_on(examples, lead_of):
    lead = lead_of(examples)
    offered = lead.get("/lead/draw")
    assert "uses every submission that is left" in words(offered)
    assert "The round is drawn" in words(press(lead, offered, "Draw the round"))
    label_next(examples, make_person(examples), "A" * 12)
    assert soup(lead.get("/results/tuning")).select("[name=tau]")


def test_a_round_without_halves_gets_those_that_its_draw_would_have_given(examples, lead_of):
    lead = lead_of(examples)
    draw_round(examples, "plain", Sampling(2, seed=3))
    draw_round(examples, "divided", Sampling(2, seed=3, split="submission"))
    press(lead, lead.get("/lead/rounds/plain"), "Divide the round")
    items = lead.get("/lead/export?table=items&scores=on&format=json").json
    plain, divided = ([i["split"] for i in items if i["round"] == r] for r in ("plain", "divided"))
    assert plain == divided and set(plain) == {"tune", "test"}
    assert lead.submit("/lead/rounds/plain/split").status_code == 400


def test_a_top_up_that_is_confirmed_twice_is_made_once(examples, lead_of):
    lead = lead_of(examples)
    draw_round(examples, "r", Sampling(2))
    asked = press(lead, lead.get("/lead/rounds/r/top-up"), "See what it adds", labels="4")
    sizes = [dashboard(examples, None)[0].items]
    for _ in range(2):
        reply = press(lead, asked, "Top it up")
        sizes.append(dashboard(examples, None)[0].items)
    assert sizes[0] < sizes[1] == sizes[2] and "topped up already" in words(reply)


def test_a_draw_that_differs_from_its_preview_is_shown_first(examples, lead_of):
    lead = lead_of(examples)
    shown = press(lead, lead.get("/lead/draw"), "Draw the round", per_submission="2")
    assert "8 claims from 4 submissions" in words(shown) and dashboard(examples, None) == []
    press(lead, shown, "Draw the round")
    assert dashboard(examples, None)[0].items == 8


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"target": ""}, "target"),
        ({"point": "published:strict"}, "point"),
        ({"practice": "5000"}, "practice"),
        ({"second_rater": "rater-1"}, "second"),
        ({"per_agent": "1"}, "per_agent"),
    ],
)
def test_a_refused_confirmation_round_marks_the_field(examples, lead_of, typed, field):
    lead = lead_of(examples)
    make_person(examples), freeze_point(examples, "chosen")
    typed = {"target": "0.9", "seed": "4711", **typed}
    reply = press(lead, lead.get("/lead/draw?kind=confirmation"), "Draw the round", **typed)
    assert (reply.status_code, list(marked(reply))) == (400, [field])
    assert 'value="4711"' in reply.text and dashboard(examples, None) == []


def test_one_person_as_the_reference_is_warned_of_at_the_draw_and_at_the_close(examples, lead_of):
    lead = lead_of(examples)
    reference, other = make_person(examples, "ann"), make_person(examples, "bo")
    freeze_point(examples, "chosen")
    stated = {"target": "0.9", "raters": "1", "reference": "ann", "per_submission": "2"}
    shown = press(lead, lead.get("/lead/draw?kind=confirmation"), "Draw the round", **stated)
    assert "Only the items that ann labels will count" in words(shown)
    press(lead, shown, "Draw the round")
    label_all(examples, other)
    page = lead.get("/lead/rounds/confirmation")
    assert "ann, who has not labelled 8 of the 8 items. Those count in no estimate" in words(page)
    assert soup(page).select("form[action$=close] input[type=checkbox][required]")

    press(lead, press(lead, page, "Change the team", raters="2"), "Change it")
    assert len(label_all(examples, reference)) == 8
    assert "Everything is labelled and settled" in words(lead.get("/lead/"))


def test_freezing_shows_the_point_and_its_doubts_first(examples, lead_of):
    lead = lead_of(examples)
    typed = {"name": "broad", "scorer": "embedding", "tau": "0.5"}
    asked = press(lead, lead.get("/lead/freeze"), "Freeze the point", **typed)
    for expected in "τ = 0.5 and ρ = 0.2", "own point 'broad' has τ = 0.28", "has a score from":
        assert expected in words(asked)
    assert list_points(examples) == []
    assert 'value="0.5"' in lead.get(soup(asked).find("a", string="Cancel")["href"]).text
    press(lead, asked, "Freeze it for good")
    again = press(lead, lead.get("/lead/freeze"), "Freeze the point", name="broad")
    assert marked(again) == {"name": "broad"} and list_points(examples)[0].tau == 0.5


def test_a_known_name_gets_a_link_only_if_it_is_the_same_person(sqlite_study, lead_of):
    lead = lead_of(sqlite_study)
    page = lead.get("/lead/people/")
    assert "/sign-in/" in press(lead, page, "Invite", name="Zoë").text
    asked = press(lead, page, "Invite", name=" zoe\u0308 ", part="Lead")
    assert "Is it the same person?" in words(asked) and "/sign-in/" not in asked.text
    assert "/sign-in/" in press(lead, asked, "It is the same person: make a link").text
    assert [(m.name, m.role) for m in list_people(sqlite_study)[1:]] == [("Zoë", "annotator")]


def test_a_refused_invitation_keeps_its_values(sqlite_study, lead_of):
    lead = lead_of(sqlite_study)
    reply = press(lead, lead.get("/lead/people/"), "Invite", name="x" * 101, part="Adjudicator")
    assert marked(reply) == {"name": "x" * 101}
    assert soup(reply).select_one("form.card option[selected]").get_text() == "Adjudicator"


def test_deactivating_says_what_it_does_to_the_rounds_first(sqlite_study, lead_of):
    lead = lead_of(sqlite_study)
    make_person(sqlite_study, "ann"), make_person(sqlite_study, "bo")
    make_round(sqlite_study, team=("ann", "bo"), raters=2)
    asked = press(lead, lead.get("/lead/people/"), "Deactivate")
    assert "That leaves 1 in its team" in words(asked) and list_people(sqlite_study)[1].active
    press(lead, asked, "Deactivate them")
    assert not list_people(sqlite_study)[1].active


def test_a_change_of_role_is_asked_about_only_where_it_lasts(sqlite_study, lead_of):
    lead = lead_of(sqlite_study)
    make_person(sqlite_study, "ann", "adjudicator")
    page, row = lead.get("/lead/people/"), "tr:nth-child(2)"
    assert "not blind" in words(press(lead, page, "Change", row, part="Annotator"))
    assert list_people(sqlite_study)[1].role == "adjudicator"
    press(lead, page, "Change", row, part="Lead")
    assert list_people(sqlite_study)[1].role == "lead"


def test_an_item_goes_back_only_to_a_rater_who_was_chosen(sqlite_study, lead_of):
    make_round(sqlite_study, items=1)
    lead, people = lead_of(sqlite_study), [make_person(sqlite_study, n) for n in ("ann", "bo")]
    for person in people:
        label_all(sqlite_study, person)
    link = soup(lead.get("/lead/rounds/development/labels")).select_one("a.row-link")["href"]
    refused = press(lead, lead.get(link), "Send back", comment="Which split?")
    assert marked(refused) == {"rater": ""}
    press(lead, refused, "Send back", rater="bo")
    queues = [[item.comment.strip() for item in next_items(sqlite_study, p)] for p in people]
    assert queues == [[], ["Which split?"]]


def test_an_empty_study_can_be_backed_up(sqlite_study, lead_of):
    lead = lead_of(sqlite_study)
    press(lead, lead.get("/lead/"), "Back up the study on the server")
    assert len(list(sqlite_study.folder.glob("backups/*.whichrun"))) == 1


@pytest.mark.parametrize(
    ("answer", "added"), [("Leave them out", []), ("Add them without files", ["typo"])]
)
def test_verdicts_on_unknown_submissions_are_asked_about(examples, lead_of, answer, added):
    def without_folder():
        return [row.name for row in list_submissions(examples) if not row.folder]

    lead = lead_of(examples)
    table = b"submission,criterion,judge,status\nclusters,C1,j,pass\ntypo,C1,j,fail\n"
    asked = press(lead, lead.get("/judges/"), "Import", files=(io.BytesIO(table), "v.csv"))
    assert [name.get_text() for name in soup(asked).select("main li")] == ["typo"]
    assert without_folder() == []
    assert f"Imported {1 + len(added)} new verdicts" in words(press(lead, asked, answer))
    assert without_folder() == added
    assert "Choose them again" in words(press(lead, asked, answer))


def test_a_paper_without_results_is_no_reserve_for_confirmation(examples, lead_of, tmp_path):
    add_submissions(examples, [write_folder(tmp_path / "bare", {"paper.tex": PAPER})])
    offered = words(lead_of(examples).get("/lead/draw"))
    assert "no result files: bare" in offered and "uses every submission that is left" in offered
