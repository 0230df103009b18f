"""The links in the top bar. Each person gets those whose area admits them."""

from typing import NamedTuple

from flask import request, url_for

from annotator.web.access import may_open


class NavigationLink(NamedTuple):
    title: str
    endpoint: str


LINKS = (
    NavigationLink("Label", "label.next_item"),
    NavigationLink("My labels", "own.labels"),
    NavigationLink("Adjudicate", "adjudicate.queue"),
    NavigationLink("Rounds", "lead.rounds.overview"),
    NavigationLink("Results", "results.overview"),
    NavigationLink("Judges", "judges.overview"),
    NavigationLink("Submissions", "lead.submissions.listing"),
    NavigationLink("People", "lead.people.listing"),
    NavigationLink("Guide", "lead.guide.edit"),
    NavigationLink("Log", "lead.log.read"),
)


def navigation() -> list[dict[str, str | bool]]:
    urls = {link.title: url_for(link.endpoint) for link in LINKS if may_open(link.endpoint)}
    here = request.script_root + request.path
    current = max((url for url in urls.values() if here.startswith(url)), key=len, default=None)
    return [{"title": title, "url": url, "current": url == current} for title, url in urls.items()]


def first_page() -> str:
    """Where someone with nothing to label begins: the lead's pages, else their own work."""
    endpoints = [link.endpoint for link in LINKS if may_open(link.endpoint)]
    areas = ("lead.", "adjudicate.", "label.")
    return url_for(next(end for name in areas for end in endpoints if end.startswith(name)))
