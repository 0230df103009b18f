"""Calls to an OpenAI-compatible chat endpoint."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from annotator.errors import StudyError

KEY_SETTING = "WHICHRUN_LLM_KEY"
# The client repeats a call after a time-out, 408, 409, 429 or 5xx, and waits as Retry-After asks.
RETRIES = 3
MAX_REPLY_TOKENS = 600
ERROR_LENGTH = 500
# No other item would fare better after one of these.
REMEDIES = {
    401: f"Put a valid key in {KEY_SETTING}.",
    402: "Check the account's credit.",
    403: f"Check that the key in {KEY_SETTING} may use this model.",
    404: "Check the model's name and the address, which usually ends in /v1.",
    429: "Wait, then run the command again with a lower --per-minute.",
}


class CallFailed(Exception):
    """One call gave no reply. With a `remedy`, the others would fail in the same way."""

    def __init__(self, cause: str, remedy: str | None = None) -> None:
        super().__init__(cause)
        self.remedy = remedy


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    # The name that the server gives, which is often more exact than the one asked for.
    model: str
    complete: bool


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)
    timeout: float = 120.0
    # Send no temperature, length limit or reply format, which some models refuse.
    plain: bool = False

    def __post_init__(self) -> None:
        if not _is_plain_address(self.url):
            raise StudyError(
                "The endpoint is an address such as http://127.0.0.1:8080/v1, with no password "
                f"or query in it. A key goes in {KEY_SETTING}."
            )
        if not (self.key.isascii() and self.key.isprintable()):
            raise StudyError(f"{KEY_SETTING} has a character that no key has. Copy the key again.")


def _is_plain_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        named = bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False
    secret = "@" in parts.netloc or parts.query or parts.fragment
    return named and parts.scheme in ("http", "https") and not secret


class Chat:
    """One object serves all threads. Nothing that it returns or raises holds the key."""

    def __init__(self, endpoint: Endpoint, reply_schema: Mapping[str, Any]) -> None:
        if not find_spec("openai"):
            raise StudyError(
                "Rating needs the `llm` extra. In a checkout, install it with "
                '`.venv/bin/pip install -e ".[llm]"`.'
            )
        import openai

        self._endpoint = endpoint
        self._client = openai.OpenAI(
            base_url=endpoint.url.rstrip("/").removesuffix("/chat/completions"),
            # Given no key, the client would send OPENAI_API_KEY to whichever host was named.
            api_key=endpoint.key or "none",
            timeout=endpoint.timeout,
            max_retries=RETRIES,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        schema = {"name": "rating", "strict": True, "schema": reply_schema}
        self._options: dict[str, Any] = {
            "temperature": 0,
            "max_completion_tokens": MAX_REPLY_TOKENS,
            "response_format": {"type": "json_schema", "json_schema": schema},
        }

    def close(self) -> None:
        self._client.close()

    def ask(self, messages: Sequence[Any]) -> Reply:
        import openai

        options = {} if self._endpoint.plain else self._options
        create = self._client.chat.completions.with_raw_response.create
        try:
            body = create(model=self._endpoint.model, messages=messages, **options).text
        except openai.APITimeoutError:
            raise CallFailed(f"No reply came within {self._endpoint.timeout:g} s.") from None
        except openai.APIConnectionError as error:
            cause = f"The endpoint cannot be reached: {self._safe(str(error.__cause__ or error))}."
            raise CallFailed(cause, "Check the address, and that the server is up.") from None
        except openai.APIStatusError as error:
            raise self._refusal(error.status_code, error.response.text) from None
        return self._reply(body)

    def _refusal(self, status: int, body: str) -> CallFailed:
        cause = f"The endpoint answered {status}: {self._safe(body)[:ERROR_LENGTH]}"
        if 300 <= status < 400:
            return CallFailed(cause, "Redirects are not followed. Give the final address.")
        if status in (400, 422) and not self._endpoint.plain:
            refused = any(option in body for option in self._options)
            return CallFailed(cause, "Add --plain for this model." if refused else None)
        return CallFailed(cause, REMEDIES.get(status))

    def _reply(self, body: str) -> Reply:
        # The client does not validate replies, and some gateways send errors with status 200.
        try:
            completion = json.loads(body)
            choice = completion["choices"][0]
            text = choice["message"].get("content") or choice["message"].get("refusal") or ""
            model = str(completion.get("model") or self._endpoint.model)
            complete = choice.get("finish_reason") not in ("length", "content_filter")
            return Reply(self._safe(text), self._safe(model), complete)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            shown = self._safe(body)[:ERROR_LENGTH]
            raise CallFailed(f"The reply is no chat completion: {shown}") from None

    def _safe(self, text: str) -> str:
        """Servers quote the key in their errors."""
        return text.replace(self._endpoint.key, "[key]") if self._endpoint.key else text.strip()
