"""Submissions are untrusted: each of these is handled or refused by name."""

import os

import pytest

from checker.errors import CheckError
from checker.paper import limits, read_paper
from tests.support.folders import write_folder
from tests.support.papers import latex, markdown, values


@pytest.mark.parametrize(
    "preamble", [r"\def\loop{\loop}", r"\def\loop{\b\b}\def\b{\loop\loop}", r"\let\loop\loop"]
)
def test_a_recursive_macro_is_named_and_the_rest_is_read(tmp_path, preamble):
    paper = latex(tmp_path, r"\loop 0.853", preamble)
    assert values(paper) == [0.853]
    assert "line 4: the macro \\loop calls itself" in paper.warnings[0]


@pytest.mark.parametrize(
    "body",
    [
        r"\def\a#1{#1#1}\a\a",
        r"\def\a#1{#1#1#1#1#1#1#1#1#1}" + r"\a{" * 12 + "laugh" + "}" * 12,
    ],
)
def test_a_macro_bomb_is_refused(tmp_path, body):
    with pytest.raises(CheckError, match=r"main\.tex, line 4: with \\a, macros expand"):
        latex(tmp_path, body)


def test_an_input_cycle(tmp_path):
    paper = latex(
        tmp_path, r"\input{a}", files={"a.tex": r"0.853 \input{b}", "b.tex": r"\input{a}"}
    )
    assert values(paper) == [0.853]
    assert paper.warnings == ("b.tex, line 1: \\input{a} includes itself, and is left out.",)


def test_inputs_that_double_at_every_level_are_refused(tmp_path):
    files = {f"f{level}.tex": rf"\input{{f{level + 1}}}" * 2 for level in range(18)}
    with pytest.raises(CheckError, match="past the limit"):
        latex(tmp_path, r"\input{f0}", files=files | {"f18.tex": " " * 50_000})


def test_nothing_outside_the_folder_is_read(tmp_path):
    secret = write_folder(tmp_path, {"secret.tex": "0.111", "sub/x": ""}) / "secret.tex"
    (tmp_path / "sub" / "link.tex").symlink_to(secret)
    (tmp_path / "sub" / "loop.tex").symlink_to("loop.tex")
    names = ["../secret", secret.as_posix(), "link", "loop"]
    paper = latex(tmp_path / "sub", "".join(rf"\input{{{name}}}" for name in names) + "0.853")
    assert values(paper) == [0.853]
    assert [name in warning for name, warning in zip(names, paper.warnings, strict=True)] == [
        True
    ] * 4


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "paper.tex")
    with pytest.raises(CheckError, match=r"paper\.tex \[no ordinary file"):
        read_paper(tmp_path)
    assert (
        "\\input{paper} is missing, is no ordinary" in latex(tmp_path, r"\input{paper}").warnings[0]
    )


@pytest.mark.parametrize("body", ["{" * 5000, r"\begin{a}" * 5000])
def test_deep_nesting_is_refused(tmp_path, body):
    with pytest.raises(CheckError, match=r"main\.tex, line 4: braces and environments are nested"):
        latex(tmp_path, body)


@pytest.mark.parametrize("opening", [r"\textbf{", "x^{", r"\footnote{", r"\frac{1}{", r"\caption{"])
def test_nesting_up_to_the_limit_is_read(tmp_path, opening):
    depth = limits.NESTING - 2
    assert values(latex(tmp_path, f"{opening * depth}it is 0.853{'}' * depth}")) == [0.853]


def test_a_huge_line_is_refused_without_being_loaded(tmp_path):
    with (tmp_path / "paper.md").open("wb") as file:
        file.truncate(10 * limits.SOURCE_BYTES)
    with pytest.raises(CheckError, match=r"paper\.md takes the paper past the limit of 5 MB"):
        read_paper(tmp_path)


def test_an_enormous_span_is_refused(tmp_path):
    with pytest.raises(CheckError, match=r"paper\.md, line 1: a table has more than 200 columns"):
        markdown(tmp_path, "<table><tr><td colspan=999999 rowspan=999999>0.853</table>")


def test_stray_closing_tags(tmp_path):
    assert values(markdown(tmp_path, "<table></table></table> 0.853")) == [0.853]


def test_numbers_beyond_floating_point_are_no_claims(tmp_path):
    assert values(markdown(tmp_path, f"1.5e999, 1.5e-999, {'9' * 5000}.5, 0.853")) == [0.853]


@pytest.mark.parametrize(
    ("read", "unit"), [(markdown, "---\n"), (markdown, "a  b\n---\n"), (latex, "####")]
)
def test_long_runs_that_once_took_quadratic_time(tmp_path, read, unit):
    assert values(read(tmp_path, unit * 10_000 + "\n\nIt is 0.853.")) == [0.853]
