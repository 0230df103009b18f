"""Turns a reader's drafts into blocks and claims, the same way for every format."""

import re
from dataclasses import replace

from checker.errors import CheckError
from checker.paper import limits
from checker.paper.claim_ids import claim_ids
from checker.paper.claims import Claim, TablePlace
from checker.paper.document import Block, Cell, Mark
from checker.paper.numbers.notation import (
    NotatedNumber,
    is_unit_or_scale,
    may_hold_claim,
    read_claims,
    with_unit,
)
from checker.paper.numbers.separators import warn_of_separators
from checker.paper.roles.model import find_roles
from checker.paper.tables.cell_labels import TableLabels
from checker.paper.tables.grid import Grid, GridCell
from checker.paper.tables.whole_numbers import whole_results
from checker.paper.text.drafts import Draft
from checker.paper.text.identity import mark_identity
from checker.paper.text.sentences import sentence_starts
from checker.paper.text.sources import Sources
from checker.paper.text.traced import NO_ORIGIN, Text
from checker.patterns import regex

CONTEXT_REACH = 160
_LONGEST_CAPTION = 2000
# A percent sign that belongs to no number, unlike the one in "95% CI".
_PERCENT_LABEL = regex(r"(?i)(?<![\d.])(?<!\d[ \u202f])%|\bpercent(?!ile)|\bpct\b|\(pp\)")
_PERCENT_CAPTION = regex(r"(?i)[(\[]%|, %\)|\bin %|\b(?:in|are|as) percent(?:ages?)?\b")
_LABEL_UNIT = regex(r"[(\[]([^\d()\[\]]{1,12}|[×x]? ?10\D{1,3}\d?)[)\]]\W*$")
_BRACKETED_SPREADS = regex(
    r"(?i)\((?:std|s\.?[de]\b|standard (?:dev|err))"
    r"|(?:deviations?|errors?|std\.?)(?: \w+){0,3} in (?:parenthes|bracket)"
)
# As in regression tables, where the spread has a row of its own under the value.
_ONLY_BRACKETED = regex(r"[(\[][\d.]+%?[)\]]")
_SECTION_NUMBER = regex(r"[1-9]\d?(?:\.\d{1,2})+\.?(?= +[^\W\d_a-z]|:)")


def assemble(drafts: list[Draft], sources: Sources) -> tuple[tuple[Block, ...], tuple[Claim, ...]]:
    assembly = _Assembly(
        sources, {draft.text.string for draft in drafts if draft.kind == "heading"}
    )
    drafts = mark_identity([draft for draft in drafts if draft.text or draft.rows])
    for draft in drafts:
        assembly.add(draft)
    blocks, claims = assembly.blocks, assembly.claims
    warn_of_separators(blocks, [draft.text for draft in drafts], claims, sources)
    named = zip(claims, find_roles(blocks, claims), claim_ids(blocks, claims), strict=True)
    return tuple(blocks), tuple(replace(claim, role=role, id=name) for claim, role, name in named)


