"""Splits Markdown into blocks, line by line, forgiving what agents get wrong."""

import re
from collections.abc import Callable

from checker.paper.document import BlockKind
from checker.paper.formats.headings import plain_heading_level
from checker.paper.formats.latex import read_fragment, read_maths
from checker.paper.formats.markdown.html_tables import read_html_table
from checker.paper.formats.markdown.inline import plain
from checker.paper.tables.aligned import (
    barred_table,
    delimited_table,
    has_bar,
    is_rule,
    read_printout,
)
from checker.paper.tables.captions import CAPTION
from checker.paper.text.drafts import Draft
from checker.paper.text.sources import LINE_END, Sources
from checker.paper.text.traced import Text
from checker.patterns import regex

_QUOTE = regex(r"(?:[ \t]*+>(?![\d=.]))*+[ \t]*+")
_QUOTED_LINE = regex(r"(?<=[\r\n])(?:[ \t]*+>(?![\d=.]))++")
_FENCE = regex(r"(`{3,}+|~{3,}+)[ \t]*+\{?\.?([\w+-]*+)[^`]*")
_LIST_MARKERS = regex(r"(?:(?:[-*+]|\d{1,3}[.)])[ \t]++(?:> ?)?)++")
_INCLUSION = regex(
    r"--8<--|\{\{[<#] ?include|\{% ?include|!include\b|\{!|\\input\{"
    r"|@import |\{\{ ?read_\w+\(|!\[\[[^\].]+(?:\.md|\.csv)?\]\]|[`:]{3}\{(?:literal)?include\}"
    r"|[`:]{3}\{csv-table\}"
)
_HEADING = regex(r"(#{1,6})(?:[ \t]+|(?=[A-Z])|(?<=##)(?=\d))|<h([1-6])\b[^<>]*>")
_ITEM = regex(r"(?:[-*+•–◦▪]|\d{1,3}[.)])[ \t]+|(?=\[\d{1,3}\] |\[\^[\w-]+\]:)")
_LABELLED = regex(r"\*\*[^*]{1,60}(?::\*\*|\*\*:)|[A-Z][\w ()-]{1,30}: ")
_ONLY_BOLD = regex(r"\*\*[^*]+\*\*:?|__[^_]+__:?")
_LINK_DEFINITION = regex(r"\[[^\]^]{1,200}\]: *\S+(?: +[\"'(].*)?")
_ENVIRONMENT = regex(r"\\begin\{(table|tabularx?|longtable|equation|align|gather)(\*?)\}")
_HTML_TABLE = regex(r"(?i)(?:<(?:div|center|figure)[^<>]*>\s*)*<table\b")
_GAP = regex(r"\S(?:  |\t)")
_DELIMITERS = {"csv": ",", "tsv": "\t"}
_OUTPUT_LANGUAGES = frozenset(["", "text", "txt", "plain", "plaintext", "output", "log", "json"])


