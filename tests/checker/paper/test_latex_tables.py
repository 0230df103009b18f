import pytest

from tests.support.papers import labels, latex, values


def tabular(rows, columns="lcc"):
    return f"\\begin{{tabular}}{{{columns}}}\n{rows}\n\\end{{tabular}}"


def test_spanning_rows_and_stacked_headers(tmp_path):
    rows = r"""\toprule
    \multirow{2}{*}{Data} & \multirow{2}{*}{Method} & \multicolumn{2}{c}{Test} & Train \\
    \cmidrule(lr){3-4} & & Loss & \makecell{Top-1\\accuracy} & Loss \\ \midrule
    \multirow{2}{*}{\rotatebox{90}{Wine}} & Alpha \cite{a} & 0.11 & 0.12 & 0.13 \\[1.5pt]
    \rowcolor[gray]{0.95} & Beta \& co & 0.21 & \cellcolor{red!25}\textbf{0.22} & 0.23 \\ \midrule
    & Alpha & 0.31 & \multicolumn{2}{c}{0.32} \\
    \multirow{-2}{*}{Iris} & Beta & 0.41 & -- & 0.43 \\ \bottomrule"""
    found = labels(
        latex(tmp_path, r"\resizebox{0.95\textwidth}{!}{" + tabular(rows, "llccc") + "}")
    )
    assert len(found) == 10
    assert found["0.11"] == "Wine > Alpha | Test > Loss"
    assert found["0.22"] == "Wine > Beta & co | Test > Top-1 accuracy"
    assert found["0.31"] == "Iris > Alpha | Test > Loss"
    assert found["0.43"] == "Iris > Beta | Train > Loss"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (r"M & A & B \\ X & 0.11 & 0.853", "X | B"),
        (r"\hline M & A & B \\ \hline X & 0.11 & 0.853 \\ \hline Y & 0.1 & 0.2 \\ \hline", "X | B"),
        (
            r"\hline & \multicolumn{2}{c|}{T} \\ \hline M & A & B \\ \hline X & 0.1 & 0.853 "
            r"\\ \hline",
            "X | T > B",
        ),
        (r"Noise & 0.1 & 0.2 \\ \midrule X & 0.11 & 0.853 \\ Y & 0.1 & 0.2", "X | Noise 0.2"),
        (
            r"& \multicolumn{2}{c}{Noise} \\ M & 0.1 & 0.2 \\ \midrule X & 0.11 & 0.853",
            "X | Noise > 0.2",
        ),
        (r"M & 1-shot & 5-shot \\ X & 0.11 & 0.853", "X | 5-shot"),
        (r"Loss & 0.11 \\ Accuracy & 0.853", "Accuracy | "),
        (r"Loss & Accuracy \\ \midrule 0.11 & 0.853", " | Accuracy"),
        (r"$\lambda$ & A & B \\ \midrule 0.1 & 0.11 & 0.12 \\ 0.5 & 0.11 & 0.853", "λ 0.5 | B"),
        (
            r"D & M & A \\ \midrule P & X & 0.1 \\ & Y & 0.2 \\ Q & X & 0.3 \\ & Y & 0.853",
            "Q > Y | A",
        ),
        (
            r"D & M & A & B \\ \midrule P & X & 0.1 & 1 \\ & Y & 0.2 & 1 \\ Q & X & 0.3 & 1 "
            r"\\ & Y & 0.4 & 0.853",
            "Q > Y | B",
        ),
        (
            r"Part & Size & A \\ \midrule \multirow{2}{*}{Mix} & 0.1 & 0.2 \\ & 0.9 & 0.853",
            "Mix > Size 0.9 | A",
        ),
        (
            r"Aug & Mix & A \\ \midrule \checkmark & \checkmark & 0.1 \\ \ding{55} & "
            r"\checkmark & 0.853",
            "without Aug > Mix | A",
        ),
        (r"Aug & Mix & A \\ \midrule \checkmark & & 0.1 \\ & \checkmark & 0.853", "Mix | A"),
        (
            r"M & A & B \\ \midrule \multicolumn{3}{l}{\textit{Small}} \\ \midrule X & 0.1 & 0.853",
            "Small > X | B",
        ),
        (
            r"M & A & B \\ \midrule \textbf{Small} \\ X & 0.1 & 0.2 \\ \midrule Mean & 0.1 & 0.853",
            "Mean | B",
        ),
        (
            r"M & A & B \\ \midrule X & 0.1 & 0.2 \\ \midrule M & C & D \\ \midrule X & 0.1 & "
            r"0.853",
            "X | D",
        ),
        (r"D & M & A \\ \midrule & X & 0.853 \\ P & Y & 0.1 \\ & Z & 0.2", "P > X | A"),
        (
            r"\multicolumn{2}{c}{P} \\ M & A \\ X & 0.1 \\ \multicolumn{2}{c}{Q} \\ X & 0.853",
            "Q > X | A",
        ),
        (r"M & A & M & A \\ \midrule X & 0.1 & Y & 0.853", "Y | A"),
        (r"M & A & B \\ \midrule X & 0.1 & 0.2 \\ & (0.01) & (0.853)", "X | B"),
        (
            r"M & A & \begin{tabular}{@{}c@{}}Test\\loss\end{tabular} \\ \midrule X & 0.1 & 0.853",
            "X | Test loss",
        ),
        (r"M & A & B \midrule X & 0.1 & 0.853 \bottomrule", "X | B"),
        (r"M & A & B \\ \midrule X & OOM & N/A \\ Y & 0.1 & 0.853", "Y | B"),
        (r"M & A & Note \\ \midrule X & 0.853 & very good \\ Y & 0.1 & bad", "X | A"),
    ],
)
def test_table_styles(tmp_path, rows, expected):
    assert labels(latex(tmp_path, tabular(rows)))["0.853"] == expected


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("tabular", "[t]{lc}"),
        ("tabular*", r"{0.95\textwidth}{@{\extracolsep{\fill}}lc}"),
        ("tabularx", r"{\linewidth}{>{\raggedright}p{2.5cm}X}"),
        ("longtable", "[c]{lc}"),
        ("tblr", "{colspec={lc}}"),
    ],
)
def test_every_kind_of_tabular(tmp_path, name, arguments):
    body = rf"\begin{{{name}}}{arguments} Method & Accuracy \\ Alpha & 0.853 \end{{{name}}}"
    paper = latex(tmp_path, body)
    assert (values(paper), labels(paper)) == ([0.853], {"0.853": "Alpha | Accuracy"})


