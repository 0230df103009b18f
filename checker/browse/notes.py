"""Lines of notes and code. They prove no value, but often only they say what `run_4` is."""

from dataclasses import dataclass
from functools import lru_cache

from checker.browse.index import Index, IndexedFile
from checker.browse.search import Query
from checker.browse.words import words
from checker.facts.words import split_words

SHOWN = 8


@dataclass(frozen=True, slots=True)
class Note:
    file: IndexedFile
    line: int
    text: str


def find_notes(index: Index, query: Query) -> list[Note]:
    """The first lines that hold all of the query, those with its words in a row before others."""
    tests = [("words", f" {word} " if word.isdigit() else f" {word}") for word in query.words]
    tests += [("text", number) for number in query.numbers]
    if not tests:
        return []
    where = " AND ".join(f"instr({column}, ?)" for column, _ in tests)
    rows = index.query(
        f"SELECT file, line, text FROM notes WHERE {where} "
        f"ORDER BY instr(words, ?) = 0, rowid LIMIT {SHOWN}",
        *(needle for _, needle in tests),
        f" {' '.join(query.words)}",
    )
    return [Note(index.files[file], line, text) for file, line, text in rows]


@lru_cache(1024)
def describe_run(index: Index, name: str) -> Note | None:
    """The line that introduces a numbered run: one that begins with its name, a heading if any."""
    if [word.is_number for word in split_words(name)] != [False, True]:
        return None
    start = f" {' '.join(words(name))} "
    rows = index.query(
        "SELECT file, line, text FROM notes WHERE instr(words, ?) = 1 AND words != ? "
        "ORDER BY text NOT LIKE '#%', rowid LIMIT 1",
        start,
        start,
    )
    return next((Note(index.files[file], line, text) for file, line, text in rows), None)
