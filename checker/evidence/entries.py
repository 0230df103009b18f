"""The numbers that result files record."""

from dataclasses import dataclass

# The keys and list places that lead to a value, such as ("runs", 2, "accuracy").
KeyPath = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Context:
    """What a result file says about a number. Many entries share one."""

    # The key path, the column header, or the name next to the number in a log line.
    keys: tuple[str, ...]
    # The other fields of the same record that identify it, as (name, text): method, seed, split.
    fields: tuple[tuple[str, str], ...]
    # The flat form: joined keys, the header with the row's text cells, or the log line's words.
    text: str
    # What is printed directly after the number, such as % or ms. It never changes the value.
    unit: str = ""


@dataclass(frozen=True, slots=True)
class Locator:
    """The way back to an entry: a path of keys and indices, or a line and column from 1."""

    line: int | None = None
    column: int | None = None
    path: KeyPath = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A number in a result file. `file` is relative to the submission, with forward slashes."""

    value: float
    file: str
    context: Context
    locator: Locator
    bulk: bool = False
    # For a value that no file records: how it was computed ("mean over 3 seeds"), and from what.
    computed: str = ""
    inputs: tuple["Entry", ...] = ()
