"""The numbers in lines of program output, and their contexts."""

import string
from functools import cached_property, partial

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Described, Flags, Indices, intern
from checker.evidence.streams import decode
from checker.evidence.text import coco_summary
from checker.evidence.text.line_templates import (
    Form,
    mask,
    read_template,
    with_fields,
    with_identities,
    without_serials,
)
from checker.evidence.text.numbers import scan
from checker.evidence.text.printed_tables import (
    HEADER,
    ROW,
    UNDERLINE,
    line_kind,
)
from checker.evidence.text.progress_bars import overwritten_lines
from checker.evidence.text.sections import find_sections, nearest_above
from checker.evidence.text.table_rows import TableRows

_NAMES_A_NUMBER = np.isin(np.arange(256), list(f":={string.ascii_letters}".encode()))


def _line(data: bytes, starts: Indices, line: int) -> str:
    return decode(data[starts.item(line) : starts.item(line + 1) - 1])


class Passage:
    """Cleaned text, scanned. `lines` holds each number's line, counted from 0."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._found = scan(data)
        self.values = self._found.values
        breaks = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
        self._line_starts = np.concatenate([[0], breaks + 1, [len(data) + 1]])
        # The index of each line's first number.
        self.firsts = np.searchsorted(self._found.starts, self._line_starts)
        counts = np.diff(self.firsts)
        self.lines = np.repeat(np.arange(len(counts)), counts)
        self._forms: dict[int, Form] = {}
        bulk = counts > limits.BULK_LINE
        if bulk.any():
            bulk &= self._unnamed(len(counts)) > limits.BULK_LINE
        if 0 < np.count_nonzero(bulk) <= limits.BULK_ROWS:
            self._spare_table_rows(bulk, counts)
        bulk[overwritten_lines(data, self._found, self.lines, self._line_starts)] = True
        self.bulk = np.repeat(bulk, counts)

    def _unnamed(self, lines: int) -> Indices:
        """How many numbers of each line follow no colon, equals sign or word."""
        text, starts = np.frombuffer(self._data, np.uint8), self._found.starts
        before = text[starts - 1]
        before = np.where(before == ord(" "), text[np.maximum(starts - 2, 0)], before)
        return np.bincount(self.lines[~_NAMES_A_NUMBER[before]], minlength=lines)

    def _spare_table_rows(self, bulk: Flags, counts: Indices) -> None:
        """In a wide table, it is the header that names the numbers."""
        for line in np.flatnonzero(bulk & (counts <= limits.BULK_COLUMNS)).tolist():
            bulk[line] = self._headers[line] < 0 or not self._table_row(line)

    def column(self, index: int) -> int:
        """How many characters of its line come before a number."""
        start = self._line_starts.item(self.lines.item(index))
        return len(decode(self._data[start : self._found.starts.item(index)]))

    def describe(self, indices: Indices) -> Described:
        if not len(indices):
            return indices, []
        lines = self.lines[indices]
        form_ids, forms = self._line_forms(np.flatnonzero(np.bincount(lines)))
        sizes = np.array([len(form.contexts) for form in forms])
        slots = (np.cumsum(sizes) - sizes)[form_ids[lines]] + indices - self.firsts[lines]
        contexts = [context for form in forms for context in form.contexts]
        present = np.bincount(slots, minlength=len(contexts)) > 0
        ids, distinct = intern([contexts[slot] for slot in np.flatnonzero(present).tolist()])
        return ids[(np.cumsum(present) - 1)[slots]], distinct

    def _line_forms(self, wanted: Indices) -> tuple[Indices, list[Form]]:
        """The forms of some lines, and the id of each one's form by line number."""
        template_ids, templates = self._templates
        used = np.bincount(template_ids[wanted]) > 0
        present = np.flatnonzero(used).tolist()
        forms = list(map(self._form, present))
        form_ids = np.zeros(len(template_ids), np.intp)
        form_ids[wanted] = (np.cumsum(used) - 1)[template_ids[wanted]]

        # Only table rows and lines that name a seed or run are looked at one by one.
        identifying = np.array(
            [
                bool(form.identities) or coco_summary.HINT in templates[n]
                for form, n in zip(forms, present, strict=True)
            ]
        )
        special = wanted[identifying[form_ids[wanted]] | (self._headers[wanted] >= 0)]
        pairs = zip(special.tolist(), form_ids[special].tolist(), strict=True)
        ids, own = intern([self._own_form(line, forms[n]) for line, n in pairs])
        form_ids[special] = len(forms) + ids
        forms += own

        heading_ids, headings = self._headings
        headed, count = wanted[heading_ids[wanted] >= 0], len(forms)
        kinds, ids = np.unique(heading_ids[headed] * count + form_ids[headed], return_inverse=True)
        form_ids[headed] = count + ids
        sections = [(("section", heading),) for heading in headings]
        forms += [with_fields(forms[n % count], sections[n // count]) for n in kinds.tolist()]
        return form_ids, forms

    @cached_property
    def _templates(self) -> tuple[Indices, list[bytes]]:
        raw_ids, raw = intern(mask(self._data, self._found))
        ids, templates = intern(without_serials(b"\n".join(raw)).split(b"\n"))
        return ids[raw_ids], templates

    def _form(self, template: int) -> Form:
        if template not in self._forms:
            self._forms[template] = read_template(self._templates[1][template])
        return self._forms[template]

    @cached_property
    def _kinds(self) -> Indices:
        template_ids, templates = self._templates
        kinds: Indices = np.array(list(map(line_kind, templates)))[template_ids]
        # A Markdown table's first line is its header, even one that is all numbers.
        first_rows = (kinds == ROW) & ~np.isin(np.append(HEADER, kinds[:-1]), (ROW, UNDERLINE))
        kinds[:-1][first_rows[:-1] & (kinds[1:] == UNDERLINE)] = HEADER
        return kinds

    @cached_property
    def _headers(self) -> Indices:
        """For each row of a printed table, the line that may be its header; else -1."""
        kinds = self._kinds
        above = nearest_above(kinds < ROW)
        return np.where((kinds == ROW) & (kinds[above] == HEADER), above, -1)

    @cached_property
    def _headings(self) -> tuple[Indices, list[str]]:
        return find_sections(*self._templates, self._line)

    def _line(self, line: int) -> str:
        return _line(self._data, self._line_starts, line)

    def _offsets(self, line: int) -> list[int]:
        """How many characters of a line come before each of its numbers."""
        start, end = self._line_starts[line : line + 2].tolist()
        starts = self._found.starts[self.firsts.item(line) : self.firsts.item(line + 1)].tolist()
        if self._data[start:end].isascii():
            return [own - start for own in starts]
        return [len(decode(self._data[start:own])) for own in starts]

    @cached_property
    def _tables(self) -> TableRows:
        return TableRows(self._kinds, partial(_line, self._data, self._line_starts))

    def _table_row(self, line: int) -> Form | None:
        return self._tables.form(line, self._headers.item(line), self._offsets(line))

    def _own_form(self, line: int, form: Form) -> Form:
        first = int(self.firsts[line])
        if coco_summary.HINT in self._templates[1][self._templates[0][line]]:
            return coco_summary.read_summary_line(self._line(line), self._offsets(line)) or form
        if self._headers[line] >= 0 and (row := self._table_row(line)):
            return row
        if not form.identities:
            return form
        values = [self.values.item(first + slot) for slot, _ in form.identities]
        return with_identities(form, tuple(values))
