"""A report as LaTeX that compiles by itself, and also when another document inputs it."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import cycle

from annotator.render.cells import one_line
from annotator.render.grids import ReportTable, ShownFigure, front_tables, tables
from labels.reports import Plot, RateChart, Report

# In characters: where a long name wraps.
COLUMN = 20
# Once a document has begun, both commands are one and the same error message.
OPENING = r"""% Compiles by itself. To \input it, load array, booktabs and longtable first.
\ifx\documentclass\usepackage \def\whichrunend{}\else
\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{array,booktabs,longtable}
\setlength{\parindent}{0pt}\setlength{\parskip}{3pt}
\def\whichrunend{\end{document}}
\begin{document}\fi
% A character that pdfLaTeX cannot set shows as its code. XeLaTeX and LuaLaTeX set it.
\providecommand\whichrunchar[2]{\ifdefined\Umathchar#2\else[U+#1]\fi}"""
# What pdfLaTeX sets with no further package or font, besides ASCII with one of these accents.
SETTABLE = "ßæÆœŒøØłŁı–—‘’“”×±−≤≥→αβγδεζηθικλμνξπρστυφχψωΔΣΩ"
ACCENTED = re.compile("[A-Za-z][\u0300-\u0304\u0306-\u0308\u030a-\u030c\u0327]")
MARKS = r"""\circ \times \diamond \triangle \bigtriangledown \ast \oplus \triangleleft
    \triangleright \star \otimes"""
# Of the plot, in points.
WIDTH, HEIGHT = 230, 100


def latex_report(report: Report) -> str:
    blocks = [OPENING, rf"\section*{{{latex_safe(report.title)}}}"]
    blocks += [r"{\small", *map(latex_safe, report.summary), r"\par}"]
    if front := front_tables(report):
        blocks += ["\n".join(_table(table)) for table in front]
        blocks += ["\n".join(_figure(p, p.chart)) for p in report.plots if p.leads and p.chart]
        blocks.append(r"\clearpage\section*{Appendix}")
    blocks += ["\n".join(_table(table)) for table in tables(report)]
    if report.methods:
        blocks += [r"\subsection*{Methods}", *map(latex_safe, report.methods)]
    return "\n\n".join([*blocks, r"\whichrunend"]) + "\n"


def latex_safe(text: str) -> str:
    escaped = "".join(map(_character, unicodedata.normalize("NFC", one_line(text))))
    # After a line's \\, a bracket or a star would be read as its argument.
    return re.sub(r"^([\[*])", r"{\1}", escaped)


def _character(char: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    if char == "|":
        return r"\textbar{}"
    if char.isascii() or char in SETTABLE or ACCENTED.fullmatch(unicodedata.normalize("NFD", char)):
        known: str = unicode_to_latex(
            char, unknown_char_policy="ignore", unknown_char_warning=False
        )
        if known:
            return known
    return rf"\whichrunchar{{{ord(char):04X}}}{{{char}}}"


def _table(table: ReportTable) -> Iterator[str]:
    title = latex_safe(table.title)
    about = " ".join(filter(None, (table.explanation, table.common)))
    caption = rf"\textbf{{{title}{'' if title.endswith('?') else '.'}}} {latex_safe(about)}"
    heads = " & ".join(map(latex_safe, table.stub + table.heads))
    yield r"{\scriptsize\setlength{\tabcolsep}{3pt}\setlength{\LTcapwidth}{\linewidth}"
    yield r"\setlength{\LTpre}{9pt}\setlength{\LTpost}{0pt}"
    yield rf"\begin{{longtable}}{{{_columns(table)}}}"
    yield rf"\caption[{{{title}}}]{{\footnotesize {caption}}}\\[-6pt]"
    yield rf"\toprule {heads} \\ \midrule \endfirsthead"
    yield rf"\toprule {heads} \\ \midrule \endhead"
    for names, cells in table.lines:
        yield " & ".join([*map(latex_safe, names), *map(_cell, cells)]) + r" \\"
    yield r"\bottomrule"
    yield r"\end{longtable}"
    for place, note in enumerate(table.notes, start=1):
        yield rf"\noindent\textsuperscript{{{place}}}{latex_safe(note)}\par"
    yield "}"


def _columns(table: ReportTable) -> str:
    """Cells wrap, and the columns share the line, so that no table runs off the page."""
    lines = [names + [c.interval or c.value for c in cells] for names, cells in table.lines]
    widths = [
        min(max(map(len, (*column, *head.split()))), COLUMN) + 3
        for head, column in zip(table.stub + table.heads, zip(*lines, strict=True), strict=True)
    ]
    sides = ["right"] * len(table.stub) + ["left"] * len(table.heads)
    return "".join(
        rf">{{\ragged{side}\arraybackslash}}p{{\dimexpr{width / sum(widths) - 0.001:.3f}"
        r"\linewidth-2\tabcolsep}"
        for side, width in zip(sides, widths, strict=True)
    )


def _cell(cell: ShownFigure) -> str:
    text = f"{latex_safe(cell.value)} {cell.interval.replace(' ', '~')}".strip()
    return text + (rf"\textsuperscript{{{cell.note}}}" if cell.note else "")


def _figure(plot: Plot, chart: RateChart) -> Iterator[str]:
    """Drawn with LaTeX's own lines, so that the report stays one file."""
    lowest = min([chart.target, *(y.low or y.value or 0 for _, y, _ in chart.methods)])
    floor = min(int(lowest * 10), 9) / 10

    def put(x: float, y: float, what: str) -> str:
        return rf"\put({x * WIDTH:.1f},{(y - floor) / (1 - floor) * HEIGHT:.1f}){{{what}}}"

    yield r"\begin{figure}[h!]\centering\scriptsize\setlength{\unitlength}{1pt}"
    yield rf"\begin{{picture}}({WIDTH + 160},{HEIGHT + 22})(-30,-18)"
    yield put(0, floor, rf"\line(1,0){{{WIDTH}}}") + put(0, floor, rf"\line(0,1){{{HEIGHT}}}")
    for tick in range(0, 11, 2):
        yield put(tick / 10, floor, rf"\makebox(0,-12){{{tick / 10:.1f}}}")
    for tick in range(10, round(floor * 10) - 1, -1 if floor >= 0.5 else -2):
        yield put(0, tick / 10, rf"\makebox(-20,0){{{tick / 10:.1f}}}")
    yield put(0.5, floor, r"\makebox(0,-32){Recall}")
    yield put(0, (1 + floor) / 2, r"\makebox(0,0)[r]{Precision\hspace{22pt}}")
    yield put(0, chart.target, rf"\makebox({WIDTH},0){{\makebox[{WIDTH}pt]{{\dotfill}}}}")
    key = [rf"\makebox[1.5em]{{\dotfill}} target {chart.target:g}"]
    for place, ((name, y, x), mark) in enumerate(zip(chart.methods, cycle(MARKS.split()))):
        if y.value is None or x.value is None:
            continue
        mark = mark if place else r"\bullet"
        yield put(x.value, y.value, rf"\makebox(0,0){{${mark}$}}")
        key.append(rf"\makebox[1.5em]{{${mark}$}} {latex_safe(name)}")
        if place == 0 and x.low is not None and x.high is not None:
            yield put(x.low, y.value, rf"\line(1,0){{{(x.high - x.low) * WIDTH:.1f}}}")
        if place == 0 and y.low is not None and y.high is not None:
            length = (y.high - y.low) / (1 - floor) * HEIGHT
            yield put(x.value, y.low, rf"\line(0,1){{{length:.1f}}}")
    yield put(1.06, 1, r"\makebox(0,0)[tl]{\shortstack[l]{" + r"\\".join(key) + "}}")
    yield r"\end{picture}"
    yield rf"\caption{{\footnotesize {latex_safe(plot.title)}}}"
    yield r"\end{figure}"
