r"""Expands macros, conditionals and \input, leaving the tokens that the paper prints."""

from pathlib import Path

from checker.errors import CheckError
from checker.paper import limits
from checker.paper.formats.latex import vocabulary as words
from checker.paper.formats.latex.expansion.branches import Branches
from checker.paper.formats.latex.expansion.definitions import Definitions
from checker.paper.formats.latex.expansion.files import Files
from checker.paper.formats.latex.expansion.scopes import Scopes
from checker.paper.formats.latex.tokens import END_OF_FILE, Stream, Token, spelled, tokenize
from checker.paper.text.sources import Sources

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


class Expander:
    def __init__(self, sources: Sources, root: Path) -> None:
        """`root` is the folder from which LaTeX would be run."""
        self._sources = sources
        self._stream = Stream([])
        self._scopes = Scopes()
        self._macros = self._scopes.macros
        self._files = Files(root, self._stream, self._scopes, sources)
        definitions = Definitions(self._stream, self._scopes, self._files, sources)
        branches = Branches(self._stream, self._scopes, sources)
        self._actors = definitions.act, branches.act, self._files.act, self._keyword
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
            elif self._stream.unclosed > limits.UNCLOSED:
                raise CheckError(
                    f"{self._sources.describe(token.start)}: more than {limits.UNCLOSED} macro "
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
        elif name == "iffalse" and self._ends_column_prefix():
            self._stream.push([token._replace(text="gobble")])
        else:
            return any(act(token) for act in self._actors)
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
        elif token.text in self._scopes.excluded:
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
            case "processifversion":
                version, text = spelled(stream.argument()), stream.argument()
                stream.push([] if version in self._scopes.excluded else text)
            case "collectcell":
                self._collect_cell(token)
            case "endcollectcell":
                stream.push(self._cell_suffix)
            case "begingroup" | "bgroup":
                self._scopes.enter("group")
            case "endgroup" | "egroup":
                self._scopes.leave("group")
            case "AtBeginDocument":
                stream.push(stream.argument())
            case "csname":
                stream.push([token._replace(text=spelled(stream.until_command("endcsname")))])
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