def test_a_longtable_has_one_head_and_no_page_furniture(tmp_path):
    paper = latex(
        tmp_path,
        r"""\begin{longtable}{@{}llrr@{}}
        \caption{Per-task results at 12.5\% noise.}\label{tab:all}\\
        \toprule Suite & Task & \multicolumn{2}{c}{Return} \\ & & Mean & Best \\ \midrule
        \endfirsthead
        \caption[]{Per-task results at 12.5\% noise (continued).}\\
        \toprule Suite & Task & Mean & Best \\ \midrule
        \endhead
        \midrule \multicolumn{4}{r}{Continued on next page} \\
        \endfoot
        \bottomrule
        \endlastfoot
        Control & Hopper & 1,234.5 & 1,301.2 \\*
                & Walker & 987.6 & 1,002.3 \\
        \end{longtable} See Table~\ref{tab:all}.""",
    )
    assert values(paper) == [12.5, 1234.5, 1301.2, 987.6, 1002.3]
    assert labels(paper)["1002.3"] == "Control > Walker | Return > Best"
    table, after = paper.blocks
    assert (table.name, table.text) == ("Table 1", "Per-task results at 12.5% noise.")
    assert (len(table.rows), after.text) == (4, "See Table 1.")


def test_siunitx_columns(tmp_path):
    paper = latex(
        tmp_path,
        r"""\sisetup{table-format=2.1, separate-uncertainty}
        \begin{tabular}{l S[table-format=2.1(2)] S[table-format=1.2e-1] S[table-format=-3.1]}
        \toprule {Model} & {Accuracy (\si{\percent})} & {Loss} & {Time (\unit{\milli\second})} \\
        \midrule
        Alpha & 85.3 +- 1.2 & 1.25e-3 & -12.5 \\
        Beta & \bfseries 91.2 \pm 1.1 & 2.50e-4 & {--} \\
        \bottomrule \end{tabular}""",
    )
    assert values(paper) == [85.3, 1.2, 1.25e-3, -12.5, 91.2, 1.1, 2.5e-4]
    assert [claim.percent for claim in paper.claims[:4]] == [True, True, False, False]
    assert paper.claims[1].notation.role == "spread"
    assert paper.claims[3].notation.unit == "ms"
    assert labels(paper)["91.2"] == "Beta | Accuracy (%)"


