import pytest
from axe_playwright_python.sync_playwright import Axe
from sqlalchemy import select

from annotator.resources import resource_folder
from annotator.store.models import Event, Item
from annotator.study.raters.people import invite
from annotator.study.raters.ratings import GivenLabel, store_labels
from annotator.study.submissions.points import freeze_point, list_points
from annotator.web import create_app
from tests.support.commands import output
from tests.support.factories import A, import_letters, make_round
from tests.support.pages import field, signed_in
from tests.support.servers import serving
from tests.support.studies import add_scores, set_draws


@pytest.fixture
def study(sqlite_study):
    make_round(sqlite_study, items=8, submissions=2)
    set_draws(sqlite_study, split=["tune"] * 4 + ["test"] * 4)
    add_scores(sqlite_study, "rival", [0.9, 0.7, 0.6, 0.5, 0.8, 0.65, 0.75, 0.1])
    return sqlite_study


def lead_of(study, annotates=False):
    return signed_in(create_app(study), study, "lead", "lead", annotates)


def actions(study):
    with study.reading() as session:
        return session.scalars(select(Event.action)).all()


def test_empty_pages_say_what_to_do_next(study):
    lead = lead_of(study)

    assert "No labels yet" in lead.get("/results/").text
    assert "nothing to tune on" in lead.get("/results/tuning").text


def test_a_sealed_round_shows_nothing_until_it_is_unsealed(study):
    lead = lead_of(study, annotates=True)
    addresses = ("/results/report?format=json", "/results/report?format=table")
    before = [lead.get(address).text for address in addresses]
    import_letters(study, "other-rater", "AABAAABB")

    assert [lead.get(address).text for address in addresses] == before
    for page in (lead.get("/results/").text, lead.get("/results/tuning").text):
        assert "is sealed for you" in page
        assert "Precision" not in page and "other-rater" not in page
    assert lead.get("/results/?round=development").status_code == 403

    assert "Not yet" in lead.submit("/results/unseal", round="development").text
    assert {"unseal", "report"} <= set(actions(study))


def test_reloading_is_one_look_and_new_labels_make_another(study):
    lead = lead_of(study)
    import_letters(study, "rater-1", "AABA")
    for _ in range(2):
        lead.get("/results/report?format=csv")
    import_letters(study, "rater-1", "AABAA")
    lead.get("/results/report?format=csv")

    assert actions(study).count("report") == 2


def test_tuning_is_the_same_whatever_the_test_half_says(study):
    lead = lead_of(study)
    import_letters(study, "rater-1", "AABABBBB")

    def tuned():
        page = lead.get("/results/tuning?scorer=rival&target=0.7&search=1").text
        return [line for line in page.splitlines() if "csrf_token" not in line]

    before = tuned()
    revised = [GivenLabel(item, A, revision=2) for item in "5678"]
    store_labels(study, "development", "rater-1", revised, kind="person")

    assert tuned() == before


@pytest.mark.parametrize(
    "address",
    [
        "/?target=high",
        "/?target=nan",
        "/?point=x",
        "/?reference=x",
        "/tuning?tau=7",
        "/tuning?scorer=x",
    ],
)
def test_a_bad_question_gets_a_message(study, address):
    import_letters(study, "rater-1", "AABAAABB")

    assert lead_of(study).get(f"/results{address}").status_code == 400


def test_a_lead_reads_the_answer_tunes_and_freezes(study, browser):
    import_letters(study, "rater-1", "AABAAABB")
    import_letters(study, "rater-2", "AABBAABB")
    token = invite(study, "lead", "lead", annotates=False).token
    with serving(create_app(study)) as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}/sign-in/{token}")
        page.locator("main button").click()
        page.get_by_role("link", name="Results", exact=True).first.click()
        assert "Not yet" in page.locator(".stat-answer").inner_text()
        assert page.locator("main img").first.evaluate("image => image.decode().then(() => true)")
        assert Axe().run(page).violations_count == 0

        page.get_by_role("link", name="Tune and freeze").click()
        page.get_by_label("Scorer").select_option("rival")
        page.get_by_role("button", name="Find the best recall").click()
        page.get_by_role("heading", name="rival at τ 0.7").wait_for()
        page.get_by_label("Lowest score").fill("0.65")
        page.get_by_label("Name for the point").fill("chosen")
        page.get_by_role("button", name="Freeze this point").click()
        page.get_by_text("at τ = 0.65").wait_for()
        page.get_by_role("button", name="Freeze it for good").click()
        page.get_by_text("Froze chosen").wait_for()
        page.emulate_media(color_scheme="dark")
        assert Axe().run(page).violations_count == 0

    [point] = list_points(study)
    assert (point.name, point.scorer, point.tau, point.rho) == ("chosen", "rival", 0.65, 0.1)


def test_a_round_of_criteria_leads_with_the_closer_judge(sqlite_study):
    where = ("--study", sqlite_study.folder)
    output("import", resource_folder("examples") / "judges" / "verdicts.csv", *where)
    output("judges", "sample", "criteria", *where)
    with sqlite_study.reading() as session:
        given = [GivenLabel(name, "fail") for name in session.scalars(select(Item.name))]
    store_labels(sqlite_study, "criteria", "rater-1", given, kind="person")

    page = lead_of(sqlite_study).get("/results/").text

    assert page.index("Which judge is closer to people?") < page.index("What to keep in mind")
    assert "<h2>Judges against people</h2>" in page
    assert output("report", *where).splitlines()[3].startswith("Round criteria: ")


@pytest.mark.parametrize(
    ("scorer", "name", "warning", "version"),
    [
        ("published", "broad", "and be taken for it", "1"),
        ("embedding", "mine", "nothing has tried", "2"),
    ],
)
def test_freezing_from_the_tuning_page_warns_first(study, scorer, name, warning, version):
    import_letters(study, "rater-1", "AABAAABB")
    lead = lead_of(study)
    form = {"scorer": scorer, "tau": "0.5", "rho": "0.1", "tried": "rival", "version": "7"}

    assert warning in lead.submit("/results/tuning", name=name, ask="1", **form).text
    assert list_points(study) == []

    lead.submit("/results/tuning", name=name, **form)
    assert [(p.name, p.version) for p in list_points(study)] == [(name, version)]


def test_trying_and_a_refused_name_keep_what_was_typed(study):
    import_letters(study, "rater-1", "AABAAABB")
    lead, form = lead_of(study), {"scorer": "rival", "tau": "0.65", "rho": "0.2", "ask": "1"}
    freeze_point(study, "taken")

    tried = lead.submit("/results/tuning", name="mine", **form, **{"try": "1"}).text
    refused = lead.submit("/results/tuning", name="taken", **form).text

    assert "rival at τ 0.65, ρ 0.2" in tried and field(tried, "name") == "mine"
    assert "rival at τ 0.65, ρ 0.2" in refused and "cannot be edited. Freeze" in refused
    assert len(list_points(study)) == 1
