"""A lead's slow pages are answered away from the server's own process."""

import pytest
from sqlalchemy import update

from annotator.store.models import Round
from annotator.study import workers as worker_module
from annotator.study.raters.people import invite
from annotator.study.workers import Workers
from annotator.web import create_app
from annotator.web.lead.rounds import dashboard
from tests.support.factories import A, make_round
from tests.support.pages import signed_in, visitor


def test_another_process_answers_with_the_visitors_session_and_address(
    sqlite_study, monkeypatch, capfd
):
    make_round(sqlite_study)
    monkeypatch.setattr(dashboard, "dashboard", lambda *_: pytest.fail("computed in the server"))
    with Workers(sqlite_study, separate=True) as workers:
        app = create_app(sqlite_study, "http://localhost/lab", workers)
        lead = visitor(app)
        link = f"/lab/sign-in/{invite(sqlite_study, 'lead', 'lead').token}"
        lead.post(link, data={"csrf_token": lead.csrf_token(link)})
        form = {"csrf_token": lead.csrf_token("/lab/lead/")}
        assert 'href="/lab/lead/rounds/development"' in lead.get("/lab/lead/").text
        assert (
            "backup is on the server"
            in lead.post("/lab/lead/backup", data=form, follow_redirects=True).text
        )
        assert "backup is on the server" not in lead.get("/lab/lead/").text
        assert lead.post("/lab/lead/backup").status_code == 400
        with sqlite_study.writing() as session:
            session.execute(update(Round).values(design={}))
        assert lead.get("/lab/lead/").status_code == 500
    log = capfd.readouterr().err
    assert "Exception on /lead/" in log and "Logging error" not in log


def test_a_crowd_of_slow_pages_is_turned_away_and_saves_are_not(sqlite_study, monkeypatch):
    make_round(sqlite_study)
    monkeypatch.setattr(worker_module, "MOST_WAITING", 0)
    with Workers(sqlite_study, separate=True) as workers:
        app = create_app(sqlite_study, workers=workers)
        refused = signed_in(app, sqlite_study, "lead", "lead").get("/results/")
        assert refused.status_code == 503 and "Reload this page" in refused.text
        signed_in(app, sqlite_study).label(A)
