"""Follows the commands that define macros and environments, or load packages that do."""

from checker.paper import limits
from checker.paper.formats.latex.expansion import macros
from checker.paper.formats.latex.expansion.files import Files
from checker.paper.formats.latex.expansion.macros import Macro
from checker.paper.formats.latex.expansion.scopes import Scopes
from checker.paper.formats.latex.tokens import Stream, Token, spelled, tokenize
from checker.paper.formats.latex.vocabulary import is_structural
from checker.paper.text.sources import Sources

DEFINERS = {
    **dict.fromkeys(
        ["newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "newrobustcmd"],
        macros.read_newcommand,
    ),
    **dict.fromkeys(["def", "gdef", "edef", "xdef"], macros.read_def),
    **{
        f"{verb}DocumentCommand": macros.read_document_command
        for verb in ("New", "Renew", "Provide", "Declare", "NewExpandable")
    },
    **dict.fromkeys(["DeclareMathOperator", "DeclareSIUnit"], macros.read_newcommand),
}
_HIDING = frozenset(["comment", "setbox", "iffalse"])


class Definitions:
    def __init__(self, stream: Stream, scopes: Scopes, files: Files, sources: Sources) -> None:
        self._stream = stream
        self._scopes = scopes
        self._macros = scopes.macros
        self._files = files
        self._sources = sources

    def act(self, token: Token) -> bool:
        """False if the command defines nothing."""
        stream, name = self._stream, token.text
        match name:
            case _ if name in DEFINERS:
                self._define(name)
            case "let":
                self._let()
            case "global":
                self._scopes.next_is_global = True
            case "newenvironment" | "renewenvironment":
                self._define_environment()
            case "NewEnviron" | "RenewEnviron" | "NewDocumentEnvironment":
                self._define_collecting_environment(name)
            case "excludecomment" | "excludeversion" | "includecomment" | "includeversion":
                self._scopes.exclude(spelled(stream.argument()), name.startswith("ex"))
            case "usepackage" | "RequirePackage":
                stream.optional()
                for package in spelled(stream.argument()).split(","):
                    self._load_package(package.strip())
            case _:
                return False
        return True

    def _read_name(self) -> str:
        named = self._stream.argument()
        if named and named[0].text == "csname":
            named = self._stream.until_command("endcsname")
        return spelled(named)

    def _define(self, definer: str) -> None:
        self._stream.take("*")
        if (following := self._stream.peek()) and following.text == "expandafter":
            self._stream.pop()
        name = self._read_name()
        macro = DEFINERS[definer](self._stream)
        # Restyling \section or \caption must not hide the paper's structure.
        restyles = definer != "newcommand" and is_structural(name)
        if definer in ("edef", "xdef"):
            macro = Macro(self._frozen(macro.body), macro.parameters, macro.opening)
        self._scopes.next_is_global |= definer in ("gdef", "xdef")
        if not restyles and not (definer.lower().startswith("provide") and name in self._macros):
            self._scopes.assign(self._macros, name, macro)
        self._scopes.next_is_global = False

    def _frozen(self, body: list[Token]) -> list[Token]:
        """With the present meaning of its short macros put in."""
        tokens = []
        for token in body:
            inner = self._scopes.expanded(token.text) if token.kind == "command" else None
            tokens += inner.body if inner and len(inner.body) <= 20 else [token]
        return tokens

    def _define_environment(self) -> None:
        self._stream.take("*")
        name = spelled(self._stream.argument())
        opening, closing = macros.read_newcommand(self._stream), Macro(self._stream.argument())
        if is_structural(name):
            return
        self._macros[f"begin {name}"], self._macros[f"end {name}"] = opening, closing
        hides = any(token.kind == "command" and token.text in _HIDING for token in opening.body)
        keeps = any(token.text in ("box", "usebox", "unvbox", "unhbox") for token in closing.body)
        self._scopes.exclude(name, hides and not keeps)

    def _define_collecting_environment(self, definer: str) -> None:
        """One that takes its body as an argument prints it only if it uses that argument."""
        stream = self._stream
        name = spelled(stream.argument())
        if definer == "NewDocumentEnvironment":
            collects = spelled(stream.argument()).endswith("b")
            body = stream.argument() + stream.argument()
            hides = collects and not any(token.kind == "parameter" for token in body)
        else:
            hides = "BODY" not in spelled(macros.read_newcommand(stream).body)
        self._scopes.exclude(name, hides)

    def _let(self) -> None:
        name, scopes = self._read_name(), self._scopes
        self._stream.take("=")
        meaning = self._stream.argument()
        if spelled(meaning) in scopes.switches:
            scopes.assign(scopes.switches, name, scopes.switches[spelled(meaning)])
        elif spelled(meaning) == "comment" and "comment" not in self._macros:
            scopes.exclude(name, True)
        elif not is_structural(name):
            scopes.assign(self._macros, name, self._macros.get(spelled(meaning), Macro(meaning)))

    def _load_package(self, name: str) -> None:
        """Take the plain macros of a package that the submission brings along."""
        path = None if name in self._scopes.packages else self._files.find(f"{name}.sty")
        self._scopes.packages.add(name)
        if path is None:
            return
        source = self._sources.read(path)
        stream = Stream(tokenize(source.text, source.base, self._sources))
        while stream and stream.unclosed <= limits.UNCLOSED:
            token = stream.pop()
            if token.kind == "command" and token.text in DEFINERS:
                stream.take("*")
                defined, macro = spelled(stream.argument()), DEFINERS[token.text](stream)
                if not is_structural(defined) and all(map(_is_plain, macro.body)):
                    self._macros[defined] = macro


def _is_plain(token: Token) -> bool:
    internal = "@" in token.text or token.text.startswith(("if", "else", "csname"))
    return token.kind != "command" or not internal
