"""What names mean at a point in the document. As in TeX, a change ends with its group."""

from collections import Counter
from typing import Any, TypeVar

from checker.paper.formats.latex.expansion.macros import Macro

Meaning = TypeVar("Meaning")


class Scopes:
    def __init__(self) -> None:
        self.macros: dict[str, Macro] = {}
        self.switches = {"iffalse": False, "iftrue": True}
        self.counters: dict[str, float] = {}
        # The environments that print nothing.
        self.excluded: set[str] = set()
        self.packages: set[str] = set()
        self.next_is_global = False
        self._groups: list[tuple[str, dict[str, tuple[dict[str, Any], Any]]]] = []
        self._open: Counter[str] = Counter()

    @property
    def innermost(self) -> str:
        return self._groups[-1][0] if self._groups else ""

    def is_open(self, group: str) -> bool:
        return self._open[group] > 0

    def assign(self, table: dict[str, Meaning], name: str, meaning: Meaning) -> None:
        """A first definition outlasts its group: the braces may be those of a hook's argument."""
        if self.next_is_global:
            for _, saved in self._groups[-100:]:
                saved.pop(name, None)
        elif self._groups and name in table:
            self._groups[-1][1].setdefault(name, (table, table[name]))
        table[name], self.next_is_global = meaning, False

    def enter(self, group: str) -> None:
        self._groups.append((group, {}))
        self._open[group] += 1

    def leave(self, group: str) -> None:
        """Also leaves the groups that were left open inside it."""
        closed = None
        while self.is_open(group) and closed != group:
            closed, saved = self._groups.pop()
            self._open[closed] -= 1
            for name, (table, meaning) in saved.items():
                table[name] = meaning

    def exclude(self, environment: str, excluded: bool) -> None:
        (self.excluded.add if excluded else self.excluded.discard)(environment)

    def expanded(self, name: str) -> Macro | None:
        """A macro that takes no arguments."""
        macro = self.macros.get(name)
        return macro if macro and not macro.parameters else None
