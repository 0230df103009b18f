"""Tells a call that failed for its own item's sake from one that would fail for every item."""

import re
from collections.abc import Collection

from annotator.study.raters.models.endpoint import KEY_SETTING

REMEDIES = {
    401: f"Put a valid key in {KEY_SETTING}.",
    402: "Check the account's credit.",
    404: "Check the model's name and the address, which usually ends in /v1.",
    429: "Wait, then run the command again with a lower --per-minute.",
}
NO_QUOTA = "insufficient_quota"
# Services agree on no code for either, and vLLM's text for the first names the reply's limit.
TOO_LONG = re.compile(
    r"context[ _](length|size|window)|max_model_len|model length|(prompt|input) is too long"
    # Older vLLM takes the prompt's length from the context's, and then refuses what is left.
    r"|max_\w*tokens must be at least 1, got (0|-\d)",
    re.IGNORECASE,
)
FILTERED = re.compile(r"content[ _-]?(filter|polic)|moderation|flagged|guardrail", re.IGNORECASE)


class CallFailed(Exception):
    """A call gave no reply. With a `remedy`, the others would fail in the same way.

    With `item_only`, the item itself is the cause. With neither, only repetition can tell.
    """

    def __init__(self, cause: str, remedy: str | None = None, *, item_only: bool = False) -> None:
        super().__init__(cause)
        self.remedy, self.item_only = remedy, item_only


def refusal(status: int, body: str, shown: str, options: Collection[str]) -> CallFailed:
    """What an error's status and body mean for a call that sent these options."""
    cause = f"The endpoint answered {status}: {shown}"
    if 300 <= status < 400:
        return CallFailed(cause, "Redirects are not followed. Give the final address.")
    if NO_QUOTA in body:
        return CallFailed(cause, REMEDIES[402])
    if status in REMEDIES:
        return CallFailed(cause, REMEDIES[status])
    if status == 413 or TOO_LONG.search(body) or FILTERED.search(body):
        return CallFailed(cause, item_only=True)
    if status in (400, 422) and (named := [option for option in options if option in body]):
        limit = "Lower --max-tokens, or add" if named[0].startswith("max_") else "Add"
        return CallFailed(cause, f"{limit} --plain for this model.")
    return CallFailed(cause)
