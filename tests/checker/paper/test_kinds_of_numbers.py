"""Whole numbers, names that look like numbers, other separators, and benchmark runs."""

import json

import pytest

from checker.errors import CheckError
from checker.paper import read_paper
from tests.support.folders import write_folder
from tests.support.papers import markdown, source_at, values


def table(head, *cells):
    rows = "".join(f"| {name} | {cell} |\n" for name, cell in zip("ABC", cells, strict=False))
    return f"| Method | {head} |\n|-|-|\n{rows}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (table("Steps to converge", "2000", "1,000"), [2000, 1000]),
        (table("Steps", "2363 ± 45", "**1877**"), [2363, 45, 1877]),
        (table("Solved", "45/50", "7/50"), [45]),
        (table("Accuracy", "80", "90"), [80, 90]),
        (table("Context length", "4096", "8000"), []),
        (table("Parameters", "117", "345"), []),
        (table("Year", "2019", "2021"), []),
        (table("Published", "2019", "2021", "2020"), []),
        (table("Rank", "12", "11"), []),
        (table("Epochs", "100", "200"), []),
        (table("Units", "128", "256"), []),
        ("Table 1: Dataset statistics\n\n" + table("Documents", "2363", "1877"), []),
        ("| Hyperparameter | Value |\n|-|-|\n| Patience | 15 |\n| Epochs | 75 |", []),
        ("| Metric | X | Y |\n|-|-|-|\n| Layers | 12 | 24 |\n| Errors | 31 | 17 |", [31, 17]),
        ("It took 2363 steps.", []),
    ],
)
def test_whole_numbers_are_claims_in_tables_of_results(tmp_path, text, expected):
    paper = markdown(tmp_path, text)
    assert values(paper) == expected
    assert all(claim.whole for claim in paper.claims)


@pytest.mark.parametrize(
    "text",
    [
        "On Linux 6.8 with NVIDIA driver 535.104, using R 4.3, we get 0.91.",
        "Ubuntu 22.04, kernel 5.15, CUDA 12.1 with driver 535.104, and kernel 0.91.",
        "The mAP@0.5:0.95 is 0.91.",
        "AP@[.50:.05:.95], AP@0.75 and AP at IoU=0.50:0.95 are 0.91.",
        "Tabellen 3.3 und 3.4, tableaux 2.1 et 2.2: 0.91",
        "On PostgreSQL 16.2, R 4.3, Windows 10.0 we get 0.91.",
        "With Python 3.11, CUDA 12.1.1 and Julia 1.10, ours 0.91.",
        '<span hidden>0.55</span> <b id="a" hidden="">0.56</b> <i aria-hidden="true">0.91</i>',
        "Tabelle 3.1, Abb. 2.4 und Abschnitt 4.2 zeigen 0,91.",
        "It is ~~0.55~~ <del>0.56</del> <s>0.57</s> ~0.91.",
        'It is <DEL class="old">0.55</DEL> <span style="display: none">0.56</span> 0.91.',
        '<span style="text-decoration:line-through">0.55</span> <span id="a">0.91</span>',
        "The mAP @ 0.75 over Wi-Fi 802.11 and HTTP/1.1 is 0.91.",
        "Abschn. 2.4, Taulukko 3.4, 3.1. táblázat, 3.2节: 0.91",
        "<del>\n\nOld 0.55.\n\n</del>\n\n<div hidden>0.56</div>\n\n0.91",
        "Write `<!--` for 0.91 and `-->` after it.",
        "- ```sh\n  run 0.55\n\nWe reach 0.91.\n\n```sh\nplot\n```",
        "1. ```bash\n   run 0.55\n   ```\nWe reach 0.91.\n```bash\nplot\n```",
        "- - ~~~python\n    x = 0.55\n    ~~~\n\nWe reach 0.91.",
    ],
)
def test_only_the_result_is_a_claim(tmp_path, text):
    paper = markdown(tmp_path, text)
    assert (values(paper), paper.claims[0].whole) == ([0.91], False)


@pytest.mark.parametrize("printed", ["1.234,5", "1\u202f234,5", "1'234.5", "1,234.5"])
def test_separators(tmp_path, printed):
    assert values(markdown(tmp_path, f"Es sind {printed} Punkte.")) == [1234.5]


@pytest.mark.parametrize("cell", ["０．８５３", "𝟎.𝟖𝟓𝟑", "٠٫٨٥٣", "0·853"])
def test_digits_of_other_widths_and_scripts(tmp_path, cell):
    paper = markdown(tmp_path, table("F1", cell))
    assert values(paper) == [0.853]
    assert source_at(tmp_path, paper.claims[0]) == cell


def test_decimal_commas_in_cells(tmp_path):
    assert values(markdown(tmp_path, table("F1", "85,3*", "70,1 (1,2)"))) == [85.3, 70.1, 1.2]
    assert values(markdown(tmp_path, table("Zeit", "1 234,5"))) == [1234.5]


def test_a_paper_with_no_decimal_point_has_its_pairs_named(tmp_path):
    assert "12,5 is ambiguous" in markdown(tmp_path, "Es sind 12,5 Punkte.").warnings[0]
    assert not markdown(tmp_path, "Seeds 12,5 give 0.91.").warnings


@pytest.mark.parametrize("printed", ["1.234", "12,5", "1 234,5"])
def test_among_decimal_commas_an_ambiguous_number_is_named(tmp_path, printed):
    (warning,) = markdown(tmp_path, f"Erst 0,91 und dann {printed} Punkte.").warnings
    assert warning.startswith(f"paper.md, line 1: {printed} is ambiguous")


@pytest.mark.parametrize(
    "line", ["{{< include a.md >}}", "```{include} a.md\n```", "![[a]]", "{{ read_csv('a.csv') }}"]
)
def test_an_included_file_is_named_with_its_line(tmp_path, line):
    (warning,) = markdown(tmp_path, f"Text\n\n{line}").warnings
    assert warning.startswith("paper.md, line 3")


@pytest.mark.parametrize("inside", ["", "workspace", "workspace/output"])
@pytest.mark.parametrize(
    ("receipt", "said"),
    [
        ({"status": "completed", "platform_exit_code": 0}, None),
        ({"status": "failed"}, "the run failed"),
        ({"status": "failed", "timed_out": True}, "the run timed out"),
        ([1], "not a readable JSON object"),
    ],
)
def test_a_benchmark_run(tmp_path, inside, receipt, said):
    files = {"workspace/output/RESULT.md": "It is 0.91.", "workspace/data/paper.md": "0.55"}
    write_folder(tmp_path, {**files, "run_receipt.json": json.dumps(receipt)})
    paper = read_paper(tmp_path / inside)
    assert values(paper) == [0.91]
    assert [said in warning for warning in paper.warnings] == ([True] if said else [])


def test_a_run_that_wrote_no_report_says_why(tmp_path):
    files = {"run_receipt.json": '{"timed_out": true}', "workspace/DATA_GUIDE.md": "0.55"}
    with pytest.raises(CheckError, match="timed out"):
        read_paper(write_folder(tmp_path, files))
