"""A paper as readable text: what a reader sees, free of markup."""

from dataclasses import dataclass
from typing import Literal

BlockKind = Literal["title", "heading", "paragraph", "item", "caption", "formula", "table"]


@dataclass(frozen=True, slots=True)
class Mark:
    """Where claim number `claim` is printed in a text. Offsets count code points, end excluded."""

    claim: int
    start: int
    end: int
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Cell:
    """A table cell, at the top left grid position that it covers."""

    text: str
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    header: bool = False
    marks: tuple[Mark, ...] = ()
    # Whether its first number, or else its first letter, is in bold type.
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Region:
    """A box on a page of a PDF, in its points. `turn` is the text's angle, anticlockwise."""

    page: int
    left: float
    bottom: float
    right: float
    top: float
    turn: int = 0


@dataclass(frozen=True, slots=True)
class Block:
    """One unit of the paper. For a table, `text` is the caption and `name` is like "Table 2"."""

    kind: BlockKind
    text: str
    marks: tuple[Mark, ...] = ()
    section: str = ""
    name: str = ""
    # Of a heading, from 1. Of an item, how many items it lies under.
    level: int = 0
    rows: tuple[tuple[Cell, ...], ...] = ()
    # Authors, affiliations and acknowledgements, which would tell an annotator who wrote this.
    identifying: bool = False
    # Where a PDF prints a table.
    region: Region | None = None
