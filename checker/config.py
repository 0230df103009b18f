"""`whichrun.toml`: what a submission's author tells `check`. A study never reads it."""

import difflib
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any, NoReturn

from checker.errors import CheckError
from checker.evidence.entries import KeyPath
from checker.paper.discovery.main_file import named_paper

CONFIG_FILE = "whichrun.toml"
MOST_BYTES = 1_000_000
_KEYS = ("paper", "include", "exclude", "runs", "accept")
_ACCEPT_KEYS = ("id", "printed", "expected", "reason")


@dataclass(frozen=True, slots=True)
class Acceptance:
    """A discrepancy that the author lets stand. The values are text, to keep their digits."""

    id: str
    printed: str
    expected: str
    reason: str
    line: int


@dataclass(frozen=True, slots=True)
class Config:
    paper: Path | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    run_names: Mapping[str, str] = field(default_factory=dict)
    acceptances: tuple[Acceptance, ...] = ()


def read_config(folder: Path) -> Config | None:
    """None if the folder has no such file. A mistake in it raises CheckError, with its line."""
    path = folder / CONFIG_FILE
    if not (path.exists() or path.is_symlink()):
        return None
    if path.is_symlink() or not path.is_file() or path.stat().st_size > MOST_BYTES:
        raise CheckError(f"{CONFIG_FILE} must be an ordinary file of at most 1 MB, and no link.")
    try:
        text = path.read_text(encoding="utf-8-sig")
        # Text that follows keeps a mistake in the last line from being placed at "the end".
        settings = tomllib.loads(f"{text}\n", parse_float=Decimal)
    except UnicodeDecodeError:
        raise CheckError(f"{CONFIG_FILE} is not UTF-8. Save it as UTF-8.") from None
    except (ValueError, RecursionError, InvalidOperation) as error:
        cause, _, place = str(error).partition(" (at ")
        line = found[1] if (found := re.match(r"line (\d+)", place)) else len(text.splitlines())
        raise CheckError(f"{CONFIG_FILE}, line {line}: this is not TOML ({cause}).") from None
    return _ConfigFile(text).config(settings, folder)


class _ConfigFile:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        starts = enumerate(self._lines)
        self._accepts = [n for n, line in starts if re.match(r"\s*\[\[\s*accept\s*\]\]", line)]

    def config(self, settings: dict[str, Any], folder: Path) -> Config:
        self._know(settings, _KEYS, (), " Names of runs go under a line [runs].")
        runs, accepted = settings.get("runs", {}), settings.get("accept", [])
        if not isinstance(runs, dict):
            self._refuse(("runs",), 'write [runs], and under it lines like run_3 = "Mixup".')
        if not (isinstance(accepted, list) and all(isinstance(each, dict) for each in accepted)):
            self._refuse(("accept",), "begin each acceptance with a line [[accept]].")
        return Config(
            self._paper(settings["paper"], folder) if "paper" in settings else None,
            self._globs(settings, "include"),
            self._globs(settings, "exclude"),
            {run: self._text(name, ("runs", run)) for run, name in runs.items()},
            tuple(self._acceptance(each, ("accept", n)) for n, each in enumerate(accepted)),
        )

    def _paper(self, given: object, folder: Path) -> Path:
        path = Path(self._text(given, ("paper",)).replace("\\", "/"))
        try:
            named_paper(folder.resolve(), path)
        except ValueError as error:
            self._refuse(("paper",), str(error))
        return path

    def _globs(self, settings: dict[str, Any], key: str) -> tuple[str, ...]:
        given = settings.get(key, [])
        return tuple(self._text(g, (key,)) for g in (given if isinstance(given, list) else [given]))

    def _acceptance(self, given: dict[str, Any], at: KeyPath) -> Acceptance:
        self._know(given, _ACCEPT_KEYS, at)
        if missing := [key for key in _ACCEPT_KEYS if key not in given]:
            self._refuse(
                at,
                f"this acceptance has no {' or '.join(missing)}. "
                "`check --format toml` prints one for each discrepancy.",
            )
        return Acceptance(
            self._text(given["id"], (*at, "id")),
            self._number(given["printed"], (*at, "printed")),
            self._number(given["expected"], (*at, "expected")),
            self._text(given["reason"], (*at, "reason")),
            self._line(at),
        )

    def _know(
        self, given: dict[str, Any], keys: Sequence[str], at: KeyPath, hint: str = ""
    ) -> None:
        for key in (key for key in given if key not in keys):
            close = difflib.get_close_matches(key.lower(), keys, 1, 0.7)
            advice = f"Is it {close[0]}?" if close else f"Here it knows {', '.join(keys)}.{hint}"
            if at and key in _KEYS:
                advice = "Move it above the first line in brackets."
            self._refuse((*at, key), f"whichrun does not know {key!r}. {advice}")

    def _text(self, given: object, at: KeyPath) -> str:
        if isinstance(given, dict):
            self._refuse(at, f'put a key that has a dot in quotes, as in "{at[-1]}.x" = "Name".')
        if not (isinstance(given, str) and given.strip()):
            late = " Settings go above [runs]." if at[0] == "runs" and at[-1] in _KEYS else ""
            self._refuse(at, f"{at[-1]} needs some text, in quotes.{late}")
        if at[0] == "runs" and at[-1] in _KEYS:
            self._refuse(at, f"{at[-1]} would name a run here. Move it above [runs].")
        return given.replace("\xa0", " ").strip()

    def _number(self, given: object, at: KeyPath) -> str:
        if not re.fullmatch(r"[+-]?\d+(\.\d+)?([eE][+-]?\d{1,3})?", text := str(given).strip()):
            self._refuse(at, f"{at[-1]} needs a number, such as 0.326.")
        return text

    def _refuse(self, at: KeyPath, problem: str) -> NoReturn:
        raise CheckError(f"{CONFIG_FILE}, line {self._line(at)}: {problem}")

    def _line(self, at: KeyPath) -> int:
        """tomllib keeps no positions, so each key is looked for from where the last one stands."""
        line = 0
        for step in at:
            if isinstance(step, int):
                line = self._accepts[step] if step < len(self._accepts) else line
            elif step != "accept" or len(at) == 1 or not self._accepts:
                key = re.compile(rf"""(?:^|[\[{{,.])\s*["']?{re.escape(step)}["']?\s*[=.\]]""")
                later = range(line, len(self._lines))
                line = next((n for n in later if key.search(self._lines[n].split("#")[0])), line)
        return line + 1
