"""The numbers that a paper claims."""

from dataclasses import dataclass
from typing import Literal

from checker.paper.document import Block

Format = Literal["latex", "markdown", "pdf"]
Role = Literal["result", "setting", "cited", "other"]
NumberPart = Literal["value", "spread", "range-low", "range-high"]


@dataclass(frozen=True, slots=True)
class Position:
    """Where a number is printed; for a macro, where the macro is used.

    `file` is relative to the submission, with forward slashes. `line` and `page` count from 1.
    Offsets count code points of the file's text, end excluded.
    """

    file: str
    line: int
    start: int
    end: int
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Notation:
    """What the way a number is written says about it."""

    role: NumberPart = "value"
    # The claim on the other side of the ± or the range, if that number is a claim too.
    partner: int | None = None
    unit: str = ""
    # What a suffix such as k or M multiplies the printed value by.
    scale: float = 1.0
    # "<", "≤", ">", "≥" or "≈" before the number.
    bound: str = ""


@dataclass(frozen=True, slots=True)
class TablePlace:
    """A table claim's grid position and all its labels, spanning ones included, outermost first."""

    row: int
    column: int
    row_labels: tuple[str, ...]
    column_labels: tuple[str, ...]
    caption: str
    # The heading or sentence that introduces the table, often all that says what it is about.
    lead_in: str = ""


@dataclass(frozen=True, slots=True)
class Claim:
    """A number of at least two significant digits.

    It has a point, percent sign or exponent, or else is a whole number in a table of results.
    """

    index: int
    # Sign, digits and decimal point as printed, without exponent or percent sign. Any minus is "-";
    # a plus and thousands separators are left out.
    text: str
    value: float
    # Digits after the point, minus the exponent.
    decimals: int
    # Marked as a percentage, on the number itself or in its table's labels.
    percent: bool
    position: Position
    block: int
    # The sentence or cell that holds the number, and the span in it of all of the number,
    # exponent and percent sign included. `position` spans only `text`.
    sentence: str
    start: int
    end: int
    # Up to 160 characters on each side within the sentence, or the table labels and caption.
    context: str
    notation: Notation = Notation()
    table: TablePlace | None = None
    role: Role = "result"
    # Unique in the paper, and the same after other parts are edited or moved. Empty in papers that
    # the first release stored.
    id: str = ""
    # Printed without point, percent sign or exponent.
    whole: bool = False

    @property
    def kind(self) -> Literal["prose", "table"]:
        return "table" if self.table else "prose"


@dataclass(frozen=True, slots=True)
class Paper:
    """A paper's text and its claims in reading order: `claims[i].index == i`."""

    file: str
    format: Format
    blocks: tuple[Block, ...]
    claims: tuple[Claim, ...]
    # Every file that the text came from, the main one included.
    sources: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def parent_items(self, block: int) -> list[Block]:
        """The list items that an item lies under, outermost first. They often name its subject."""
        chain = [self.blocks[block]]
        while chain[0].kind == "item" and chain[0].level and block:
            block -= 1
            if self.blocks[block].kind != "item":
                break
            if self.blocks[block].level < chain[0].level:
                chain.insert(0, self.blocks[block])
        return chain[:-1]
