"""What each format's reader hands on: blocks of traced text, before claims are found in them."""

from dataclasses import dataclass, field

from checker.paper.document import BlockKind, Region
from checker.paper.text.traced import Text


@dataclass(slots=True)
class DraftCell:
    text: Text
    column_span: int = 1
    # Negative in LaTeX for a cell that is written in the last of its rows.
    row_span: int = 1


@dataclass(slots=True)
class DraftRow:
    """A row with a cell for every column, so an empty one lies under each span from above."""

    cells: list[DraftCell]
    # Whether a rule runs across the whole table above this row.
    ruled: bool = False
    # Whether the markup itself says that this is a header row.
    header: bool = False


@dataclass(slots=True)
class Draft:
    kind: BlockKind
    text: Text = field(default_factory=Text)
    level: int = 0
    name: str = ""
    rows: list[DraftRow] = field(default_factory=list)
    # The caption over several tables, whose claims belong to another block.
    shared_caption: str = ""
    identifying: bool = False
    # False for program code and reference lists, which are shown but claim nothing.
    claims: bool = True
    region: Region | None = None
