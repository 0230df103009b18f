"""The pages behind a reverse proxy, under a sub-path."""

from playwright.sync_api import expect
from sqlalchemy import select
from werkzeug.exceptions import NotFound
from werkzeug.middleware.http_proxy import ProxyMiddleware

from annotator.store.models import Base
from annotator.study.raters.people import invite
from tests.support.browsers import label_to_the_end, sign_in
from tests.support.factories import make_round
from tests.support.servers import serving


def test_everything_stays_under_the_sub_path(make_app, served_study, browsers):
    make_round(served_study, items=2)
    token = invite(served_study, "lead-1", "lead", annotates=True).token
    proxy, page, replies = ProxyMiddleware(NotFound(), {}, timeout=120), browsers.new_page(), []
    page.context.on("response", lambda reply: replies.append((reply.url, reply.status)))
    with serving(proxy) as front, serving(make_app(served_study, f"{front}/lab/")) as back:
        target = {"target": f"{back}/", "remove_prefix": True}
        proxy.targets = ProxyMiddleware(NotFound(), {"/lab/": target}).targets
        sign_in(page, f"{front}/lab/sign-in/{token}")
        page.keyboard.press("?")
        expect(page.get_by_role("dialog")).to_contain_text("Hard cases")
        page.keyboard.press("Escape")
        assert len(label_to_the_end(page, lambda _: "1")) == 2
        for url in page.locator(".top nav a").evaluate_all("links => links.map(a => a.href)"):
            page.goto(url)
        page.goto(f"{front}/lab/results")
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV", exact=True).first.click()
        assert "metric" in download.value.path().read_text(encoding="utf-8")
    assert [url for url, status in replies if status >= 400 or f"{front}/lab/" not in url] == []
    with served_study.reading() as session:
        stored = [session.execute(select(table)).all() for table in Base.metadata.sorted_tables]
    assert "/lab" not in str([tuple(row) for rows in stored for row in rows])
