import math
import time
from itertools import count

from annotator.study.reports import results
from annotator.study.reports.recent_results import RecentResults
from annotator.study.rounds.oversight import close_round
from tests.support.factories import label_next, make_person, make_round
from tests.support.pages import signed_in


def test_results_are_computed_again_only_for_news_from_before_the_question(study):
    make_round(study)
    lead, person = make_person(study, "lead", "lead"), make_person(study)
    recent, computed = RecentResults(study), count(1)

    def ask(question="all", asked_at=math.inf):
        return recent.get(question, lead, lambda: next(computed), asked_at)

    early = time.time() - 1
    assert (ask(), ask()) == (1, 1)
    label_next(study, person, "A")
    assert (ask(asked_at=early), ask(), ask()) == (1, 2, 2)
    close_round(study, "development", force=True)
    assert (ask(), ask("another"), ask()) == (3, 4, 3)


def test_reloading_the_page_computes_nothing(make_app, sqlite_study, monkeypatch):
    make_round(sqlite_study)
    label_next(sqlite_study, make_person(sqlite_study), "AB")
    lead = signed_in(make_app(sqlite_study), sqlite_study, "lead", "lead", annotates=False)
    first = lead.get("/results/report?format=csv").text
    monkeypatch.setattr(results, "compute_results", lambda *_: 1 / 0)
    assert lead.get("/results/report?format=csv").text == first
