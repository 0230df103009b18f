r"""Follows \input and its relatives from file to file."""

import os
from dataclasses import dataclass
from pathlib import Path

from checker.paper import limits
from checker.paper.formats.latex.expansion.conditions import written
from checker.paper.formats.latex.expansion.scopes import Scopes
from checker.paper.formats.latex.tokens import END_OF_FILE, Stream, Token, spelled, tokenize
from checker.paper.text.sources import Sources, is_file_inside

_INPUTS = frozenset(["input", "include", "subfile", "expandableinput", "@@input", "@input"])
_IMPORTS = frozenset(
    prefix + name for prefix in ("", "sub") for name in ("import", "inputfrom", "includefrom")
)


@dataclass(frozen=True, slots=True)
class _OpenFile:
    path: Path
    # The folders of the imports that led here, innermost first. They are searched before the root.
    imported: tuple[Path, ...]


class Files:
    def __init__(self, root: Path, stream: Stream, scopes: Scopes, sources: Sources) -> None:
        """`root` is the folder from which LaTeX would be run."""
        self._root = root
        self._stream = stream
        self._scopes = scopes
        self._sources = sources
        self._open: list[_OpenFile] = []
        self._included_only: set[str] | None = None

    @property
    def depth(self) -> int:
        return len(self._open)

    def open(self, path: Path, imported: tuple[Path, ...] = ()) -> None:
        source = self._sources.read(path)
        tokens = tokenize(source.text, source.base, self._sources)
        self._stream.push([*(_without_preamble(tokens) if self._open else tokens), END_OF_FILE])
        self._open.append(_OpenFile(path, imported))

    def close(self) -> None:
        del self._open[-1:]

    def act(self, token: Token) -> bool:
        """False if the command has nothing to do with files."""
        name, stream = token.text, self._stream
        if name in _INPUTS or name in _IMPORTS:
            stream.take("*")
            folder = self._read_name() if name in _IMPORTS else None
            self._input(token, self._read_name(), folder)
        elif name in ("IfFileExists", "InputIfFileExists"):
            wanted = self._read_name()
            present, absent = stream.argument(), stream.argument()
            exists = self.find(wanted) is not None
            if exists and name == "InputIfFileExists":
                self._input(token, wanted)
            stream.push(present if exists else absent)
        elif name == "includeonly":
            self._included_only = set(spelled(stream.argument()).replace(" ", "").split(","))
        elif name == "endinput":
            while stream and stream.peek() is not END_OF_FILE:
                stream.pop()
        else:
            return False
        return True

    def find(self, name: str, first: tuple[Path, ...] = ()) -> Path | None:
        """LaTeX looks beside the main file; papers that never compiled may mean somewhere else."""
        current = self._open[-1] if self._open else _OpenFile(self._root / "main", ())
        others = (*current.imported, self._root, current.path.parent, self._sources.folder)
        for folder in first or others:
            for candidate in (f"{name}.tex", name):
                path = Path(os.path.normpath(folder / candidate))
                if is_file_inside(self._sources.folder, path):
                    return path.resolve()
        return None

    def _input(self, token: Token, name: str, folder: str | None = None) -> None:
        only = self._included_only
        if token.text == "include" and only is not None and name not in only:
            return
        imported = self._open[-1].imported if self._open else ()
        shown, path = name, None
        if folder is not None:
            base = imported[0] if imported and token.text.startswith("sub") else self._root
            imported = (base / folder, *imported)
            shown, path = f"{folder.rstrip('/')}/{name}", self.find(name, imported[:1])
        path = path or self.find(shown)
        if path is None:
            problem = "is missing, is no ordinary file or lies outside the submission"
        elif any(path == other.path for other in self._open):
            problem = "includes itself"
        elif self.depth > limits.INPUT_DEPTH:
            problem = f"is nested more than {limits.INPUT_DEPTH} files deep"
        else:
            self.open(path, (path.parent, *imported) if token.text == "subfile" else imported)
            return
        message = f"\\{token.text}{{{shown[:200]}}} {problem}, and is left out."
        self._sources.warn(message, token.start)

    def _read_name(self) -> str:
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
        return written(tokens, self._scopes).replace("\\_", "_").strip('"')


def _without_preamble(tokens: list[Token]) -> list[Token]:
    """The body of an included file that is also a document by itself, as subfiles are."""
    if not any(token[:2] == ("command", "documentclass") for token in tokens[:50]):
        return tokens
    starts = [place for place, token in enumerate(tokens) if token[:2] == ("begin", "document")]
    ends = any(token[:2] == ("end", "document") for token in tokens)
    return tokens[starts[0] + 1 :] if starts and ends else tokens
