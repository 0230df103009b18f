"""Python code that writes random draws or literals as its metrics. It is parsed, never run."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum

from checker.patterns import regex

_METRIC = (
    r"(?:acc|accs|accuracy|accuracies|f1|auc|auroc|auprc|precision|recall|bleu|rouge\w?|perplexity"
    r"|r?mse|mae|r2|mrr|ndcg|fid|psnr|ssim|m?iou|loss|losses|(?:success|pass|error|win)_rates?)"
)
# With any other word, as in path_loss or annotator_accuracy, it may be an input of a simulation.
_QUALIFIER = (
    r"(?:train|training|test|val|valid|validation|eval|final|best|mean|avg|top\d?|macro|micro|roc"
    r"|ours?|proposed|model|method|epoch|scores?|values?|list|history|curve|simulated|at|k|\d+)"
)
_METRIC_NAME = regex(rf"(?:{_QUALIFIER}_)*{_METRIC}(?:_{_QUALIFIER})*")
_STATED = regex(rf"(?i)(?<![a-z]){_METRIC}(?:@\d+)?\W{{0,2}}[:=][ \[]*\d+\.\d+")
_DRAW = regex(
    r"(?:random|rng|rs|torch)\.(?:uniform|normal|normalvariate|gauss|randn?|random|beta|randint)\b"
)
_GIVEN = regex(
    r"(?i)expect|referenc|publish|paper|report(?:ed)|literature|prior|sota|target|thresh|weight"
    r"|config|cfg|param|toleran|criteri|goal|default|cited|original|setting"
)
_ARITHMETIC = {
    "min", "max", "abs", "round", "float", "int", "clip", "exp", "log", "sqrt", "mean", "array",
    "list", "dict", "tolist", "item", "items", "values", "get", "range", "enumerate", "zip",
    "arange", "linspace", "DataFrame",
}  # fmt: skip
_COLLECT = {"append", "extend", "update"}
_OUTPUT = regex(r"dumps?|to_(?:csv|json)|write\w*|save\w*|print|info|log_\w+|add_scalar")


class _Origin(IntEnum):
    """A value has the highest origin among its parts."""

    LITERAL = 0
    # It varies with an argument or a counter.
    FREE = 1
    RANDOM = 2
    MEASURED = 3


def find_invented_metric(code: str) -> tuple[int, str] | None:
    """The first line that makes up a metric, and what it makes it of."""
    if not (_DRAW.search(code) or _STATED.search(code)):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            program = _Program(ast.parse(code.removeprefix("\ufeff").replace("\r", " ")))
        return min(program.invented(), default=None)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


class _Program:
    """What each name is made of, and whether it is written out. Scopes are not told apart."""

    def __init__(self, tree: ast.Module) -> None:
        self._sources: dict[str, list[ast.expr]] = defaultdict(list)
        self._origins: dict[str, _Origin] = {}
        self._assigned: list[tuple[ast.expr, ast.expr]] = []
        self._arguments: set[str] = set()
        self._printed: list[ast.expr] = []
        self._returned: list[ast.expr] = []
        for node in ast.walk(tree):
            self._note(node)

    def _note(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, value)
            case ast.AugAssign(target, _, value) | ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, value)
            case ast.For(target, value) | ast.comprehension(target, value):
                for name in _names(target):
                    self._sources[name].append(value)
            case ast.arg(name):
                self._arguments.add(name)
            case ast.Return(ast.expr() as value):
                self._returned.append(value)
            case ast.Call(ast.Attribute(owner, method), [value]) if method in _COLLECT:
                self._assign(owner, value)
            case ast.Call(function, given, named) if _OUTPUT.fullmatch(_last_name(function)):
                self._printed += [function, *given, *(word.value for word in named)]

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        for part in target.elts if isinstance(target, ast.Tuple) else [target]:
            self._assigned.append((part, value))
            self._sources[_root(part)].append(value)

    def invented(self) -> Iterator[tuple[int, str]]:
        printed = self._feeding(self._printed)
        given_out = printed | self._feeding(self._returned)
        assigned = [(t, value) for t, value in self._assigned if not _GIVEN.search(ast.unparse(t))]
        for target, whole in [
            *assigned,
            *((None, value) for value in self._printed + self._returned),
        ]:
            for name, value in _named_values(target, whole):
                if not _METRIC_NAME.fullmatch(re.sub(r"\W+", "_", name.lower())):
                    continue
                origin = self._origin(
                    target if isinstance(target, ast.Name) and value is whole else value
                )
                if origin == self._origin(value) == _Origin.RANDOM and whole in given_out:
                    if self._has_level(value):
                        yield value.lineno, "a random number"
                elif origin == _Origin.LITERAL and whole in printed and self._has_level(value, 2):
                    yield value.lineno, "a typed-in number"
        for value in self._printed:
            text = str(value.value) if isinstance(value, ast.Constant) else ""
            if (stated := _STATED.search(text)) and not _GIVEN.search(text):
                yield value.lineno + _lines_down(value, text[: stated.start()]), "a typed-in number"

    def _feeding(self, values: Iterable[ast.expr]) -> set[ast.expr]:
        """These values, and all that is passed on into them without being worked on."""
        seen: set[str] = set()
        found, waiting = set(), list(values)
        while waiting:
            found.add(value := waiting.pop())
            for name in set(_passed_on(value)) - seen:
                seen.add(name)
                waiting += self._sources.get(name, ())
        return found

    def _origin(self, node: ast.AST) -> _Origin:
        match node:
            case ast.Name(name):
                return self._origin_of_name(name)
            case ast.Call(function, given, named):
                if _DRAW.search(ast.unparse(function)) and isinstance(function, ast.Attribute):
                    return max([_Origin.RANDOM, *map(self._origin, given[:2])])
                if _last_name(function) not in _ARITHMETIC:
                    return _Origin.MEASURED
                owner = [function.value] if isinstance(function, ast.Attribute) else []
                return max(map(self._origin, [*owner, *given, *named]), default=_Origin.LITERAL)
            case ast.IfExp(_, body, other):
                return max(self._origin(body), self._origin(other))
            case ast.Subscript(owner):
                return self._origin(owner)
            case ast.Attribute(ast.Name("args" | "cfg" | "config")):
                return _Origin.FREE
            case ast.ListComp(element):
                return self._origin(element)
            case ast.Attribute() | ast.Compare() | ast.MatMult() | ast.Pow():
                return _Origin.MEASURED
        return max(map(self._origin, ast.iter_child_nodes(node)), default=_Origin.LITERAL)

    def _origin_of_name(self, name: str) -> _Origin:
        if name not in self._origins:
            self._origins[name] = _Origin.LITERAL  # While it is being worked out from itself.
            origins = [self._origin(source) for source in self._sources.get(name, ())]
            if name in self._arguments:
                origins.append(_Origin.MEASURED if re.search(_METRIC, name) else _Origin.FREE)
            unknown = _Origin.LITERAL if name in ("np", "numpy", "math", "pd") else _Origin.MEASURED
            self._origins[name] = max(origins, default=unknown)
        return self._origins[name]

    def _has_level(self, value: ast.expr, digits: int = 1) -> bool:
        """Whether someone chose its size. Plain noise and a starting value have no such literal."""
        sources = (self._sources.get(name, ()) for name in _names(value) if not _GIVEN.search(name))
        parts = (
            part
            for tree in [value, *(s for each in sources for s in each)]
            for part in ast.walk(tree)
        )
        numbers = [part.value for part in parts if isinstance(part, ast.Constant)]
        return any(
            isinstance(n, float)
            and n > 0.02
            and n != 1
            and len(f"{n:g}".replace(".", "").strip("0")) >= digits
            for n in numbers
        ) or (digits == 1 and any(type(n) is int and 50 <= n < 100 for n in numbers))


def _named_values(target: ast.expr | None, value: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    """The value under its target's name, and the values inside it under their keys."""
    if target:
        yield _last_name(target), value
    if isinstance(value, ast.Dict):
        for key, inner in zip(value.keys, value.values, strict=True):
            if not _GIVEN.search(_last_name(key)):
                yield from _named_values(key, inner)
    elif isinstance(value, ast.Call) and _last_name(value.func) == "dict":
        yield from ((word.arg or "", word.value) for word in value.keywords)
    else:
        for part in ast.iter_child_nodes(value):
            if isinstance(part, ast.expr):
                yield from _named_values(None, part)


def _passed_on(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name):
        yield node.id
    elif not isinstance(node, ast.Compare) and (
        not isinstance(node, ast.Call)
        or _last_name(node.func) in _ARITHMETIC
        or _OUTPUT.fullmatch(_last_name(node.func))
    ):
        for part in ast.iter_child_nodes(node):
            yield from _passed_on(part)


def _lines_down(literal: ast.expr, before: str) -> int:
    return min(before.count("\n"), (literal.end_lineno or literal.lineno) - literal.lineno)


def _names(node: ast.AST) -> list[str]:
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _last_name(node: ast.expr | None) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(_, name) | ast.Constant(str(name)):
            return name
        case ast.Subscript(owner, key):
            return _last_name(key if isinstance(key, ast.Constant) else owner)
    return ""
