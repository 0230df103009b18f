"""Calls to an endpoint."""

import json
import re
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any

from annotator.errors import StudyError
from annotator.study.raters.models.endpoint import Endpoint
from annotator.study.raters.models.refusals import NO_QUOTA, TOO_LONG, CallFailed, refusal
from annotator.study.raters.models.replies import Reply, ending_fault, message_text

# The client repeats a call after a time-out, 408, 409, 429 or 5xx, and waits as Retry-After asks.
RETRIES = 3
ERROR_LENGTH = 500
# A shorter key is a dummy such as "x", and could be any part of a reply.
SHORTEST_SECRET = 8
# Tokenizers split text at least this finely: a word, up to three digits, or a run of signs.
PIECE = re.compile(r"[^\W\d_]+|\d{1,3}|[^\w\s]+(?=[\s\d])")
# No model's context is smaller. Some gateways put a 0 or a 1 where the count should be.
SMALLEST_CONTEXT = 32
CONTEXT_STEP = 512

Messages = Sequence[Mapping[str, str]]
Schema = Mapping[str, Any]


class Chat:
    """One object serves all threads. Nothing that it returns or raises holds the key."""

    def __init__(self, endpoint: Endpoint) -> None:
        if not find_spec("openai"):
            raise StudyError(
                "Asking a model needs the `llm` extra. In a checkout, install it with "
                '`.venv/bin/pip install -e ".[llm]"`.'
            )
        import openai

        self._endpoint = endpoint
        # Ollama ignores the newer name, and OpenAI's reasoning models refuse this one.
        self._limit_name = "max_tokens"
        hooks: dict[str, list[Any]] = {
            "request": [self._set_headers],
            "response": [_stop_without_quota],
        }
        self._client = openai.OpenAI(
            base_url=endpoint.url.rstrip("/").removesuffix("/chat/completions"),
            api_key="replaced with the other headers",
            timeout=endpoint.timeout,
            max_retries=RETRIES,
            http_client=openai.DefaultHttpxClient(follow_redirects=False, event_hooks=hooks),
        )

    def close(self) -> None:
        self._client.close()

    def ask(self, messages: Messages, schema: Schema) -> Reply:
        """A reply, which the server is asked to fit to the JSON schema. Raises `CallFailed`."""
        shape = {"name": "answer", "strict": True, "schema": schema}
        options = {
            "temperature": 0,
            "response_format": {"type": "json_schema", "json_schema": shape},
        }
        limit = self._endpoint.max_tokens
        body = self._post(messages, {} if self._endpoint.plain else options, limit)
        # Some gateways send errors with status 200.
        try:
            completion = json.loads(body)
            choice = completion["choices"][0]
            text = message_text(choice["message"])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise CallFailed(f"The reply is no chat completion: {self._shown(body)}") from None
        fault = ending_fault(choice.get("finish_reason"), limit)
        if (read := _tokens_read(body)) and self._was_cut(messages, read):
            fault = f"The server read only {read:,} tokens of the prompt. Give it a longer context."
        model = str(completion.get("model") or self._endpoint.model)
        return Reply(self._safe(text), self._safe(model), self._safe(body), fault)

    def _was_cut(self, messages: Messages, read: int) -> bool:
        """Ollama drops what does not fit its context, and only the count of tokens shows it."""
        if read < 0.9 * sum(len(PIECE.findall(message["content"])) for message in messages):
            return True
        if (read + 1) % CONTEXT_STEP > 1:
            return False
        # The count is a context's usual size. If that is chance, a longer prompt will raise it.
        longer = [*messages[:-1], {**messages[-1], "content": messages[-1]["content"] + " x" * 16}]
        return _tokens_read(self._post(longer, {}, 16)) == read

    def _post(self, messages: Messages, options: dict[str, Any], limit: int | None) -> str:
        import openai

        sent = options | ({self._limit_name: limit} if limit else {})
        body = {"model": self._endpoint.model, "messages": messages, **sent}
        try:
            return self._client.post("/chat/completions", body=body, cast_to=str)
        except openai.APITimeoutError:
            raise CallFailed(f"No reply came within {self._endpoint.timeout:g} s.") from None
        except openai.APIConnectionError as error:
            cause = f"The endpoint cannot be reached: {self._shown(str(error.__cause__ or error))}."
            raise CallFailed(cause, "Check the address, and that the server is up.") from None
        except openai.APIStatusError as error:
            status, text = error.status_code, error.response.text
        if "max_tokens" in sent and "max_completion_tokens" in text and not TOO_LONG.search(text):
            self._limit_name = "max_completion_tokens"
            return self._post(messages, options, limit)
        raise refusal(status, text, self._shown(text), sent)

    def _set_headers(self, request: Any) -> None:
        """The client adds OpenAI's own settings from the environment, whichever host is named."""
        request.headers.clear()
        request.headers.update(
            {
                "Host": request.url.netloc.decode(),
                "User-Agent": "whichrun",
                "Accept": "application/json",
                "Content-Type": "application/json",
                "Content-Length": str(len(request.content)),
            }
        )
        if self._endpoint.key:
            request.headers["Authorization"] = f"Bearer {self._endpoint.key}"

    def _safe(self, text: str) -> str:
        key = self._endpoint.key
        return text.replace(key, "[key]") if len(key) >= SHORTEST_SECRET else text

    def _shown(self, error: str) -> str:
        """Servers quote the key in their errors, however short it is."""
        if key := self._endpoint.key:
            error = re.sub(rf"(?<![\w-]){re.escape(key)}(?![\w-])", "[key]", error)
        return self._safe(error).strip()[:ERROR_LENGTH]


def _stop_without_quota(response: Any) -> None:
    """The client would take this 429 for a rate limit, and try again."""
    if response.status_code == 429 and NO_QUOTA.encode() in response.read():
        response.headers["x-should-retry"] = "false"


def _tokens_read(body: str) -> int | None:
    try:
        count = int(json.loads(body)["usage"]["prompt_tokens"])
    except (ValueError, LookupError, TypeError, OverflowError):
        return None
    return count if count >= SMALLEST_CONTEXT else None
