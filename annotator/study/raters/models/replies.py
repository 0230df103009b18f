"""A model's reply, and the JSON in it."""

import json
from dataclasses import dataclass
from typing import Any


class UnusableReply(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Reply:
    # The message, without any reasoning that the server keeps apart.
    text: str
    # The name that the server gives, which is often more exact than the one asked for.
    model: str
    # The whole body, as the server sent it.
    raw: str
    # Why the text must not be taken for an answer, if so.
    fault: str | None = None

    def answer(self) -> Any:
        """The JSON value in the text, or else the text itself. Raises `UnusableReply`."""
        if self.fault:
            raise UnusableReply(self.fault)
        answer = self.text.rpartition("</think>")[2].strip()
        answer = answer.removeprefix("```").removeprefix("json").removesuffix("```").strip()
        if not answer:
            raise UnusableReply("The reply is empty.")
        try:
            return json.loads(answer)
        except (ValueError, RecursionError):
            return answer


def message_text(message: dict[str, Any]) -> str:
    content = message.get("content") or message.get("refusal") or ""
    # Mistral sends a list of parts, with its reasoning as one of them.
    parts = content if isinstance(content, list) else [{"type": "text", "text": content}]
    return "".join(part["text"] for part in parts if part["type"] == "text")


def ending_fault(finish_reason: object, limit: int | None) -> str | None:
    if finish_reason == "content_filter":
        return "The reply was stopped by a content filter."
    if finish_reason not in ("length", "model_length"):
        return None
    at = f"{limit:,} tokens" if limit else "the server's limit"
    return f"The reply was cut off at {at}, any reasoning included. Raise --max-tokens."