class BlockReader:
    def __init__(self, text: Text, sources: Sources) -> None:
        self._text = text
        self._sources = sources
        ends = list(LINE_END.finditer(text.string))
        starts = [0, *(end.end() for end in ends)]
        self._ends = [*(end.start() for end in ends), len(text.string)]
        self._starts = [
            quote.end() if (quote := _QUOTE.match(text.string, start)) else start
            for start in starts
        ]
        self._lines = [
            text.string[start:end].rstrip()
            for start, end in zip(self._starts, self._ends, strict=True)
        ]
        self._drafts: list[Draft] = []
        # Where the open paragraph starts and ends.
        self._paragraph: tuple[int, int] | None = None
        self._kind: BlockKind = "paragraph"
        # How far the open item and those that it lies under are indented.
        self._indents: list[int] = []
        # What has been searched for in vain, so that no line is scanned again and again.
        self._tried_until = 0
        self._unclosed: set[str] = set()
        self._marks_headings = sum(line.startswith("#") for line in self._lines) > 2

    def read(self) -> list[Draft]:
        number = self._front_matter()
        while number < len(self._lines):
            number = self._enclosed(number) or self._table(number) or self._line(number)
        self._end_paragraph()
        return self._drafts

    def _span(self, first: int, last: int) -> Text:
        return self._text[self._starts[first] : self._ends[last]]

    def _plain(self, text: Text) -> Text:
        return plain(text, self._sources)

    def _add(self, *drafts: Draft) -> None:
        self._end_paragraph()
        self._drafts += drafts

    def _end_paragraph(self) -> None:
        if self._paragraph:
            text = self._text[self._paragraph[0] : self._paragraph[1]].sub(_QUOTED_LINE, _blank)
            level = len(self._indents) - 1 if self._kind == "item" else 0
            self._drafts.append(Draft(self._kind, self._plain(text), level))
        self._paragraph, self._kind = None, "paragraph"

    def _find(self, start: int, closing: str, closes: Callable[[str], bool] | None = None) -> int:
        """The first line from `start` that holds `closing`, or -1."""
        if closing not in self._unclosed:
            for number in range(start, len(self._lines)):
                line = self._lines[number]
                if closes(line) if closes else closing in line.lower():
                    return number
        self._unclosed.add(closing)
        return -1

    def _front_matter(self) -> int:
        """Of a YAML header only the title and abstract are text; the rest may name the authors."""
        if self._lines[0] != "---" or not re.match(r"[\w-]+:", "".join(self._lines[1:2])):
            return 0
        end = self._find(1, "---", lambda line: line in ("---", "..."))
        if end < 2:
            return 0
        for field in self._span(1, end - 1).split(re.compile(r"[\r\n]+(?=[\w-]+:)")):
            if key := re.match(r"(?i)(title|abstract|summary): *[|>\"']?-?", field.string):
                value = field[key.end() : len(field.string.rstrip("\"' "))]
                self._add(
                    Draft("title" if key[1].lower() == "title" else "paragraph", self._plain(value))
                )
            else:
                self._add(Draft("paragraph", field.tidy(), identifying=True))
        return end + 1

    def _enclosed(self, number: int) -> int:
        """Read a fence, formula, HTML table or LaTeX table; gives the next line, or 0 if none."""
        line = self._lines[number]
        if included := _INCLUSION.match(line):
            start, _ = self._span(number, number).source_span() or (0, 0)
            self._sources.warn("this line includes another file, which is not checked.", start)
        markers = _LIST_MARKERS.match(line)
        if fence := _FENCE.fullmatch(line, markers.end() if markers else 0):
            return self._fence(number, fence[1], fence[2].lower(), in_item=bool(markers))
        if included:
            return number + 1
        if _HTML_TABLE.match(line):
            return self._html_table(number)
        if environment := _ENVIRONMENT.match(line):
            end = self._find(number, f"\\end{{{environment[1]}{environment[2]}}}")
            if end >= 0:
                self._add(*read_fragment(self._span(number, end), self._sources))
            return end + 1
        if line in ("$$", "\\["):
            end = self._find(number + 1, "$$" if line == "$$" else "\\]")
            if end > number and all(self._lines[number:end]):
                formula = self._span(number, end)[2:]
                is_table = re.search(r"\\hline|\\begin\{tabular", formula.string)
                drafts = read_fragment(formula, self._sources) if is_table else []
                self._add(*drafts or [Draft("formula", read_maths(formula, self._sources))])
                return end + 1
        return 0

    def _fence(self, number: int, marks: str, language: str, *, in_item: bool) -> int:
        end = self._find(
            number + 1, marks, lambda line: line.startswith(marks) and not line.strip("`~")
        )
        if language in ("markdown", "md") and end > 0:
            self._blank_closing_fence(number, end)
        if end < 0 or language in ("markdown", "md"):
            self._end_paragraph()
            return number + 1
        left = self._item_end(number, end) if in_item else None
        end, after = (left, left) if left else (end, end + 1)
        content = self._text[self._ends[number] : self._starts[end]]
        if language in ("latex", "tex") or "\\begin{tabular" in content.string:
            self._add(*read_fragment(content, self._sources))
        elif language in _DELIMITERS:
            self._add(delimited_table(content, _DELIMITERS[language]))
        elif language == "math":
            self._add(Draft("formula", read_maths(content, self._sources)))
        elif language == "html" and "<table" in content.string:
            self._add(read_html_table(content, self._plain))
        else:
            self._add(*read_printout(content, is_code=language not in _OUTPUT_LANGUAGES))
        return after

    def _item_end(self, fence: int, closing: int) -> int | None:
        """A fence that is left open ends with its list item, and not at the next fence's end."""
        if not self._indent_of(fence + 1) or self._indent_of(closing):
            return None
        lines = range(fence + 1, closing)
        outside = next((n for n in lines if self._lines[n] and not self._indent_of(n)), None)
        return outside if outside and not self._lines[outside - 1] else None

    def _blank_closing_fence(self, number: int, end: int) -> None:
        """A Markdown fence only wraps part of the paper, unless `end` closes a fence inside it."""
        if not any(map(_FENCE.fullmatch, (self._lines[n] for n in range(number + 1, end)))):
            self._lines[end] = ""

    def _html_table(self, number: int) -> int:
        end = self._find(number, "</table>")
        if end < 0:
            end = self._find(number, "blank line", lambda line: not line) % len(self._lines)
        markup = self._span(number, end)
        *tables, after = markup.split(re.compile("(?i)</table>"))
        self._add(*(read_html_table(table, self._plain) for table in tables or [after]))
        if tables:
            self._add(Draft("paragraph", self._plain(after)))
        return end + 1

    def _table(self, number: int) -> int:
        """Read a pipe table, with or without its row of dashes."""
        line, following = self._lines[number], "".join(self._lines[number + 1 : number + 2])
        underlined = has_bar(line) and is_rule(following) and has_bar(following)
        framed = all(each[:1] in list("|+│┌") and each[-1] in "|+│┐" for each in (line, following))
        if not (underlined or (framed and has_bar(following) and len(line) > 2)):
            return self._spaced_table(number)
        end = number + 2
        while end < len(self._lines) and self._continues_table(end):
            end += 1
        lines = [self._span(n, n) for n in range(number, end) if self._lines[n]]
        self._add(barred_table(lines, self._plain))
        return end

    def _spaced_table(self, number: int) -> int:
        """Read a table that is lined up with tabs or spaces."""
        if number < self._tried_until or not _GAP.search(self._lines[number]):
            return 0
        end = number
        while end < len(self._lines) and (_GAP.search(line := self._lines[end]) or is_rule(line)):
            end += 1
        self._tried_until = end
        if end < number + 2:
            return 0
        start = self._ends[number - 1] if number else 0
        text = self._text[start : self._ends[end - 1]]
        if all("\t" in line for line in self._lines[number:end]) and not _ITEM.match(
            self._lines[number]
        ):
            self._add(delimited_table(text, "\t"))
            return end
        drafts = [] if _ITEM.match(self._lines[number]) else read_printout(text, is_code=False)
        if [draft.kind for draft in drafts] != ["table"]:
            return 0
        self._add(*drafts)
        return end

    def _continues_table(self, number: int) -> bool:
        line = self._lines[number]
        if line:
            return has_bar(line) or (line[0] in "+├└" and is_rule(line))
        # An empty line in the middle, unless a new header follows it.
        following, after = [*self._lines[number + 1 : number + 3], "", ""][:2]
        same_width = following.count("|") == self._lines[number - 1].count("|")
        return following.startswith("|") and same_width and not is_rule(after)

    def _line(self, number: int) -> int:
        line, text = self._lines[number], self._span(number, number)
        following = "".join(self._lines[number + 1 : number + 2])
        if not line or re.fullmatch(r"[-*_= ]{3,}", line) or _LINK_DEFINITION.fullmatch(line):
            self._end_paragraph()
        elif heading := _HEADING.match(line):
            title = self._plain(text[heading.end() : len(line.rstrip("#"))])
            self._add(Draft("heading", title, int(heading[2] or len(heading[1]))))
        elif (
            not self._paragraph
            and re.fullmatch("={3,}|-{3,}", following)
            and len(line) < 120
            and line[-1] != "."
        ):
            self._add(Draft("heading", self._plain(text), 1 if following[0] == "=" else 2))
        elif line.startswith(": ") and not self._paragraph:
            self._add(Draft("caption", self._plain(text[2:]), name="Table"))
        elif not self._unmarked_heading(number):
            self._prose(number)
        return number + 1

    def _unmarked_heading(self, number: int) -> bool:
        line = self._lines[number]
        if len(line) > 200 or (self._paragraph and not _ONLY_BOLD.fullmatch(line)):
            return False
        text = self._plain(self._span(number, number))
        following = "".join(self._lines[number + 1 : number + 2])
        listed = _ITEM.match(line) and self._is_listed(number, following)
        if not listed and (level := plain_heading_level(text.string)):
            self._add(Draft("heading", text, level + 1))
        elif _ONLY_BOLD.fullmatch(line):
            before_table = any(map(has_bar, self._lines[number + 1 : number + 3]))
            self._add(Draft("caption" if before_table else "paragraph", text))
        else:
            return False
        return True

    def _is_listed(self, number: int, following: str) -> bool:
        """Whether "2. Results" is an item of a list, rather than a heading."""
        in_list = bool(self._drafts) and self._drafts[-1].kind == "item" and self._lines[number - 1]
        nests = _ITEM.match(following) and self._indent_of(number + 1) > self._indent_of(number)
        return self._marks_headings or bool(in_list or nests or re.match(r"\d+[.)] ", following))

    def _prose(self, number: int) -> None:
        line, start, end = self._lines[number], self._starts[number], self._ends[number]
        if item := _ITEM.match(line):
            self._end_paragraph()
            self._open_item(self._indent_of(number))
            self._kind, start = "item", start + item.end()
        elif _LABELLED.match(line) or CAPTION.match(line.lstrip("*_")):
            self._end_paragraph()
        self._paragraph = self._paragraph[0] if self._paragraph else start, end
        hard_break = self._text.string.endswith(("  ", "<br>"), start, end)
        if hard_break and line.count("$") % 2 == 0 and not line.endswith(","):
            self._end_paragraph()

    def _indent_of(self, number: int) -> int:
        margin = self._text.string[self._ends[number - 1] if number else 0 : self._starts[number]]
        return len(margin.lstrip("\r\n").expandtabs(4))

    def _open_item(self, indent: int) -> None:
        outer = self._indents if self._drafts and self._drafts[-1].kind == "item" else []
        # One stray space does not nest.
        self._indents = [*(other for other in outer if other < indent - 1), indent]


def _blank(match: re.Match[str]) -> Text:
    """Spaces in place of a match, so that what follows keeps its offset."""
    return Text.made_up(" " * len(match[0]))
