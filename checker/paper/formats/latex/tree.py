"""Nests tokens into groups and environments, also where the paper would not compile."""

import re
from dataclasses import dataclass, field

from checker.errors import CheckError
from checker.paper import limits
from checker.paper.formats.latex.tokens import Token
from checker.paper.text.sources import Sources

_LONGEST_OPTION = 400


@dataclass(slots=True)
class Group:
    """An environment, or a pair of braces if `name` is empty."""

    name: str
    start: int
    nodes: list["Node"] = field(default_factory=list)


Node = Token | Group


def build_tree(tokens: list[Token], sources: Sources) -> list[Node]:
    stack = [Group("", 0)]
    for token in tokens:
        if token.kind == "begin" or token.is_sign("{"):
            if len(stack) > limits.NESTING:
                raise CheckError(
                    f"{sources.describe(token.start)}: braces and environments are nested more "
                    f"than {limits.NESTING} deep. Close those that are left open."
                )
            stack.append(Group(token.text if token.kind == "begin" else "", token.start))
        elif token.is_sign("}"):
            if len(stack) > 1 and not stack[-1].name:
                _close(stack)
        elif token.kind != "end":
            stack[-1].nodes.append(token)
        elif any(group.name == token.text for group in stack):
            while stack[-1].name != token.text:
                _give_up(stack, sources)
            _close(stack)
        elif stack[-1].name.rstrip("*x") == token.text.rstrip("*x") and len(stack) > 1:
            _close(stack)
    while len(stack) > 1:
        _give_up(stack, sources)
    return stack[0].nodes


def _close(stack: list[Group]) -> None:
    group = stack.pop()
    stack[-1].nodes.append(group)


def _give_up(stack: list[Group], sources: Sources) -> None:
    """Keep the text of what is never closed, which would otherwise swallow the rest."""
    group = stack.pop()
    opening = f"\\begin{{{group.name}}}" if group.name else "a brace"
    sources.warn(f"{opening} is never closed; the text is read all the same.", group.start)
    if group.name == "document":
        stack[-1].nodes.append(group)
    elif group.name.startswith(("tabular", "longtable")):
        # The table ends with its last row.
        ends = [n for n, node in enumerate(group.nodes) if is_sign(node, "&")] or [0]
        breaks = (n for n in range(ends[-1], len(group.nodes)) if is_break(group.nodes[n]))
        end = next(breaks, len(group.nodes))
        stack[-1].nodes += [Group(group.name, group.start, group.nodes[:end]), *group.nodes[end:]]
    else:
        stack[-1].nodes += group.nodes


def is_sign(node: Node | None, sign: str) -> bool:
    return isinstance(node, Token) and node.is_sign(sign)


def is_break(node: Node) -> bool:
    return command_name(node) == "\\" or (isinstance(node, Token) and node.kind == "par")


def command_name(node: Node | None) -> str:
    return node.text if isinstance(node, Token) and node.kind == "command" else ""


def source_of(nodes: list[Node]) -> str:
    """Nodes written out again, for arguments that are settings and not text."""
    return "".join(
        f"{{{source_of(node.nodes)}}}"
        if isinstance(node, Group)
        else "\\" * (node.kind == "command") + node.text
        for node in nodes
    )


class Cursor:
    """Reads through a list of nodes, taking the arguments of commands on the way."""

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self.place = 0

    def __bool__(self) -> bool:
        return self.place < len(self.nodes)

    def pop(self) -> Node:
        self.place += 1
        return self.nodes[self.place - 1]

    def peek(self) -> Node | None:
        return self.nodes[self.place] if self else None

    def rest(self) -> list[Node]:
        return self.nodes[self.place :]

    def skip_spaces(self) -> None:
        while isinstance(node := self.peek(), Token) and node.kind == "space":
            self.place += 1

    def take(self, sign: str) -> bool:
        found = is_sign(self.peek(), sign)
        self.place += found
        return found

    def optional(self, brackets: str = "[]") -> list[Node] | None:
        before = self.place
        self.skip_spaces()
        if self.take(brackets[0]):
            for end in range(self.place, min(len(self.nodes), self.place + _LONGEST_OPTION)):
                if is_sign(self.nodes[end], brackets[1]):
                    inside, self.place = self.nodes[self.place : end], end + 1
                    return inside
                if is_sign(self.nodes[end], brackets[0]):
                    break
        self.place = before
        return None

    def split_word(self, start: re.Pattern[str]) -> None:
        """If the next word begins so, make that beginning a token of its own."""
        self.skip_spaces()
        node = self.peek()
        if isinstance(node, Token) and node.kind == "word" and (match := start.match(node.text)):
            self.nodes[self.place : self.place + 1] = node.split(match.end())

    def argument(self) -> list[Node]:
        self.skip_spaces()
        if not self or getattr(self.peek(), "kind", "") == "par":
            return []
        node = self.pop()
        return node.nodes if isinstance(node, Group) and not node.name else [node]

    def skip(self, signature: str) -> None:
        """Pass over arguments: m is mandatory, o optional, p optional in round brackets."""
        self.take("*")
        for letter in signature:
            if letter == "m":
                self.argument()
            else:
                self.optional("[]" if letter == "o" else "()")

    def skip_matching(self, pattern: re.Pattern[str]) -> bool:
        """Pass over the next few tokens if, written out, they match."""
        written, longest = "", 0
        for count, node in enumerate(self.nodes[self.place : self.place + 16], 1):
            if isinstance(node, Group):
                break
            written += source_of([node])[:40]
            if pattern.fullmatch(written):
                longest = count
        self.place += longest
        return bool(longest)
