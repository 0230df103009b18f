"""Any soup of markup is read or refused, and its claims point at their digits."""

import tempfile
from pathlib import Path

from hypothesis import given, strategies as st

from checker.errors import CheckError
from checker.paper import read_paper
from tests.support.folders import write_folder

MARKUP = r"""0.85 -1.25e-3 12,345.6 85\% 1 a Beta ± − { } [ ] ( ) $ $$ & \\ ^ _ % # #1 ~ - --
    . , : | ||
    |-|-| * ** ` ``` ```csv ```latex > --- \( \) \[ \] \pm \times10^{-3} \textbf{ \frac \def\a \a
    \newcommand{\a}[1]{ \let \csname \endcsname \iffalse \else \fi \input{paper} \caption{ \label{a}
    \ref{a} \cite \section{ \paragraph \item \footnote{ \author{ \title{ \SI \num{ \' \verb| \hline
    \begin{tabular}{lr@{.}l} \end{tabular} \begin{longtable}{*{2}{l}} \endhead \end{longtable}
    \begin{table} \end{table} \begin{document} \end{document} \begin{verbatim} \end{verbatim}
    \multirow{2}{*}{ \multirow{-2}{*}{x} \multicolumn{2}{c}{ \midrule <table> </table> <tr> <td>
    <th> <caption> <sup> </sup> <!-- --> &amp; References Abstract Table Author: 📈 ² ٣"""
PIECES = [
    *MARKUP.split(),
    *[
        "<td rowspan=2 colspan=2>",
        "\n",
        "\n",
        "\n\n",
        "\r\n",
        " ",
        "  ",
        "\t",
        "# ",
        "\n| a | 0.25 |",
    ],
]


def assert_read_or_refused(folder, name, text):
    try:
        paper = read_paper(write_folder(folder, {name: text}), Path(name))
    except CheckError as error:
        assert name in str(error)
        return
    for index, claim in enumerate(paper.claims):
        written = text[claim.position.start : claim.position.end]
        assert claim.index == index
        assert claim.text[-1] in claim.sentence[claim.start : claim.end]
        assert claim.text[-1] in written or "\\" in written


@given(st.sampled_from(["paper.tex", "paper.md"]), st.lists(st.sampled_from(PIECES), min_size=20))
def test_markup_soup(name, pieces):
    with tempfile.TemporaryDirectory() as folder:
        assert_read_or_refused(Path(folder), name, "".join(pieces))
