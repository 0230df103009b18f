import pytest
from sqlalchemy import select

from annotator.errors import StudyError
from annotator.store.models import Item, Round, StoredScore
from annotator.study.blinding.screens import next_items
from annotator.study.raters.models.endpoint import Endpoint
from annotator.study.raters.models.prompts import quote_claim
from annotator.study.raters.models.runs import rate_round
from annotator.study.rounds.oversight import close_round
from annotator.study.sampling.draw import Sampling, draw_round
from annotator.study.sampling.triage import TriageScope, draw_triage
from annotator.study.submissions.intake import add_submissions
from tests.support.chat_server import answer, chat_server
from tests.support.factories import label_next, make_person
from tests.support.folders import write_folder


def items_of(study, name):
    with study.reading() as session:
        query = select(Item.claim_id, Item.snapshot).join(Round).where(Round.name == name)
        return dict(session.execute(query.order_by(Item.position)).all())


def rival_scores(study):
    with study.reading() as session:
        return {
            s.claim_id: s for s in session.scalars(select(StoredScore).filter_by(scorer="rival"))
        }


def rate_triage(study):
    """The model doubts only the last item."""
    last = quote_claim([*items_of(study, "triage").values()][-1])

    def respond(request):
        return answer("not-found" if request["messages"][1]["content"] == last else "traceable")

    with chat_server(respond) as server:
        rate_round(study, "triage", Endpoint(server.url, "tiny"))


def test_suspected_misattributions_come_first_and_then_what_the_model_doubts(examples, tmp_path):
    runs = {"alpha": {"accuracy": 0.853}, "beta": {"accuracy": 0.912}}
    unnamed = {"paper.md": "The accuracy is 0.853.\n\nThe accuracy is 0.912.", "r.json": runs}
    list(add_submissions(examples, [write_folder(tmp_path / "unnamed", unnamed)]))
    draw_triage(examples, "triage")
    scores, before = rival_scores(examples), list(items_of(examples, "triage"))
    suspects = sum(score.rival is not None for score in scores.values())
    assert 0 < suspects < len(before) < len(scores)
    rate_triage(examples)
    after = items_of(examples, "triage")
    assert list(after) != before
    assert all(scores[claim].rival for claim in list(after)[:suspects])
    assert list(after)[suspects] == before[-1]


def test_the_order_stays_once_a_person_has_begun(examples):
    draw_triage(examples, "triage")
    before = list(items_of(examples, "triage"))
    next_items(examples, make_person(examples))
    rate_triage(examples)
    assert list(items_of(examples, "triage")) == before


def test_it_holds_no_claim_of_an_open_round_or_an_earlier_triage(examples):
    draw_round(examples, "first", Sampling(per_submission=4))
    draw_triage(examples, "triage")
    assert not items_of(examples, "triage").keys() & items_of(examples, "first").keys()
    with pytest.raises(StudyError, match="No uncertified claim is left"):
        draw_triage(examples, "more")
    close_round(examples, "first", force=True)
    assert len(draw_triage(examples, "more", TriageScope(limit=2)).claims) == 2
    assert items_of(examples, "more").keys() <= items_of(examples, "first").keys()


def test_no_sample_is_drawn_beside_it_and_closing_frees_what_nobody_reviewed(examples):
    size = len(draw_triage(examples, "triage").claims)
    label_next(examples, make_person(examples), "AB")
    with pytest.raises(StudyError, match="Close it before you draw"):
        draw_round(examples, "sample")
    close_round(examples, "triage", force=True)
    assert len(draw_triage(examples, "more").claims) == size - 2
