"""Every route in the URL map, with every role and signed out."""

from tests.support.pages import signed_in, visitor
from tests.support.world import MARKUP, ROLES, build_world

ANNOTATING = {"annotator", "sealed adjudicator", "sealed lead"}
LEADS = {"lead", "sealed lead"}
# Who may enter each area. One that is not named here is for leads alone.
ADMITTED = {
    "static": {*ROLES, "nobody"},
    "auth": {*ROLES, "nobody"},
    "guide": set(ROLES),
    "outbox": set(ROLES),
    "label": ANNOTATING,
    "own": ANNOTATING,
    "adjudicate": {"adjudicator", "sealed adjudicator", *LEADS},
}


def outcome(reply):
    if reply.status_code == 403 and "sealed" in reply.text.partition("<main")[2]:
        return "sealed"
    return reply.status_code


def allowed_outcomes(name, endpoint, method):
    if name not in ADMITTED.get(endpoint.partition(".")[0], LEADS):
        return {401} if name == "nobody" else {403}
    # The forms are posted empty, which most of them refuse.
    passed = {200, 302} if method == "GET" else {200, 303, 400, 404, 409}
    return passed | ({"sealed"} if name.startswith("sealed") else set())


def test_each_route_admits_its_roles_and_no_other(make_app, one_study, tmp_path):
    world = build_world(one_study, tmp_path, make_app)
    clients, wrong, walked = {**world.clients, "nobody": visitor(world.app)}, [], set()
    for method in "GET", "POST":
        for name, client in clients.items():
            form = {"csrf_token": client.csrf_token(f"/sign-in/{world.token}")}
            for endpoint, url in world.addresses(name, method):
                walked.add(endpoint)
                if method == "POST" and endpoint.startswith("auth."):
                    continue  # These change who is signed in, and have tests of their own.
                reply = client.get(url) if method == "GET" else client.post(url, data=form)
                if outcome(reply) not in allowed_outcomes(name, endpoint, method):
                    wrong.append((name, method, url, outcome(reply)))
    assert wrong == []
    assert walked == set(world.app.view_functions)


def test_every_form_needs_its_token_and_what_people_wrote_stays_text(world):
    for endpoint, url in world.addresses("sealed lead", "POST"):
        assert "earlier sign-in" in world.clients["sealed lead"].post(url).text, endpoint
    for name in "annotator", "lead":
        replies = world.crawl(name)
        assert [url for url, reply in replies.items() if reply.status_code == 404] == []
        pages = {url: reply.text for url, reply in replies.items() if reply.mimetype == "text/html"}
        assert [url for url, page in pages.items() if MARKUP in page] == []
        assert any("&lt;i id=planted" in page.partition("<main")[2] for page in pages.values())


def test_a_route_added_without_an_area_is_closed_to_everyone(make_app, sqlite_study):
    app = make_app(sqlite_study)
    app.add_url_rule("/forgotten", "forgotten", lambda: "secret")
    assert signed_in(app, sqlite_study, role="lead").get("/forgotten").status_code == 403
