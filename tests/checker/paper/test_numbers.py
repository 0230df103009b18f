"""What counts as a claim, and what its notation says."""

import pytest

from tests.support.papers import latex, markdown, values


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("0.85--0.91", [0.85, 0.91]),
        ("1,234.5 and 1{,}234.5 and $1\\,234.5$", [1234.5] * 3),
        (r"$0.853\pm0.012$", [0.853, 0.012]),
        (
            r"$-$0.42, $- 0.43$, --0.44, \textminus0.45, ${-}0.46$",
            [-0.42, -0.43, -0.44, -0.45, -0.46],
        ),
        (r"$x - 0.42$, $1-0.43$, 0.44$-$0.45, gap---0.46", [0.42, 0.43, 0.44, 0.45, 0.46]),
        (r"$d = -0.42$ and $[-0.43,-0.12]$ and $\Delta\approx-0.44$", [-0.42, -0.43, -0.12, -0.44]),
        (r"$3.2\times10^{-4}$, 3.2$\times$10$^{-4}$, $3.2 \cdot 10^{-4}$, 3.2e-4", [3.2e-4] * 4),
        (r"$3.2\mathrm{e}{-4}$, $3.2\text{e-}4$, 3.2e$-$4, $3.2e-4$, $3.2e^{-4}$", [3.2e-4] * 5),
        (r"$3.2 \times 10 ^ { - 4 }$, 3.2e--4", [3.2e-4] * 2),
        (r"it is $-\,0.35$, d = - 0.45, 1.5\,-\,2.5", [-0.35, -0.45, 1.5, 2.5]),
        (r"\tikz\draw (0.25,0.75) circle (0.15); 0.11 \tikz{\node at (1.5,2.5);}", [0.11]),
        (r"\hrule height 1.25pt 0.11 \newgeometry{left=1.25cm}", [0.11]),
        (r"$1.5\times10^6$ and $(3.2\pm1.1)\times10^{-4}$", [1.5e6, 3.2e-4, 1.1e-4]),
        (
            r"\textbf{0.91}, {\bf 0.92}, $\mathbf{0.93}$, \textcolor{red}{0.94}",
            [0.91, 0.92, 0.93, 0.94],
        ),
        (
            r"0.91$^{2}$, 0.92\textsuperscript{1}, 0.93\footnote{See 0.94.}",
            [0.91, 0.92, 0.93, 0.94],
        ),
        (
            r"$0.91_{\pm0.02}$, $0.81_{0.012}$, 0.71{\tiny$\pm$0.015}",
            [0.91, 0.81, 0.012, 0.71, 0.015],
        ),
        (r"$\approx0.91$, $p<.012$, \~0.85, $0{,}853$", [0.91, 0.012, 0.85, 0.853]),
        (r"\num{1.23e-4}, \SI{85.3}{\percent}, \numrange{0.11}{0.22}", [1.23e-4, 85.3, 0.11, 0.22]),
        (r"\num{0.853 +- 0.012}, \num{0.853(12)}", [0.853, 0.012, 0.853]),
        (r"0.5, 1e-3, 5\%, 0.00, 120, 0.050, 10\%", [0.05, 10]),
        ("0.11 % 0.22\n0.33\\\\% 0.44", [0.11, 0.33]),
    ],
)
def test_latex_numbers_are_read_as_printed(tmp_path, source, expected):
    assert values(latex(tmp_path, source)) == expected


