import pytest
from sqlalchemy import update

from annotator.errors import StudyError, Unavailable
from annotator.store.columns import now
from annotator.store.models import Link
from annotator.study.raters.people import deactivate, invite, revoke_links
from annotator.web.throttle import Throttle
from tests.annotator.web.stored import stored_labels
from tests.support.factories import A, make_round
from tests.support.pages import JSON, signed_in, visitor


def test_a_link_signs_in_only_on_a_click_and_works_again(app, study):
    token = invite(study, "rater-1").token
    for client in visitor(app), visitor(app):
        assert "Welcome, rater-1" in client.get(f"/sign-in/{token}").text
        assert client.get("/label/").status_code == 401
        client.sign_in(token)
        assert client.get("/label/").status_code == 200


def test_an_expired_or_revoked_link_says_what_to_do(app, study):
    expired = invite(study, "rater-1").token
    with study.writing() as session:
        session.execute(update(Link).values(expires_at=now()))
    revoked = invite(study, "rater-2").token
    revoke_links(study, "rater-2")
    for token in expired, revoked, "nonsense", "%00":
        reply = visitor(app).get(f"/sign-in/{token}")
        assert (reply.status_code, "for a new one" in reply.text) == (401, True)


@pytest.mark.parametrize("end_access", [revoke_links, deactivate])
def test_ending_access_stops_an_open_cookie_and_keeps_the_labels(app, study, end_access):
    make_round(study)
    client = signed_in(app, study)
    client.label(A)
    end_access(study, "rater-1")
    assert client.get("/label/").status_code == 401
    assert stored_labels(study) == [("rater-1", "1", A)]


def test_a_reply_to_a_waiting_tab_cannot_bring_back_an_earlier_sign_in(app, study):
    reply = signed_in(app, study).get("/label/upcoming", headers=JSON)
    assert reply.json["csrf_token"]
    assert "Set-Cookie" not in reply.headers


def test_signing_out(app, study):
    client = signed_in(app, study)
    assert "Please sign in" in client.submit("/sign-out").text
    assert client.get("/label/", headers=JSON).json["signed_out"]


def test_a_form_without_this_sign_ins_token_changes_nothing(app, study):
    make_round(study)
    client, other = signed_in(app, study), signed_in(app, study, "rater-2")
    for token in {}, {"csrf_token": other.csrf_token()}:
        reply = client.post(client.next_item(), data={"label": A, **token}, headers=JSON)
        assert (reply.status_code, reply.json["final"]) == (400, False)
    assert stored_labels(study) == []


def test_bad_links_are_rate_limited_by_address_and_good_ones_are_not(make_app, sqlite_study):
    client = visitor(make_app(sqlite_study))
    link = f"/sign-in/{invite(sqlite_study, 'rater-1').token}"
    assert {client.get(link).status_code for _ in range(30)} == {200}
    assert [client.get("/sign-in/guess").status_code for _ in range(11)] == [401] * 10 + [429]
    refused = client.get(link)
    assert refused.status_code == 429 and 0 < int(refused.headers["Retry-After"]) <= 60
    assert client.get(link, environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 200


def test_the_limit_lifts_when_the_oldest_failure_is_a_minute_old():
    time = 0
    throttle = Throttle(limit=2, clock=lambda: time)
    throttle.record_failure("a")
    time = 20
    throttle.record_failure("a")
    assert (throttle.wait("a"), throttle.wait("b")) == (40, 0)
    time = 60
    assert throttle.wait("a") == 0


@pytest.mark.parametrize(
    ("url", "flags"),
    [
        (None, {"HttpOnly", "SameSite=Lax", "Path=/"}),
        ("HTTPS://Example.org:443/lab/", {"HttpOnly", "SameSite=Lax", "Path=/lab/", "Secure"}),
    ],
)
def test_cookies_and_headers_are_strict(make_app, sqlite_study, url, flags):
    token = invite(sqlite_study, "rater-1").token
    headers = visitor(make_app(sqlite_study, url)).get(f"/sign-in/{token}").headers
    assert set(headers["Set-Cookie"].split("; ")[1:]) == flags
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("headers", [{}, {"Referer": "https://example.org/lab/"}])
def test_sign_in_works_where_a_proxy_ends_tls_and_drops_the_host(make_app, sqlite_study, headers):
    client = visitor(make_app(sqlite_study, "https://example.org:443/lab"))
    link = f"/lab/sign-in/{invite(sqlite_study, 'rater-1').token}"
    form = {"csrf_token": client.csrf_token(link)}
    assert client.post(link, data=form, headers={"Referer": "https://a.test/"}).status_code == 400
    reply = client.post(link, data=form, headers=headers)
    assert reply.location == "/lab/"


@pytest.mark.parametrize("url", ["example.org", "ftp://a.test", "http://a.test/?x", "http://a:b"])
def test_a_bad_public_address_is_refused(make_app, sqlite_study, url):
    with pytest.raises(StudyError, match="Write it like"):
        make_app(sqlite_study, url)


def test_faults_give_a_page_with_a_remedy_and_no_traceback(make_app, sqlite_study, monkeypatch):
    app = make_app(sqlite_study)
    app.testing = False
    client = signed_in(app, sqlite_study)
    assert "mistyped" in client.get("/nowhere").text
    assert "shorten it" in client.submit("/guide/", round="x" * 3_000_000).text
    for error, status in (Unavailable("Try again."), 503), (RuntimeError("SECRET"), 500):

        def fail(*_, error=error):
            raise error

        monkeypatch.setattr("annotator.web.access.person_for_login", fail)
        page, reply = client.get("/label/"), client.get("/label/upcoming", headers=JSON)
        assert (page.status_code, reply.status_code, reply.json["final"]) == (status, status, False)
        assert "Try again" in page.text and "SECRET" not in page.text
