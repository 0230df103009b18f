"""Only what a paper prints is read, and what cannot be followed is named with its line."""

import pytest

from checker.paper import read_paper
from tests.support.papers import labels, latex, markdown, values

KEPT = [
    # Group scope
    ("", r"{\renewcommand{\acc}{0.55}} \acc"),
    ("", r"\begin{center}\def\acc{0.55}\end{center} \acc"),
    ("", r"\begingroup\def\acc{0.55}\endgroup \acc"),
    (r"\def\x{0.55}", r"{\gdef\x{0.91}} \x"),
    (r"\def\x{0.55}", r"{\global\let\x\acc} \x"),
    (r"\def\x{0.55}\AtBeginDocument{\def\x{0.91}}", r"\x"),
    (r"\edef\x{\acc}\def\acc{0.55}", r"\x"),
    (r"\newenvironment{e}{\def\acc{0.55}}{}", r"\begin{e}\end{e}\acc"),
    ("", r"\begin{tabular}{ll} a & b\\ \def\acc{0.55}c & \acc\end{tabular}"),
    (r"\newif\ifold", r"{\oldtrue}\ifold 0.55\else 0.91\fi"),
    # Other ways to define a name
    (r"\csdef{x}{0.91}", r"\csuse{x}"),
    (r"\@namedef{r@a}{0.91}\def\r#1{\@nameuse{r@#1}}", r"\r{a}"),
    (r"\NewCommandCopy{\x}{\acc}\def\acc{0.55}", r"\x"),
    (r"\def\r{\@ifstar{0.55}{0.91}}", r"\r x"),
    (r"\def\r{\@ifnextchar[{0.91 }{0.55}}", r"\r[a]"),
    (r"\NewDocumentCommand{\r}{t+ m g}{\IfBooleanF{#1}{#2}\IfValueT{#3}{0.55}}", r"\r{0.91}"),
    (r"\NewDocumentCommand{\r}{D(){0.55} D<>{0.91}}{#1 #2}", r"\r(a)"),
    # TeX's tests
    ("", r"\iffalse \ifCLASSOPTIONdraft 0.55\fi $a \iff b$ 0.56\fi 0.91"),
    ("", "\\if0\nOld 0.55.\n\\fi 0.91"),
    ("", r"\if11 0.91\else 0.55\fi"),
    (r"\def\g#1{\ifdim #1pt>0pt 0.55\else 0.91\fi}", r"\g{-0.42}"),
    (r"\def\g#1{\ifdim #1 pt < 0.5 pt 0.55\else 0.91\fi}", r"\g{0.62}"),
    (r"\def\mode{2}", r"\ifnum\mode=1 0.55\else 0.91\fi"),
    (r"\newcounter{v}\setcounter{v}{2}", r"\ifnum\value{v}<2 0.55\else 0.91\fi"),
    ("", r"\ifcase 2 0.55\or 0.56\or 0.91\or 0.57\else 0.58\fi"),
    ("", r"\ifodd 2 0.55\else 0.91\fi"),
    ("", r"\unless\iftrue 0.55\else 0.91\fi"),
    ("", r"\ifx\acc\undefined 0.55\else 0.91\fi"),
    (r"\def\a{x}\def\b{y}", r"\ifx\a\b 0.55\else 0.91\fi"),
    (r"\def\e#1{\if\relax\detokenize{#1}\relax 0.55\else#1\fi}", r"\e{0.91}"),
    ("", r"\ifcsname old\endcsname 0.55\else 0.91\fi"),
    # Packages' tests
    (r"\newtoggle{a}\newbool{b}\booltrue{b}", r"\ifboolexpr{togl{a} and bool{b}}{0.55}{0.91}"),
    (r"\newbool{a}", r"\ifboolexpr{not (bool {a} or test {\ifnumless{1}{2}})}{0.55}{0.91}"),
    (r"\usepackage{a}", r"\@ifpackageloaded{b}{0.55}{\@ifpackageloaded{a}{0.91}{0.56}}"),
    ("", r"\IfSubStr{abc}{z}{0.55}{\IfBeginWith{-1}{-}{0.91}{0.56}}"),
    (r"\newtoggle{old}", r"\iftoggle{old}{0.55}{0.91}"),
    (r"\newtoggle{new}\settoggle{new}{true}", r"\nottoggle{new}{0.55}{0.91}"),
    (r"\newbool{new}\booltrue{new}", r"\ifbool{new}{0.91}{0.55}"),
    (r"\newboolean{old}\setboolean{old}{false}", r"\ifold 0.55\else 0.91\fi"),
    (r"\newboolean{old}", r"\ifthenelse{\boolean{old}}{0.55}{0.91}"),
    (r"\def\m{a}", r"\ifthenelse{\not\equal{\m}{a} \OR 1>2}{0.55}{0.91}"),
    ("", r"\ifdef{\old}{0.55}{\ifnumgreater{1}{2}{0.56}{\ifstrempty{}{0.91}{0.57}}}"),
    (r"\NewDocumentCommand{\r}{m o}{\IfNoValueTF{#2}{#1}{0.55}}", r"\r{0.91}"),
    (r"\NewDocumentCommand{\r}{s m}{\IfBooleanT{#1}{#2}}", r"\r{0.55} \r*{0.91}"),
    # Excluded and struck-out text
    (r"\let\old\comment", r"\begin{old}0.55\end{old} 0.91"),
    (r"\excludeversion{old}", r"\processifversion{old}{0.55} \processifversion{new}{0.91}"),
    ("", r"\DIFdel{0.55} \savebox{\b}{0.56} \begin{luacode}x = 0.57\end{luacode} 0.91"),
    (r"\def\heat#1{\cellcolor{red!\fpeval{#1*100}}#1}", r"\heat{0.91}"),
    ("", r"\begin{tabu} to 0.95\linewidth {lX[0.55]} a & b\\ c & 0.91\end{tabu}"),
    (r"\excludecomment{old}", r"\begin{old}0.55\end{old} 0.91"),
    (r"\excludecomment{new}\includecomment{new}", r"\begin{new}0.91\end{new}"),
    (r"\NewEnviron{old}{}", r"\begin{old}0.55\end{old} 0.91"),
    (r"\NewDocumentEnvironment{old}{+b}{}{}", r"\begin{old}0.55\end{old} 0.91"),
    (r"\newenvironment{old}{\comment}{\endcomment}", r"\begin{old}0.55\end{old} 0.91"),
    ("", r"\sout{0.55} \setbox0=\hbox{0.56} \replaced{0.91}{0.57}"),
]


