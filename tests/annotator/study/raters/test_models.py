import json
import threading
import time
from itertools import pairwise

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from annotator.cli import main
from annotator.errors import StudyError
from annotator.store.models import Failure, Label, Rater
from annotator.study.raters.models import chat
from annotator.study.raters.models.calls import Pace
from annotator.study.raters.models.endpoint import Endpoint
from annotator.study.raters.models.prompts import read_rating
from annotator.study.raters.models.replies import Reply, UnusableReply
from annotator.study.raters.models.runs import rate_round
from labels.guides import CLAIM_GUIDE
from labels.schemes import CLAIMS
from tests.support.chat_server import answer, chat_server, completion
from tests.support.factories import make_round

ONE_AT_A_TIME = Pace(concurrency=1)


def rows(study, model):
    with study.reading() as session:
        return session.scalars(select(model).order_by(model.id)).all()


def rate(study, server, pace=ONE_AT_A_TIME, **options):
    return rate_round(study, "development", Endpoint(server.url, "tiny", **options), pace=pace)


def in_turn(*replies):
    waiting = iter(replies)
    return lambda request: next(waiting)


def test_each_item_gets_one_single_turn_call_and_its_reply_is_kept(study):
    make_round(study, items=2, practice=1)
    with chat_server(lambda request: answer("wrong-source")) as server:
        assert rate(study, server).labelled == 2
        assert rate(study, server).items == 0
    system, user = server.requests[0]["messages"]
    assert len(server.requests) == 2
    assert CLAIM_GUIDE.strip() in system["content"]
    assert (
        "Model 1 reaches an accuracy of [[0.001]] on the test split."
        in json.loads(user["content"])["screen"]
    )
    label = rows(study, Label)[0]
    assert (label.label, label.model, label.prompt_version) == ("wrong-source", "tiny-2026", "1")
    assert json.loads(label.reply)["reason"] == label.note == "It fits."
    assert [(rater.name, rater.kind) for rater in rows(study, Rater)] == [("tiny", "model")]


@pytest.mark.parametrize(
    "bad",
    [
        completion("It is traceable, or perhaps wrong-source."),
        completion(None),
        completion('{"label": "traceable"}', finish_reason="length"),
        completion([{"text": "traceable"}]),
        (200, {}, '{"choices": []}'),
        (200, {}, '{"error": "overloaded"}'),
        (200, {"Content-Type": "text/html"}, "<html>Sign in</html>"),
        (400, {}, '{"error": "the prompt is longer than the context"}'),
    ],
)
def test_an_unusable_reply_is_a_failure_and_is_asked_again_next_time(sqlite_study, bad):
    make_round(sqlite_study, items=2)
    with chat_server(in_turn(bad, answer("not-found"), answer("not-a-claim"))) as server:
        tally = rate(sqlite_study, server)
        assert (tally.labelled, tally.failures.total(), tally.stopped) == (1, 1, None)
        assert len(rows(sqlite_study, Failure)) == len(rows(sqlite_study, Label)) == 1
        assert rate(sqlite_study, server).labelled == 1
    assert [label.label for label in rows(sqlite_study, Label)] == ["not-found", "not-a-claim"]


@pytest.mark.parametrize(
    "reply",
    [
        "Wrong Source.",
        '"wrong_source"',
        '```json\n{"label": "wrong-source"}\n```',
        '<think>traceable?</think>\n{"reason": "x", "label": "WRONG-SOURCE"}',
    ],
)
def test_a_label_is_read_however_it_is_wrapped(reply):
    assert read_rating(Reply(reply, "tiny", ""), CLAIMS).label == "wrong-source"


@pytest.mark.parametrize("reply", ["not traceable", '{"label": ["traceable"]}', "[" * 100_000])
def test_a_label_is_never_guessed(reply):
    with pytest.raises(UnusableReply):
        read_rating(Reply(reply, "tiny", ""), CLAIMS)