def test_columns_joined_by_the_column_specification(tmp_path):
    rows = (
        r"M & \multicolumn{2}{c}{A} & \multicolumn{2}{c}{B} \\ \midrule X & 0.85 & 0.012 & 12 & 5"
    )
    paper = latex(tmp_path, tabular(rows, r"l r@{$\pm$}l r@{.}l"))
    assert labels(paper) == {"0.85": "X | A", "0.012": "X | A", "12.5": "X | B"}
    assert paper.claims[1].notation.role == "spread"


@pytest.mark.parametrize(
    ("caption", "header", "expected"),
    [
        ("", r"Accuracy (\%) & Loss", [True, False]),
        (r"Accuracy (\%).", "Wine & Time (s)", [True, False]),
        (r"Accuracy (\%) and AUC.", r"Acc (\%) & AUC", [True, False]),
        ("", r"Steps to 9\% & 95th percentile", [False, False]),
    ],
)
def test_a_percent_mark_in_the_labels(tmp_path, caption, header, expected):
    rows = tabular(rf"M & {header} \\ Alpha & 85.3 & 12.5")
    paper = latex(tmp_path, rf"\begin{{table}}\caption{{{caption}}}{rows}\end{{table}}")
    assert [claim.percent for claim in paper.claims] == expected


def test_each_table_of_a_float_gets_its_own_caption(tmp_path):
    def panel(kind, caption, value):
        rows = tabular(rf"M & A \\ X & {value}")
        return rf"\begin{{{kind}}}{{0.48\linewidth}}{rows}\caption{{{caption}}}\end{{{kind}}}"

    apart = panel("minipage", "Wine", 0.11) + panel("minipage", "Iris", 0.22)
    joint = panel("subtable", "Small", 0.33) + panel("subtable", "Big", 0.44)
    paper = latex(
        tmp_path,
        rf"\begin{{table}}{apart}\end{{table}}"
        rf"\begin{{table*}}\caption{{Loss.}}{joint}\end{{table*}}",
    )
    assert [c.table.caption for c in paper.claims] == ["Wine", "Iris", "Loss. Small", "Loss. Big"]
    assert paper.claims[0].context == "X | A | Wine"


def test_a_caption_and_table_notes_hold_claims(tmp_path):
    paper = latex(
        tmp_path,
        r"\begin{table}\begin{threeparttable}\caption{The \textbf{test} accuracy is 0.853.}"
        + tabular(r"M & A \\ X & 0.11\tnote{a}")
        + r"\begin{tablenotes}\item[a] At 0.25.\end{tablenotes}\end{threeparttable}\end{table}",
    )
    assert [(c.text, c.kind) for c in paper.claims] == [
        ("0.853", "prose"),
        ("0.11", "table"),
        ("0.25", "prose"),
    ]


def test_tabularray_spans(tmp_path):
    rows = r"""\SetCell[r=2]{l} Model & \SetCell[c=2]{c} Wiki & & Time \\
    & PPL & BPC & s \\ GPT & 21.5 & 1.15 & 3.25"""
    found = labels(latex(tmp_path, f"\\begin{{tblr}}{{colspec={{lccc}}}}{rows}\\end{{tblr}}"))
    assert list(found.values()) == ["GPT | Wiki > PPL", "GPT | Wiki > BPC", "GPT | Time > s"]


@pytest.mark.parametrize(("header", "third"), [("Dropout", "0.225"), ("Keep ratio", "0.625")])
def test_a_swept_setting_labels_its_rows_however_many_digits_it_has(tmp_path, header, third):
    rows = rf"{header} & Loss \\ \hline 0.125 & 0.523 \\ 0.375 & 0.513 \\ {third} & 0.533"
    assert labels(latex(tmp_path, tabular(rows, "rr")))["0.513"] == f"{header} 0.375 | Loss"


def test_notation_that_only_the_labels_and_caption_give(tmp_path):
    rows = r"""& MSE ($\times 10^{-3}$) & Gain ($\times 10^3$) & CI \\ \hline
    Ours & 1.25 & 2.25 & (1.15, 1.35) \\ & (0.031) & & """
    table = rf"\begin{{table}}{tabular(rows, 'lccc')}\caption{{Standard errors in parentheses.}}"
    claims = latex(tmp_path, table + r"\end{table}").claims
    assert [(claim.notation.role, claim.notation.scale) for claim in claims] == [
        ("value", 0.001),
        ("value", 1),
        ("range-low", 1),
        ("range-high", 1),
        ("spread", 0.001),
    ]
