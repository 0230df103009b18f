from dataclasses import dataclass
from typing import Literal

CaveatKind = Literal["no-results", "simulated", "crashed", "bold-not-best", "configured"]
QUOTE_REACH = 90
# Of each kind.
MOST_QUOTED = 2


@dataclass(frozen=True, slots=True)
class Caveat:
    """A warning about a whole submission, with the line that gives rise to it, if there is one."""

    kind: CaveatKind
    message: str
    file: str = ""
    line: int | None = None
    quote: str = ""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


def quoted(line: str, start: int = 0, end: int = 0) -> str:
    """The line, cut down to the words around a span if it is long."""
    left = max(0, start - QUOTE_REACH // 2) if len(line) > 2 * QUOTE_REACH else 0
    right = max(end + QUOTE_REACH // 2, left + 2 * QUOTE_REACH)
    words = line[left:right].split()
    words = ["…", *words[1:]] if left else words
    return " ".join([*words[:-1], "…"] if right < len(line) else words)