class _Assembly:
    def __init__(self, sources: Sources, headings: set[str]) -> None:
        self._sources = sources
        self._headings = headings
        self._section = ""
        self.blocks: list[Block] = []
        self.claims: list[Claim] = []

    def add(self, draft: Draft) -> None:
        text = draft.text.string
        if draft.kind == "heading" and not draft.identifying:
            self._section = text[:_LONGEST_CAPTION]
        marks = self._prose(draft) if draft.claims and not draft.identifying else ()
        rows = self._table(draft) if draft.rows else ()
        shown = text or draft.shared_caption
        self.blocks.append(
            Block(
                draft.kind,
                shown,
                marks,
                self._section,
                draft.name,
                draft.level,
                rows,
                draft.identifying,
                draft.region,
            )
        )

    def _prose(self, draft: Draft) -> tuple[Mark, ...]:
        text = draft.text
        if not may_hold_claim(text.string):
            return ()
        # A table of contents repeats the headings, numbers and all.
        if text.string in self._headings and (own := _SECTION_NUMBER.match(text.string)):
            text = Text(text.string, Text.made_up(own[0]).origins + text.origins[own.end() :])
        starts = sentence_starts(text.string)
        marks = []
        for start, end in zip(starts, [*starts[1:], len(text.string)], strict=True):
            sentence = text[start : start + len(text.string[start:end].rstrip())]
            for claim in self._claim(sentence, read_claims(sentence.string)):
                marks.append(_mark(claim, text, start))
        return tuple(marks)

    def _table(self, draft: Draft) -> tuple[tuple[Cell, ...], ...]:
        spans = (cell.text.source_span() for row in draft.rows for cell in row.cells)
        grid = Grid(draft.rows, self._sources.describe(next(filter(None, spans), (0, 0))[0]))
        labels = TableLabels(grid)
        caption = f"{draft.shared_caption} {draft.text.string}".strip()[:_LONGEST_CAPTION]
        lead_in = self._lead_in()
        stubs = [cell for line in grid.at for cell in line[:1]]
        labelling = [*stubs, *(cell for line in grid.at[: grid.header_rows] for cell in line)]
        # Where the labels say which cells are percentages, the caption is not about the others.
        all_percent = bool(_PERCENT_CAPTION.search(caption or lead_in)) and not any(
            _PERCENT_LABEL.search(cell.string) for cell in labelling
        )
        spreads = bool(_BRACKETED_SPREADS.search(caption))
        whole = whole_results(grid, labels, caption, self._section)

        def finish(cell: GridCell) -> Cell:
            header = cell.row in labels.header_rows or grid.is_group_row(cell.row)
            marks: tuple[Mark, ...] = ()
            if re.search("[0-9]", cell.string):
                rows, columns = labels.row_labels(cell), labels.column_labels(cell)
                place = TablePlace(cell.row, cell.column, rows, columns, caption, lead_in)
                is_value = not header and cell.column not in labels.label_columns
                marks = self._cell(
                    cell.text, place, all_percent and is_value, spreads, cell in whole
                )
            first = re.search("[0-9]", cell.string) or re.search(r"\w", cell.string)
            bold = bool(first and cell.text.is_bold(first.start()))
            spans = cell.row_span, cell.column_span
            return Cell(cell.string, cell.row, cell.column, *spans, header, marks, bold)

        return tuple(tuple(map(finish, grid.cells(row))) for row in range(len(grid.rows)))

    def _lead_in(self) -> str:
        if not self.blocks or self.blocks[-1].identifying or self.blocks[-1].kind == "table":
            return ""
        text = self.blocks[-1].text
        introduces = self.blocks[-1].kind == "heading" or text.endswith(":") or "Table" in text
        return text[sentence_starts(text)[-1] :][:_LONGEST_CAPTION] if introduces else ""

    def _cell(
        self, text: Text, place: TablePlace, percent: bool, spreads: bool, whole: bool
    ) -> tuple[Mark, ...]:
        labels = (*place.row_labels, *place.column_labels)
        spreads = spreads or any(map(_BRACKETED_SPREADS.search, labels))
        units = (match[1] for match in map(_LABEL_UNIT.search, reversed(labels)) if match)
        unit = next(filter(is_unit_or_scale, units), "")
        percent = (percent and not unit) or any(map(_PERCENT_LABEL.search, labels))
        context = " | ".join(filter(None, [*labels, place.caption]))
        readings = read_claims(text.string, cell=True, bracketed_spreads=spreads, whole=whole)
        if spreads and len(readings) == 1 and _ONLY_BRACKETED.fullmatch(text.string):
            readings[0].notation = replace(readings[0].notation, role="spread")
        marks = []
        for claim in self._claim(text, readings):
            own_unit = bool(claim.notation.unit) or claim.notation.scale != 1
            self.claims[claim.index] = replace(
                claim,
                table=place,
                percent=claim.percent or (percent and not own_unit),
                # A cell may hold a sentence of its own, which says more than its labels do.
                context=f"{context} | {claim.context}" if _is_worded(claim.context) else context,
                notation=claim.notation if own_unit else with_unit(claim.notation, unit),
            )
            marks.append(_mark(claim, text))
        return tuple(marks)

    def _claim(self, sentence: Text, readings: list[NotatedNumber]) -> list[Claim]:
        """Record the readings that the author printed, as opposed to a resolved reference."""
        first = len(self.claims)
        printed = [
            place
            for place, reading in enumerate(readings)
            if sentence.origins[reading.number.digits_end - 1] != NO_ORIGIN
        ]
        indexes: dict[int | None, int] = {place: first + n for n, place in enumerate(printed)}
        for place in printed:
            reading = readings[place]
            number = reading.number
            span = sentence[number.start : number.digits_end].source_span() or (0, 0)
            if len(self.claims) == limits.CLAIMS:
                raise CheckError(
                    f"{self._sources.describe(span[0])}: the paper has more than "
                    f"{limits.CLAIMS:,} claims. Move its raw data into a result file."
                )
            reach = slice(max(0, number.start - CONTEXT_REACH), number.end + CONTEXT_REACH)
            self.claims.append(
                Claim(
                    index=indexes[place],
                    text=number.text,
                    value=number.value,
                    decimals=number.decimals,
                    percent=reading.percent,
                    position=self._sources.locate(*span),
                    block=len(self.blocks),
                    sentence=sentence.string,
                    start=number.start,
                    end=number.end,
                    context=sentence.string[reach],
                    whole=number.whole,
                    notation=replace(
                        reading.notation, partner=indexes.get(reading.notation.partner)
                    ),
                )
            )
        return self.claims[first:]


def _mark(claim: Claim, text: Text, offset: int = 0) -> Mark:
    start, end = offset + claim.start, offset + claim.end
    return Mark(claim.index, start, end, any(map(text.is_bold, range(start, end))))


def _is_worded(text: str) -> bool:
    return bool(re.search(r"[^\W\d]{3}", text))
