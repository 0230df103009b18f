"""An OpenAI-compatible chat endpoint, as the user names it."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from annotator.errors import StudyError

KEY_SETTING = "WHICHRUN_LLM_KEY"
MAX_REPLY_TOKENS = 600


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)
    timeout: float = 120.0
    # Send no temperature or reply format, which some models refuse.
    plain: bool = False
    # A reply's tokens, reasoning included. None leaves the limit to the server.
    max_tokens: int | None = MAX_REPLY_TOKENS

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
