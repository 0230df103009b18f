import pytest

from checker.paper import read_paper
from tests.support.folders import write_folder
from tests.support.papers import document, labels, latex, source_at, values

SENTENCE = "The test accuracy is 0.853."


@pytest.mark.parametrize(
    ("preamble", "use", "printed_at"),
    [
        (r"\newcommand{\acc}{0.853}", r"\acc{}", r"\acc"),
        (r"\newcommand*\acc {\textbf{0.853}}\newcommand{\outer}{\acc}", r"\outer", r"\outer"),
        (r"\newcommand{\best}[2][red]{\textcolor{#1}{#2}}", r"\best{0.853}", "0.853"),
        (r"\newcommand{\acc}[1][0.853]{#1}", r"\acc", r"\acc"),
        (r"\def\pair(#1,#2){#2}", r"\pair(0.11,0.853)", "0.853"),
        (r"\NewDocumentCommand{\res}{O{0.11} m}{#2}", r"\res{0.853}", "0.853"),
        (r"\def\a{0.853}\let\b\a\renewcommand{\a}{0.11}\providecommand{\b}{0.2}", r"\b", r"\b"),
        (r"\newif\iflong\longtrue", r"\iflong 0.853\else 0.11\fi", "0.853"),
        (r"\newif\ifdraft", r"\ifdraft 0.11\else 0.853\fi", "0.853"),
        (r"\newenvironment{note}[1]{#1 }{}", r"\begin{note}{0.853}\end{note}", "0.853"),
        (r"\newcommand{\todo}[1]{}", r"\todo{0.11} 0.853", "0.853"),
        (
            r"\expandafter\def\csname r@acc\endcsname{0.853}"
            r"\newcommand{\get}[1]{\csname r@#1\endcsname}",
            r"\get{acc}",
            r"\get",
        ),
    ],
)
def test_a_macro_is_placed_where_it_is_used(tmp_path, preamble, use, printed_at):
    (claim,) = latex(tmp_path, f"It is {use}.", preamble).claims
    assert (claim.text, claim.position.line, source_at(tmp_path, claim)) == ("0.853", 4, printed_at)


def test_macros_come_from_inputs_and_local_packages_but_not_from_unused_files(tmp_path):
    files = {
        "numbers.tex": r"\newcommand{\acc}{0.853}",
        "unused.tex": r"\newcommand{\acc}{0.11}",
        "style.sty": r"\def\loss{0.25}\renewcommand{\section}{\@startsection{1.5ex}}",
    }
    paper = latex(tmp_path, r"\section{A} \acc, \loss", r"\usepackage{style}\input{numbers}", files)
    assert [block.text for block in paper.blocks] == ["1 A", "0.853, 0.25"]
    assert paper.sources == ("main.tex", "style.sty", "numbers.tex")


def test_inputs_are_found_from_the_main_file(tmp_path):
    files = {
        "sec/a.tex": "\\input{sec/b}\n\\input sec/c\n\\input{gone}",
        "sec/b.tex": f"\n{SENTENCE}",
        "sec/c.tex": "0.25",
    }
    paper = latex(tmp_path, r"\include{sec/a}", files=files)
    assert [(c.position.file, c.position.line) for c in paper.claims] == [
        ("sec/b.tex", 2),
        ("sec/c.tex", 1),
    ]
    assert "sec/a.tex, line 3: \\input{gone} is missing" in paper.warnings[0]


def test_a_subfile_and_an_included_table_body(tmp_path):
    files = {
        "part.tex": "\\documentclass[main]{subfiles}\\begin{document}0.25\\end{document}",
        "rows.tex": r"Alpha & 0.853 \\",
    }
    body = r"\subfile{part} \begin{tabular}{lc} M & A \\ \input{rows} \end{tabular}"
    paper = latex(tmp_path, body, files=files)
    assert (values(paper), labels(paper), paper.warnings) == (
        [0.25, 0.853],
        {"0.853": "Alpha | A"},
        (),
    )


def test_an_appendix_after_the_bibliography_is_read(tmp_path):
    paper = latex(tmp_path, rf"\bibliography{{refs}}\appendix\section{{More}}{SENTENCE}")
    assert values(paper) == [0.853]
    assert paper.blocks[paper.claims[0].block].section == "A More"


def test_folders_named_like_tex_files_are_passed_over(tmp_path):
    files = {"old.tex/x": "", "results/x": "", "results.tex": SENTENCE}
    assert values(latex(tmp_path, r"\input{results}\input{old}", files=files)) == [0.853]


@pytest.mark.parametrize(
    "fault",
    [
        r"\textbf{open",
        r"\cite{open",
        "}",
        r"\begin{itemize}\item",
        r"\end{figure}",
        "$x_",
        r"\begin{verbatim}",
        r"\caption{a",
        r"\begin{tabular}{ll} a & b \\",
    ],
)
def test_a_paper_that_does_not_compile_loses_no_claim(tmp_path, fault):
    paper = latex(tmp_path, f"First 0.25. {fault}\n\nGPT-3.5 has 0.85-0.91. {SENTENCE}")
    assert values(paper) == [0.25, 0.85, 0.91, 0.853]


def test_an_unescaped_percent_sign_is_a_comment_and_is_named(tmp_path):
    paper = latex(tmp_path, "It gains 12.8% and reaches 0.853.")
    assert values(paper) == [12.8]
    assert "line 4: a % after a number" in paper.warnings[0]


def test_blocks_read_as_the_printed_paper(tmp_path):
    paper = latex(
        tmp_path,
        r"""\maketitle\begin{abstract}We--I---say ``na\"ive''.\end{abstract}
        \section{Method}\label{m} See \cref{f} and Section~\ref{m}~\citep{a,b}.
        \begin{equation} R^2 = \frac{a+b}{\sigma_i} \end{equation}
        \begin{itemize}\item One $\alpha \le 1$ \item Two\end{itemize}
        \begin{figure}[t]\includegraphics{x}\caption{A plot.}\label{f}\end{figure}""",
        r"\title{A \textbf{Title}}",
    )
    assert [(block.kind, block.text) for block in paper.blocks] == [
        ("title", "A Title"),
        ("heading", "Abstract"),
        ("paragraph", "We–I—say “naïve”."),
        ("heading", "1 Method"),
        ("paragraph", "See Figure 1 and Section 1 [1, 2]."),
        ("formula", "R² = (a+b)/σ_i"),
        ("item", "One α ≤ 1"),
        ("item", "Two"),
        ("caption", "A plot."),
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_offsets_survive_emoji_a_byte_order_mark_and_any_line_end(tmp_path, line_end):
    text = "\ufeff" + document("📈 10.5 % note\nthen 0.55 then 0.55").replace("\n", line_end)
    claims = read_paper(write_folder(tmp_path, {"main.tex": text})).claims
    assert [(source_at(tmp_path, c), c.position.line) for c in claims] == [
        ("10.5", 4),
        ("0.55", 5),
        ("0.55", 5),
    ]
    assert [claim.start for claim in claims] == [2, 12, 22]


def test_a_nested_item_knows_the_item_that_it_lies_under(tmp_path):
    inner = r"\begin{itemize}\item Loss 1.25 \item Accuracy 0.85\end{itemize}"
    paper = latex(tmp_path, rf"\begin{{enumerate}}\item Ours {inner}\item 0.75\end{{enumerate}}")
    parents = [[item.text for item in paper.parent_items(claim.block)] for claim in paper.claims]
    assert parents == [["Ours"], ["Ours"], []]
