r"""Expands macros, conditionals and \input, leaving the tokens that the paper prints."""

from pathlib import Path

from checker.errors import CheckError
from checker.paper import limits
from checker.paper.formats.latex import macros, vocabulary as words
from checker.paper.formats.latex.branches import Branches
from checker.paper.formats.latex.files import Files
from checker.paper.formats.latex.macros import Macro
from checker.paper.formats.latex.scopes import Scopes
from checker.paper.formats.latex.tokens import END_OF_FILE, Stream, Token, spelled, tokenize
from checker.paper.formats.latex.vocabulary import is_structural
from checker.paper.text.sources import Sources

_DEFINERS = {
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
# Commands of LaTeX and its packages that come down to others which are followed.
_PRELUDE = r"""
\def\@namedef#1{\def\csname#1\endcsname}
\def\csgdef#1{\gdef\csname#1\endcsname}
\def\csuse#1{\csname#1\endcsname}
\let\csdef\@namedef
\let\@nameuse\csuse
\def\NewCommandCopy#1#2{\let#1#2}
\let\RenewCommandCopy\NewCommandCopy
\let\LetLtxMacro\NewCommandCopy
\def\CatchFileDef#1#2#3{\def#1{\input{#2}}}
\let\CatchFileEdef\CatchFileDef
\def\readdef#1#2{\def#2{\input{#1}}}
\def\pgfmathsetmacro#1#2{\def#1{\pgfmathresult}}
\let\pgfmathtruncatemacro\pgfmathsetmacro
"""
_MOST_UNCLOSED = 20
_HIDING = frozenset(["comment", "setbox", "iffalse"])


class Expander:
    def __init__(self, sources: Sources, root: Path) -> None:
        """`root` is the folder from which LaTeX would be run."""
        self._sources = sources
        self._stream = Stream([])
        self._scopes = Scopes()
        self._macros = self._scopes.macros
        self._files = Files(root, self._stream, self._scopes, sources)
        self._branches = Branches(self._stream, self._scopes, sources)
        self._excluded: set[str] = set()
        self._cell_suffix: list[Token] = []
        self._output_size = 0

    def expand_file(self, path: Path) -> list[Token]:
        self._files.open(path)
        self._stream.push(tokenize(_PRELUDE.replace("\n", ""), 0, self._sources))
        printed = []
        while self._stream:
            token = self._stream.pop()
            if token.kind == "sign":
                self._sign(token.text)
                printed.append(token)
            elif token is END_OF_FILE:
                self._files.close()
            elif token.kind == "leave":
                self._scopes.leave(token.text)
            elif token.kind not in ("command", "begin", "end") or not self._act(token):
                printed.append(token)
            elif self._stream.unclosed > _MOST_UNCLOSED:
                raise CheckError(
                    f"{self._sources.describe(token.start)}: more than {_MOST_UNCLOSED} macro "
                    "arguments are never closed. Add the missing braces."
                )
        return printed

    def _sign(self, sign: str) -> None:
        scopes = self._scopes
        if sign == "{":
            scopes.enter("{")
        elif sign == "}":
            scopes.leave("{")
        elif sign in ("&", "\\") and (table := scopes.innermost) in words.TABULARS:
            # Each cell is a group.
            scopes.leave(table)
            scopes.enter(table)

    def _act(self, token: Token) -> bool:
        """Carry out a command that prints nothing by itself; False if it is not one."""
        name = token.text
        if token.kind != "command":
            return self._environment(token)
        if name in self._macros:
            self._use(token)
        elif name in _DEFINERS:
            self._define(name)
        elif name == "iffalse" and self._ends_column_prefix():
            self._stream.push([token._replace(text="gobble")])
        else:
            return self._branches.act(token) or self._files.act(token) or self._keyword(token)
        return True

    def _ends_column_prefix(self) -> bool:
        r"""As in >{\iffalse}c<{\fi}, which hides a column."""
        brace, column = self._stream.peek(), self._stream.peek(1)
        return bool(brace and brace.is_sign("}") and column and column.text in list("lcr"))

    def _environment(self, token: Token) -> bool:
        name = f"{token.kind} {token.text}"
        if name == "end document" and self._files.depth > 1:
            return True
        if token.kind == "end":
            self._stream.push([token._replace(kind="leave")])
        elif token.text in self._excluded:
            self._pass_over(token)
            return True
        else:
            self._scopes.enter(token.text)
        if name in self._macros:
            self._use(token._replace(text=name))
        return name in self._macros

    def _pass_over(self, opening: Token) -> None:
        while self._stream and self._stream.peek() is not END_OF_FILE:
            if self._stream.pop()[:2] == ("end", opening.text):
                return
        self._sources.warn(
            f"\\begin{{{opening.text}}} is never closed, so the rest of the file is not checked.",
            opening.start,
        )

    def _keyword(self, token: Token) -> bool:
        stream, name = self._stream, token.text
        match name:
            case "newenvironment" | "renewenvironment":
                self._define_environment()
            case "NewEnviron" | "RenewEnviron" | "NewDocumentEnvironment":
                self._define_collecting_environment(name)
            case "excludecomment" | "excludeversion":
                self._excluded.add(spelled(stream.argument()))
            case "includecomment" | "includeversion":
                self._excluded.discard(spelled(stream.argument()))
            case "processifversion":
                version, text = spelled(stream.argument()), stream.argument()
                stream.push([] if version in self._excluded else text)
            case "collectcell":
                self._collect_cell(token)
            case "endcollectcell":
                stream.push(self._cell_suffix)
            case "let":
                self._let()
            case "global":
                self._scopes.next_is_global = True
            case "begingroup" | "bgroup":
                self._scopes.enter("group")
            case "endgroup" | "egroup":
                self._scopes.leave("group")
            case "AtBeginDocument":
                stream.push(stream.argument())
            case "usepackage" | "RequirePackage":
                stream.optional()
                for package in spelled(stream.argument()).split(","):
                    self._load_package(package.strip())
            case "csname":
                stream.push([self._read_csname(token)])
            case "\\":
                self._sign(name)
                return False
            case _:
                return name == "expandafter"
        return True

    def _collect_cell(self, token: Token) -> None:
        """A column's macro is taken to print each cell once, unless it has no use for it."""
        name = spelled(self._stream.argument())
        body = self._macros[name].body if name in self._macros else None
        hides = "gobble" in name if body is None else all(t.kind != "parameter" for t in body)
        self._stream.push([token._replace(text="gobble")] * hides)
        self._cell_suffix = [token._replace(text="%") for t in body or () if t.text == "%"][:1]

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
        return token._replace(text=spelled(self._stream.until_command("endcsname")))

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
        (self._excluded.add if hides and not keeps else self._excluded.discard)(name)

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
        (self._excluded.add if hides else self._excluded.discard)(name)

    def _let(self) -> None:
        name, scopes = self._read_name(), self._scopes
        self._stream.take("=")
        meaning = self._stream.argument()
        if spelled(meaning) in scopes.switches:
            scopes.assign(scopes.switches, name, scopes.switches[spelled(meaning)])
        elif spelled(meaning) == "comment" and "comment" not in self._macros:
            self._excluded.add(name)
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