@pytest.mark.parametrize(("preamble", "body"), KEPT)
def test_latex_prints_one_number(tmp_path, preamble, body):
    paper = latex(tmp_path, body, r"\newcommand{\acc}{0.91}" + preamble)
    assert (values(paper), paper.warnings) == ([0.91], ())


@pytest.mark.parametrize(
    "body",
    [
        r"\import{sec/}{a}",
        r"\import{sec}{b}",
        r"\subfile{sec/a}",
        r"\CatchFileDef{\x}{sec/tab}{}\x",
        r"\InputIfFileExists{sec/tab}{}{0.55} \InputIfFileExists{none}{0.55}{}",
        r"\includeonly{sec/tab}\include{tab}\include{sec/tab}",
    ],
)
def test_files_are_found_where_latex_finds_them(tmp_path, body):
    files = {"tab.tex": "0.55", "sec/tab.tex": "0.91", "sec/a.tex": r"\input{tab}"}
    files |= {"sec/b.tex": r"\subimport{in/}{c}", "sec/in/c.tex": r"\input{tab}"}
    assert values(latex(tmp_path, body, files=files)) == [0.91]


@pytest.mark.parametrize(
    "body",
    [
        r"\csvautotabular{results.csv}",
        r"\lstinputlisting{results.txt}",
        r"\includestandalone[width=0.85\linewidth]{table}",
        r"\pgfplotstabletypeset[col sep=comma]{results.csv}",
        r"\begin{table}\includegraphics{table.png}\end{table}",
        r"\fpeval{0.91 - 0.55}",
        r"\pgfmathsetmacro{\gain}{0.91 - 0.55}\gain",
        r"\inputminted{text}{results.txt}",
        r"\begin{table*}\resizebox{1cm}{!}{\includegraphics{table.pdf}}\end{table*}",
        r"\ifdim\wd0>\linewidth a\fi",
    ],
)
def test_what_cannot_be_followed_is_named_with_its_line(tmp_path, body):
    paper = latex(tmp_path, f"See {body}")
    assert [warning.split(":")[0] for warning in paper.warnings] == ["main.tex, line 4"]
    assert not paper.claims


