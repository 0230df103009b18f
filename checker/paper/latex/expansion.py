r"""Expands macros, conditionals and \input, leaving the tokens that the paper prints."""

import os
from pathlib import Path

from checker.errors import CheckError
from checker.paper import limits
from checker.paper.latex import macros
from checker.paper.latex.macros import Macro
from checker.paper.latex.tokens import Stream, Token, spelled, tokenize
from checker.paper.latex.vocabulary import CONDITIONALS, is_structural
from checker.paper.sources import Sources, is_file_inside

_DEFINERS = {
    **dict.fromkeys(
        ["newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "newrobustcmd"],
        macros.read_newcommand,
    ),
    **dict.fromkeys(["def", "gdef", "edef", "xdef"], macros.read_def),
    **dict.fromkeys(["NewDocumentCommand", "RenewDocumentCommand"], macros.read_document_command),
    **dict.fromkeys(["DeclareMathOperator", "DeclareSIUnit"], macros.read_newcommand),
}
_INPUTS = frozenset(["input", "include", "subfile", "import", "subimport", "expandableinput"])
_MOST_UNCLOSED = 20
# Marks the end of an included file in the stream.
_END_OF_FILE = Token("end-of-file", "", 0, 0)


class Expander:
    def __init__(self, sources: Sources, root: Path) -> None:
        """`root` is the folder from which LaTeX would be run."""
        self._sources = sources
        self._root = root
        self._macros: dict[str, Macro] = {}
        self._switches = {"iffalse": False, "iftrue": True}
        self._open_files: list[Path] = []
        self._packages: set[Path] = set()
        self._stream = Stream([])
        self._output_size = 0

    def expand_file(self, path: Path) -> list[Token]:
        self._open(path)
        printed = []
        while self._stream:
            token = self._stream.pop()
            if token is _END_OF_FILE:
                del self._open_files[-1:]
            elif token.kind not in ("command", "begin", "end") or not self._act(token):
                printed.append(token)
            elif self._stream.unclosed > _MOST_UNCLOSED:
                raise CheckError(
                    f"{self._sources.describe(token.start)}: more than {_MOST_UNCLOSED} macro "
                    "arguments are never closed. Add the missing braces."
                )
        return printed

    def _act(self, token: Token) -> bool:
        """Carry out a command that prints nothing by itself; False if it is not one."""
        name = token.text
        if token.kind != "command":
            name = f"{token.kind} {name}"
            if name == "end document" and len(self._open_files) > 1:
                return True
        if name in self._macros:
            self._use(token._replace(text=name))
        elif name in _DEFINERS:
            self._define(name)
        elif name in _INPUTS:
            self._input(token)
        elif name in self._switches or name in CONDITIONALS:
            self._branch(token)
        elif name.endswith(("true", "false")) and self._set_switch(name):
            pass
        else:
            return self._act_on_keyword(token, name)
        return True

    def _act_on_keyword(self, token: Token, name: str) -> bool:
        stream = self._stream
        match name:
            case "newenvironment" | "renewenvironment":
                self._define_environment()
            case "let":
                self._let()
            case "newif":
                self._switches[spelled(stream.argument())] = False
            case "else":
                self._skip_branch(token, stop_at_else=False)
            case "usepackage" | "RequirePackage":
                stream.optional()
                for package in spelled(stream.argument()).split(","):
                    self._load_package(package.strip())
            case "IfFileExists":
                exists = self._find(spelled(stream.argument())) is not None
                present, absent = stream.argument(), stream.argument()
                stream.push(present if exists else absent)
            case "csname":
                stream.push([self._read_csname(token)])
            case "endinput":
                while stream and stream.peek() is not _END_OF_FILE:
                    stream.pop()
            case "fi" | "expandafter":
                pass
            case _:
                return False
        return True

    def _use(self, token: Token) -> None:
        if token.text in token.macros or len(token.macros) > limits.NESTING:
            self._sources.warn(
                f"the macro \\{token.text} calls itself or nests too deeply, and is not "
                "expanded further.",
                token.start,
            )
            return
        tokens = self._macros[token.text].apply(token, self._stream)
        self._output_size += 1 + sum(max(2, len(each.text)) for each in tokens)
        if self._output_size > limits.MACRO_OUTPUT:
            raise CheckError(
                f"{self._sources.describe(token.start)}: with \\{token.text}, macros expand to "
                f"more than {limits.MACRO_OUTPUT:,} characters. Remove the runaway macro."
            )
        self._stream.push(tokens)

    def _read_csname(self, token: Token) -> Token:
        letters: list[Token] = []
        while self._stream and len(letters) < 100:
            last = self._stream.pop()
            if last.text == "endcsname":
                break
            letters.append(last)
        return token._replace(text=spelled(letters))

    def _read_name(self) -> str:
        named = self._stream.argument()
        if named and named[0].text == "csname":
            return self._read_csname(named[0]).text
        return spelled(named)

    def _define(self, definer: str) -> None:
        self._stream.take("*")
        if (following := self._stream.peek()) and following.text == "expandafter":
            self._stream.pop()
        name = self._read_name()
        macro = _DEFINERS[definer](self._stream)
        # Restyling \section or \caption must not hide the paper's structure.
        restyles = definer != "newcommand" and is_structural(name)
        if not restyles and not (definer == "providecommand" and name in self._macros):
            self._macros[name] = macro

    def _define_environment(self) -> None:
        self._stream.take("*")
        name = spelled(self._stream.argument())
        opening, closing = macros.read_newcommand(self._stream), Macro(self._stream.argument())
        if not is_structural(name):
            self._macros[f"begin {name}"], self._macros[f"end {name}"] = opening, closing

    def _let(self) -> None:
        name = self._read_name()
        self._stream.take("=")
        meaning = self._stream.argument()
        if spelled(meaning) in self._switches:
            self._switches[name] = self._switches[spelled(meaning)]
        elif not is_structural(name):
            self._macros[name] = self._macros.get(spelled(meaning), Macro(meaning))

    def _set_switch(self, name: str) -> bool:
        switch = "if" + name.removesuffix("true").removesuffix("false")
        if switch not in self._switches or switch == "if":
            return False
        self._switches[switch] = name.endswith("true")
        return True

    def _branch(self, token: Token) -> None:
        """A test that only TeX could decide counts as true."""
        holds = self._switches.get(token.text, True)
        if token.text == "ifdefined":
            holds = spelled(self._stream.argument()) in self._macros
        elif token.text in ("ifnum", "ifdim", "ifx", "if"):
            self._stream.argument()
            any(map(self._stream.take, "<=>"))
            self._stream.argument()
        if not holds:
            self._skip_branch(token, stop_at_else=True)

    def _skip_branch(self, opening: Token, *, stop_at_else: bool) -> None:
        depth = 0
        while self._stream and self._stream.peek() is not _END_OF_FILE:
            token = self._stream.pop()
            if token.kind != "command":
                continue
            if depth == 0 and (token.text == "fi" or (stop_at_else and token.text == "else")):
                return
            opens = token.text in self._switches or token.text in CONDITIONALS
            depth += opens - (token.text == "fi")
        self._sources.warn(
            f"\\{opening.text} has no \\fi, so the rest of the file is not checked.", opening.start
        )

    def _input(self, token: Token) -> None:
        name = self._read_file_name()
        if token.text.endswith("import"):
            name = f"{name.rstrip('/')}/{self._read_file_name()}"
        path = self._find(name)
        if path is None:
            problem = "is missing, is no ordinary file or lies outside the submission"
        elif path in self._open_files:
            problem = "includes itself"
        elif len(self._open_files) > limits.INPUT_DEPTH:
            problem = f"is nested more than {limits.INPUT_DEPTH} files deep"
        else:
            self._open(path)
            return
        message = f"\\{token.text}{{{name[:200]}}} {problem}, and is left out."
        self._sources.warn(message, token.start)

    def _read_file_name(self) -> str:
        stream = self._stream
        if stream.take("{"):
            tokens = stream.until("}")
        else:
            stream.skip_spaces()
            tokens = []
            while (following := stream.peek()) and following.kind in ("word", "sign"):
                if following.is_sign("}"):
                    break
                tokens.append(stream.pop())
        parts = (
            spelled(self._macros[token.text].body)
            if token.kind == "command" and token.text in self._macros
            else token.text
            for token in tokens[:200]
        )
        return "".join(parts).strip().strip('"')

    def _find(self, name: str) -> Path | None:
        """LaTeX looks beside the main file; papers that never compiled may mean somewhere else."""
        folders = [self._root, *(path.parent for path in self._open_files[-1:])]
        for folder in [*folders, self._sources.folder]:
            for candidate in (f"{name}.tex", name):
                path = Path(os.path.normpath(folder / candidate))
                if is_file_inside(self._sources.folder, path):
                    return path.resolve()
        return None

    def _open(self, path: Path) -> None:
        source = self._sources.read(path)
        tokens = tokenize(source.text, source.base, self._sources)
        if self._open_files:
            tokens = _without_preamble(tokens)
        self._open_files.append(path)
        self._stream.push([*tokens, _END_OF_FILE])

    def _load_package(self, name: str) -> None:
        """Take the plain macros of a package that the submission brings along."""
        path = self._find(f"{name}.sty")
        if path is None or path in self._packages:
            return
        self._packages.add(path)
        source = self._sources.read(path)
        stream = Stream(tokenize(source.text, source.base, self._sources))
        while stream and stream.unclosed <= _MOST_UNCLOSED:
            token = stream.pop()
            if token.kind == "command" and token.text in _DEFINERS:
                stream.take("*")
                defined, macro = spelled(stream.argument()), _DEFINERS[token.text](stream)
                if not is_structural(defined) and all(map(_is_plain, macro.body)):
                    self._macros[defined] = macro


def _is_plain(token: Token) -> bool:
    internal = "@" in token.text or token.text.startswith(("if", "else", "csname"))
    return token.kind != "command" or not internal


def _without_preamble(tokens: list[Token]) -> list[Token]:
    """The body of an included file that is also a document by itself, as subfiles are."""
    classes = [token for token in tokens[:50] if token[:2] == ("command", "documentclass")]
    starts = [place for place, token in enumerate(tokens) if token[:2] == ("begin", "document")]
    ends = any(token[:2] == ("end", "document") for token in tokens)
    return tokens[starts[0] + 1 :] if classes and starts and ends else tokens
