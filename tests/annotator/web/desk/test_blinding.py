"""Nothing that an annotator receives depends on verdicts, strata or other people's labels."""

import re

from sqlalchemy import select, update

from annotator.store.models import Assignment, Draw, Judgment, Label, Rater, Ruling, StoredScore
from tests.support.pages import JSON
from tests.support.world import MARKERS, build_world

CSRF_TOKEN = re.compile(r"I[\w-]{50,}\.[\w-]{6,}\.[\w-]{27}")
OTHER_LABEL = {
    "traceable": "not-found",
    "wrong-source": "traceable",
    "pass": "fail",
    "fail": "pass",
}


def save(world, name):
    url = f"/label/items/{world.items[name][2]}"
    return world.clients[name].submit(url, label="not-a-claim", replaces=1, headers=JSON)


def everything(world, name):
    """Every response that this person can get, without tokens."""
    replies = {"save": save(world, name), **world.crawl(name)}
    return {
        url: (reply.status_code, reply.location, CSRF_TOKEN.sub("", reply.text))
        for url, reply in replies.items()
    }


def change_all_that_is_hidden(study, people):
    with study.writing() as session:
        for score in session.scalars(select(StoredScore)).all():
            certified = score.matched and score.p < 0.1
            score.score, score.p = (0.0, 1.0) if certified else (0.731942, 1 / 11)
            score.matched = score.occurs = not certified
            score.explanation, score.entry, score.rival = "CANARY", score.rival, score.entry
            score.described, score.discrepancy = (
                score.entry,
                "" if score.discrepancy else "contradicted",
            )
        session.execute(update(Draw).values(stratum="CANARY", weight=7.25, split="test", lot=0.0))
        names = [person.name for person in people]
        others = select(Label).join(Assignment).join(Rater).where(Rater.name.not_in(names))
        for label in session.scalars(others).all():
            label.label, label.note = OTHER_LABEL[label.label], "CANARY"
            label.origin, label.correct_entry, label.correct_value = "CANARY", "CANARY", 0.731942
        held = select(Assignment).join(Rater).where(Rater.name.not_in(names))
        for assignment in session.scalars(held).all():
            assignment.draft = {"note": "CANARY"}
        session.execute(update(Ruling).values(why_differed="unclear-guide"))
        for table in Judgment, Ruling:
            for row in session.scalars(select(table)).all():
                row.label, row.reason = OTHER_LABEL[row.label], "CANARY"


def differing(before, after):
    return [url for url in {*before, *after} if before.get(url) != after.get(url)]


def test_no_response_changes_with_what_is_hidden(make_app, one_study, tmp_path):
    world = build_world(one_study, tmp_path, make_app)
    blind = list(world.items)
    for name in blind:
        # The first time, this revises a label and leases items.
        save(world, name)
    before = {name: everything(world, name) for name in blind}
    case = f"/adjudicate/cases/{world.cases[0]}"
    assert "CANARY" not in world.clients["adjudicator"].get(case).text

    change_all_that_is_hidden(one_study, [world.clients[name].person for name in blind])

    assert "CANARY" in world.clients["adjudicator"].get(case).text
    assert {name: differing(before[name], everything(world, name)) for name in blind} == {
        name: [] for name in blind
    }


def test_no_marker_reaches_an_annotator(world):
    replies = world.crawl("annotator")
    item = f"/label/items/{world.items['annotator'][0]}"
    for query in "z", "token", "looks wrong", "saving", "random forest":
        replies[query] = world.clients["annotator"].get(f"{item}/search", query_string={"q": query})
    texts = {url: f"{url} {reply.headers} {reply.text}".lower() for url, reply in replies.items()}
    assert [(url, word) for url, text in texts.items() for word in MARKERS if word in text] == []
    # The files around the markers did arrive.
    for arrived in "saving to /runs/", "a random forest, in", "two models on digits", "seeds":
        assert any(arrived in text for text in texts.values())


def test_an_adjudicator_gets_reasons_and_notes_but_no_names(world):
    text = " ".join(reply.text for reply in world.crawl("adjudicator").values()).lower()
    assert {word for word in MARKERS if word in text} == {"zqreason", "zqother"}
    assert "rater-2" not in text and "sealed lead" not in text
