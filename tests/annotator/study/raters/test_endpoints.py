"""The ways in which real services differ from one another."""

import json

import pytest
from click.testing import CliRunner

from annotator.cli import main
from annotator.study.raters.models.calls import Calls, Pace
from annotator.study.raters.models.endpoint import Endpoint
from tests.support.chat_server import answer, chat_server, completion
from tests.support.factories import make_round

# 400 words and numbers, so at least 400 tokens.
PROMPT = [{"role": "user", "content": "the accuracy is 91 " * 100}]


def error(status, message, code=None):
    return status, {}, json.dumps({"error": {"message": message, "code": code}})


def ask(respond, times=1, **options):
    """The outcomes, the requests that the server got, and why the calls stopped."""
    with chat_server(respond) as server:
        calls = Calls(Endpoint(server.url, "tiny", **options), Pace(concurrency=1))
        outcomes = dict(calls.ask_each((n, PROMPT, {"const": n}) for n in range(times)))
    return list(outcomes.values()), server.requests, calls.stopped


@pytest.mark.parametrize("key", ["", "our-own-key"])
def test_nothing_from_the_environment_is_sent(monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "CANARY")
    headers = "X-Gateway: CANARY\nAuthorization: Bearer CANARY\nUser-Agent: CANARY"
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", headers)
    _, [request], _ = ask(lambda request: answer("traceable"), key=key)
    assert "CANARY" not in json.dumps(request) and "stainless" not in str(request).lower()
    assert request["authorization"] == (f"Bearer {key}" if key else None)


def test_each_call_has_its_own_schema_and_keeps_the_whole_body():
    replies, requests, _ = ask(lambda request: answer("traceable"), times=2)
    schemas = [request["response_format"]["json_schema"]["schema"] for request in requests]
    assert schemas == [{"const": 0}, {"const": 1}]
    assert replies[0].raw == answer("traceable")[2]


def test_the_limit_is_sent_under_the_name_that_the_server_takes():
    def reasoning_model(request):
        if "max_tokens" in request:
            return error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        return answer("traceable")

    replies, requests, stopped = ask(reasoning_model, times=2, max_tokens=50)
    assert [reply.answer()["label"] for reply in replies] == ["traceable"] * 2 and not stopped
    limits = [(sent.get("max_tokens"), sent.get("max_completion_tokens")) for sent in requests]
    assert limits == [(50, None), (None, 50), (None, 50)]


@pytest.mark.parametrize(
    ("counts", "cut"),
    [
        ([256], True),
        ([512, 512], True),
        ([512, 528], False),
        ([430], False),
        ([0], False),
        ([None], False),
    ],
)
def test_a_reply_to_part_of_a_prompt_is_no_answer(counts, cut):
    waiting = iter(counts)
    [reply], requests, _ = ask(lambda _: answer("a", usage={"prompt_tokens": next(waiting)}))
    assert ("read only" in (reply.fault or ""), len(requests)) == (cut, len(counts))


def test_a_list_of_parts_is_read_without_its_reasoning():
    parts = [
        {"type": "thinking", "thinking": [{"type": "text", "text": "Hmm."}]},
        {"type": "text", "text": '{"label": '},
        {"type": "text", "text": '"traceable"}'},
    ]
    [reply], _, _ = ask(lambda request: completion(parts))
    assert reply.answer() == {"label": "traceable"}


@pytest.mark.parametrize(
    "refusal",
    [
        error(403, "Your input was flagged by moderation."),
        error(400, "max_tokens must be at least 1, got -120."),
        error(
            400,
            "'max_tokens' or 'max_completion_tokens' is too large: 600. This model's maximum "
            "context length is 4096 tokens and your request has 3900 input tokens.",
        ),
    ],
)
def test_items_that_are_refused_for_their_own_sake_never_stop_the_others(refusal):
    failures, requests, stopped = ask(lambda request: refusal, times=12)
    assert (len(failures), len(requests), stopped) == (12, 12, None)


def test_a_bare_403_stops_the_run_only_when_it_keeps_coming():
    failures, _, stopped = ask(lambda request: error(403, "Forbidden"), times=12)
    assert len(failures) == 10 and "may use this model" in stopped


def test_a_used_up_quota_stops_the_run_without_another_try():
    _, requests, stopped = ask(lambda request: error(429, "No.", "insufficient_quota"), times=3)
    assert len(requests) == 1 and "credit" in stopped


def test_a_dummy_key_is_left_in_replies_but_not_in_errors():
    [reply], _, _ = ask(lambda request: completion("x is the max"), key="x")
    [failure], _, _ = ask(lambda request: error(401, "x is the max"), key="x")
    assert reply.text == "x is the max" and "[key] is the max" in str(failure)


def test_a_model_that_reasons_past_the_limit_is_given_more(sqlite_study):
    def reasoner(request):
        return completion("", "length") if request["max_tokens"] < 2000 else answer("traceable")

    make_round(sqlite_study, items=1)
    with chat_server(reasoner) as server:
        command = ["rate", "development", "--url", server.url, "--model", "tiny"]
        command += ["--study", str(sqlite_study.folder)]
        assert "at 600 tokens" in CliRunner().invoke(main, command).stderr
        again = CliRunner().invoke(main, [*command, "--plain", "--max-tokens", "2000"])
    assert "1 of 1 items" in again.stdout and "temperature" not in server.requests[-1]