def test_retry_after_and_the_pace_are_kept_to(sqlite_study):
    make_round(sqlite_study, items=3)
    times, replies = [], in_turn((429, {"Retry-After": "1"}, "{}"), *[answer("traceable")] * 3)
    with chat_server(lambda request: times.append(time.monotonic()) or replies(request)) as server:
        started = time.monotonic()
        assert rate(sqlite_study, server, Pace(1, per_minute=60)).labelled == 3
    assert next(later - earlier for earlier, later in pairwise(times)) >= 1
    assert times[-1] - started >= 2


def test_calls_run_at_once(sqlite_study):
    make_round(sqlite_study, items=6)
    together = threading.Barrier(3, timeout=30)
    with chat_server(lambda request: (together.wait(), answer("traceable"))[1]) as server:
        assert rate(sqlite_study, server, Pace(concurrency=3)).labelled == 6


def test_a_time_out_is_a_failure(sqlite_study, monkeypatch):
    monkeypatch.setattr(chat, "RETRIES", 0)
    make_round(sqlite_study, items=1)
    released = threading.Event()
    with chat_server(lambda request: (released.wait(30), answer("traceable"))[1]) as server:
        rate(sqlite_study, server, timeout=0.2)
        released.set()
    assert [failure.error for failure in rows(sqlite_study, Failure)] == [
        "No reply came within 0.2 s."
    ]
    assert rows(sqlite_study, Label) == []


@pytest.mark.parametrize(
    ("reply", "calls", "remedy"),
    [
        ((404, {}, "{}"), 1, "model's name"),
        ((429, {}, "{}"), 1, "--per-minute"),
        ((307, {"Location": "/elsewhere"}, ""), 1, "Redirects are not followed"),
        ((400, {}, '{"param": "temperature"}'), 1, "--plain"),
        ((500, {}, "{}"), 10, "10 calls in a row"),
    ],
)
def test_a_fault_that_would_recur_stops_the_run(sqlite_study, monkeypatch, reply, calls, remedy):
    monkeypatch.setattr(chat, "RETRIES", 0)
    make_round(sqlite_study, items=20)
    with chat_server(lambda request: reply) as server:
        assert remedy in rate(sqlite_study, server).stopped
    assert len(server.requests) == calls


def test_the_key_is_sent_but_never_stored_or_shown(sqlite_study):
    make_round(sqlite_study, items=3)
    key = "sk-CANARY"
    replies = in_turn(completion(f"Your key is {key}"), (400, {}, key), (401, {}, f"Bad key {key}"))
    with chat_server(replies) as server:
        arguments = [
            "rate",
            "development",
            "--url",
            server.url,
            "--model",
            "tiny",
            "--concurrency=1",
        ]
        settings = {"WHICHRUN_LLM_KEY": key, "WHICHRUN_STUDY": str(sqlite_study.folder)}
        result = CliRunner().invoke(main, arguments, env=settings)
    assert server.requests[0]["authorization"] == f"Bearer {key}"
    assert result.exit_code == 2
    assert "Bad key [key]" in result.output
    assert len(rows(sqlite_study, Failure)) == 2
    assert not any(
        key.encode() in file.read_bytes() for file in sqlite_study.folder.glob("*.sqlite*")
    )


@pytest.mark.parametrize("url", ["", "127.0.0.1:1/v1", "http://me:pw@127.0.0.1/v1", "http://[/"])
def test_an_address_is_plain_http(url):
    with pytest.raises(StudyError, match="no password"):
        Endpoint(url, "tiny")


def test_two_models_never_share_a_name(sqlite_study):
    make_round(sqlite_study, items=1)
    with chat_server(lambda request: answer("traceable")) as server:
        rate(sqlite_study, server)
        with pytest.raises(StudyError, match="--name"):
            rate_round(sqlite_study, "development", Endpoint(server.url, "large"), rater="tiny")


def test_a_round_imported_without_text_is_not_rated(sqlite_study, tmp_path):
    (tmp_path / "labels.csv").write_text("id,round,rater,label\n1,development,one,traceable\n")
    arguments = ["import", str(tmp_path / "labels.csv"), "--study", str(sqlite_study.folder)]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    with chat_server(in_turn()) as server, pytest.raises(StudyError, match="nothing to read"):
        rate(sqlite_study, server)