def test_one_warning_names_all_its_lines(tmp_path):
    (warning,) = latex(tmp_path, "See \\fpeval{1}\n" * 13).warnings
    assert warning.startswith("main.tex, line 4: ")
    assert warning.endswith("main.tex, line 14; 2 more.")


@pytest.mark.parametrize(
    "columns",
    [
        "lHc",
        "l*{1}{H}c",
        r"l>{\setbox0=\hbox\bgroup}c<{\egroup}c",
        r"l>{\iffalse}c<{\fi}c",
        r"l>{\collectcell\eat}c<{\endcollectcell}c",
    ],
)
def test_hidden_columns(tmp_path, columns):
    paper = latex(
        tmp_path,
        rf"\begin{{tabular}}{{{columns}}} M & Old & F1\\ A & 0.55 & 0.82\\ \end{{tabular}}",
        r"\newcolumntype{H}{>{\setbox0=\hbox\bgroup}c<{\egroup}@{}}\def\eat#1{}",
    )
    assert labels(paper) == {"0.82": "A | F1"}


@pytest.mark.parametrize(
    "columns", [r"l>{$}c<{$}c<{\%}", r"lMr@{\%}", r"lM>{\collectcell\pc}c<{\endcollectcell}"]
)
def test_column_affixes(tmp_path, columns):
    paper = latex(
        tmp_path,
        rf"\begin{{tabular}}{{{columns}}} M & Gap & F1\\ A & - 0.55 & 82 \\ \end{{tabular}}",
        r"\newcolumntype{M}{>{$}c<{$}}\def\pc#1{#1\%}",
    )
    assert [(claim.text, claim.percent) for claim in paper.claims] == [
        ("-0.55", False),
        ("82", True),
    ]


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        (r"\sqrt{a+b}", "√(a+b)"),
        (r"\sqrt{d_k}", "√d_k"),
        (r"\sqrt{2n}", "√(2n)"),
        (r"\sqrt{a}b", "√a b"),
        (r"\sqrt[3]{x}", "³√x"),
        (r"\frac{1}{2n}", "1/(2n)"),
        (r"\frac{a}{\frac{b}{c}}", "a/(b/c)"),
        (r"\frac{1}{n}\sum x", "(1/n)∑ x"),
        (r"\frac12", "1/2"),
        (r"{a+b \over c}", "(a+b)/c"),
        (r"x^{1/3}", "x^(1/3)"),
        (r"x^{2n}", "x^(2n)"),
        (r"x^2y", "x²y"),
        (r"x_{i}y", "x_i y"),
        (r"x_{t|s}", "x_(t|s)"),
        (r"\binom{n}{k}", "C(n, k)"),
    ],
)
def test_a_formula_keeps_its_grouping(tmp_path, formula, shown):
    assert markdown(tmp_path, f"${formula}$").blocks[0].text == shown


@pytest.mark.parametrize(
    ("preamble", "body", "warned"),
    [
        ("", r"\ifaclfinal 0.91\else 0.55\fi", True),
        ("", r"\ifxetex 0.91\fi", True),
        (r"\def\old{0.55}", r"\ifluatex\ifpdf A\fi\else\old\fi 0.91", True),
        (r"\ifaclfinal\def\x{0.91}\else\def\x{0.55}\fi", r"\x", True),
        (r"\ifxetex\setmainfont[Scale=0.95]{Times}\fi", "0.91", False),
        ("", r"\ifaclfinal Thanks.\else\hspace{0.25\textwidth}\fi 0.91", False),
        (r"\iclrfinalfalse", r"\ificlrfinal 0.55\else 0.91\fi", False),
    ],
)
def test_a_switch_from_elsewhere_is_named_if_it_decides_a_number(tmp_path, preamble, body, warned):
    document = rf"\documentclass{{article}}{preamble}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "paper.tex").write_text(f"\n{document}")
    paper = read_paper(tmp_path)
    assert values(paper) == [0.91]
    assert [warning[:29] for warning in paper.warnings] == [
        "paper.tex, line 2: only LaTeX"
    ] * warned
