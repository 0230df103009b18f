"""Research agents and the models behind them, and the phrases that name one."""

import re

# By maker. A paper may also study these, so one is withheld only if the paper does not mention it,
# or where a text says that it made the submission.
FAMILIES = (
    ("anthropic", "claude", "claude code", "haiku", "opus", "sonnet"),
    ("openai", "chatgpt", "codex", "gpt-4o", "o3-mini", "o4-mini"),
    ("gemini", "gemini cli"),
    ("sakana", "ai scientist"),
    *((name,) for name in (
        "agent laboratory", "aider", "copilot", "curie", "deepseek", "devin", "kimi", "mlr bench",
        "nanobot", "openclaw", "openhands", "research arena", "research claw bench",
    )),
)  # fmt: skip
AGENTS = tuple(sorted(name for family in FAMILIES for name in family))

SEPARATORS = re.compile(r"[\s_.-]+")
# A version, a date or a tier. No longer number is taken, since it could be a result.
_VARIANT = (
    r"(?:[vkr]?[1-9](?:\.\d)?(?![\d%]|[.,]\d)|20\d{6}|20\d\d-\d\d-\d\d|gpt-[\d.]+"
    r"|pro|flash|mini|turbo|max|preview|latest|thinking|code|cli|ai|google|moonshot)(?![^\W_])"
)
_CREDIT = (
    r"(?:\b(?:(?:generated|written|authored|created|prepared|made|submitted)[ _-](?:by|with)"
    r"|agent|assistant|author|analyst|harness)(?:[ _-](?:name|model|id))?|\bI am|\bI'm)"
    r"[\"'*:= \[]{1,6}"
)


def name_pattern(name: str) -> str:
    """The name with any separators. A short one must stand alone, or "ada" would spoil "adam"."""
    body = r"[\s_.-]?".join(map(re.escape, filter(None, SEPARATORS.split(name))))
    return body if len(name) > 5 else rf"(?<![^\W\d_]){body}(?![^\W\d_])"


def mentions(text: str, name: str) -> bool:
    return re.search(name_pattern(name), text, re.I) is not None


def _phrase(family: tuple[str, ...]) -> str:
    name = f"(?:{'|'.join(map(name_pattern, sorted(family, key=len, reverse=True)))})"
    words = rf"(?:[ _/-](?:{name}|{_VARIANT})){{0,6}}"
    return rf"{name}{words}(?: ?\((?:by )?(?:{name}|{_VARIANT}){words}\))?"


# All of "Claude Opus 4.6 (Anthropic)".
PHRASE = re.compile(f"(?:{'|'.join(map(_phrase, FAMILIES))})", re.I)
CREDIT_BEFORE = re.compile(f"{_CREDIT}$", re.I)


def sparing_subjects(names: list[str], unmentioned: list[str]) -> list[str]:
    """Names to withhold. An agent that the paper studies is withheld only where it is credited."""

    def is_subject(name: str) -> bool:
        return bool(PHRASE.fullmatch(name)) and not any(mentions(name, n) for n in unmentioned)

    return [f"made by {name}" if is_subject(name) else name for name in names]


def agents_in(names: list[str]) -> list[str]:
    """A folder called run-claude-3 gives its agent away."""
    given = " | ".join(names)
    return [agent for agent in AGENTS if mentions(given, agent)]