@pytest.mark.parametrize(
    "source",
    [
        "GPT-3.5, Llama-3.1-8B, Qwen2.5-1.5B, Claude 3.5 Sonnet, Gemini 2.5, v1.5, YOLOv8.1",
        "Python~3.11, PyTorch 2.1, CUDA 12.1, numpy 1.26.4, version 2.10, CC BY 4.0, torch==2.1",
        r"Section 4.2, Sections~3.1 and 3.2, \S4.3, Eq.~(3.1), Table 2.1, Appendix A.1.2",
        "arXiv:2403.02509, arXiv preprint 2403.02509v2, doi:10.1145/3292500.3330701",
        r"\url{https://a.org/0.85%20x} \href{https://a.org/1.25}{here} model\_0.85.pt 7e123456789a",
        r"\begin{minipage}{0.48\linewidth}x\end{minipage} \vspace{0.55em} \hspace*{-1.5cm}",
        r"\includegraphics[width=0.48\textwidth]{a0.25} \vskip 0.15in \\[1.5ex] "
        r"\rule{1.5pt}{2.5ex}",
        r"\setlength{\tabcolsep}{4.5pt}\renewcommand{\arraystretch}{1.15}\tabcolsep=3.5pt",
        r"\setlength\tabcolsep{4.5pt} \scalebox{0.85}{x} \odd[scale=0.85]{1.5cm} "
        r"\def\arraystretch{1.2}",
        r"\begin{itemize}[leftmargin=1.5em]\item x\end{itemize} \cite[p.~3.14]{a1.25} "
        r"\label{a:0.25}",
        r"\begin{tikzpicture}\draw (0.25,1.5);\end{tikzpicture} "
        r"\definecolor{a}{rgb}{0.25,0.35,0.45}",
        r"\titlespacing*{\x}{0pt}{1.5ex plus 1.2ex}{1.2ex} \leftskip=1.5em",
        r"\section{A}\subsection{B}\label{b} as \ref{b} says \iffalse 0.85 \fi",
        "\\begin{comment}\n0.85\n\\end{comment}\\begin{lstlisting}\nlr = 0.25\n\\end{lstlisting}",
        r"\begin{thebibliography}{9}\bibitem{a} Volume 12.3\end{thebibliography}",
    ],
)
def test_names_and_layout_are_no_claims(tmp_path, source):
    assert values(latex(tmp_path, source + "\n\nIt is 0.853.")) == [0.853]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "**0.91**, *0.92*, `0.93`, __0.94__, <b>0.95</b>, [0.96](a/0.97)",
            [0.91, 0.92, 0.93, 0.94, 0.95, 0.96],
        ),
        ("0.85-0.91, 0.85–0.91, 0.85 - 0.91, 0.85--0.91, 0.85%-0.91%", [0.85, 0.91] * 5),
        ("x −0.42, (-0.43), &minus;0.44, \\-0.45, **-0.46**", [-0.42, -0.43, -0.44, -0.45, -0.46]),
        ("3.2×10⁻⁴, 3.2 x 10^-4, 3.2&times;10<sup>-4</sup>, \\(3.2\\times10^{-4}\\)", [3.2e-4] * 4),
        ("It costs $1.50 or $2.25, and $x = 85.3%$ or $ y = 0.25 $.", [1.5, 2.25, 85.3, 0.25]),
        ("Python 0.85, the table 1.25 ms, $|-0.55|$", [0.85, 1.25, -0.55]),
        ("85,35% and 0,853 but {10,20,30}", [85.35, 0.853]),
        ("准确率为85.3%，差为-0.42。", [85.3, -0.42]),
        (
            "Llama 85.3, GPT-4 0.91, Gemini 0.85, F1:0.75, 1.5s-2.5s",
            [85.3, 0.91, 0.85, 0.75, 1.5, 2.5],
        ),
        ("![loss 0.25](a_0.35.png) <!-- 0.45 --> <img width='55.5%'> 0.853", [0.853]),
    ],
)
def test_markdown_numbers_are_read_as_printed(tmp_path, source, expected):
    assert values(markdown(tmp_path, source)) == expected


@pytest.mark.parametrize(
    ("source", "roles"),
    [
        ("0.91 ± 0.012", ["value", "spread"]),
        ("0.91 +/- 0.012", ["value", "spread"]),
        ("0.91 (SD = 0.012)", ["value", "spread"]),
        ("0.85–0.91", ["range-low", "range-high"]),
        ("CI [-0.85, 0.91]", ["range-low", "range-high"]),
        ("between about 0.10 MPa and 0.35 MPa", ["range-low", "range-high"]),
        ("it ranges from 0.85 to 0.91", ["range-low", "range-high"]),
    ],
)
def test_spreads_and_ranges_know_their_partner(tmp_path, source, roles):
    claims = markdown(tmp_path, f"First 0.11. Then {source}.").claims[1:]
    assert [claim.notation.role for claim in claims] == roles
    assert [claim.notation.partner for claim in claims] == [2, 1]


def test_a_change_is_no_range(tmp_path):
    claims = markdown(tmp_path, "It rose from 0.85 to 0.91.").claims
    assert [claim.notation.role for claim in claims] == ["value", "value"]


@pytest.mark.parametrize(
    "source",
    [
        r"$85.2$\%",
        r"85.2\,\%",
        r"\textbf{85.2}\%",
        r"$85.2\pm1.3$\%",
        r"$(85.2\pm1.3)\%$",
        r"85.2--91.3\%",
        "85.2 percent",
    ],
)
def test_a_percent_sign_reaches_its_numbers(tmp_path, source):
    assert {claim.percent for claim in latex(tmp_path, source).claims} == {True}


def test_units_scales_bounds_and_decimals(tmp_path):
    claims = latex(
        tmp_path, r"\SI{12.5}{\milli\second}, 1.5M, 2.5$\times$, $\le 1.25\times10^{-3}$"
    ).claims
    assert [
        (c.text, c.decimals, c.notation.unit, c.notation.scale, c.notation.bound) for c in claims
    ] == [
        ("12.5", 1, "ms", 1, ""),
        ("1.5", 1, "", 1e6, ""),
        ("2.5", 1, "×", 1, ""),
        ("1.25", 5, "", 1, "≤"),
    ]


def test_context_stays_within_the_sentence_and_160_characters(tmp_path):
    text = (
        f"Not this. See Fig. 2 vs. Alpha, with 0.853 here. Nor this. {'Aa ' * 99}0.25{' bb' * 99}"
    )
    first, second = markdown(tmp_path, text).claims
    assert first.context == "See Fig. 2 vs. Alpha, with 0.853 here."
    assert len(second.context) == 160 + 4 + 160
