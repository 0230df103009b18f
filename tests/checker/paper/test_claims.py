"""What a claim is given beside its value: its role, its id and whether it is bold."""

import json

import pytest

from checker.paper.roles.features import FEATURES
from checker.paper.roles.model import WEIGHTS
from tests.support.papers import latex, markdown

TABLE = "| M | Acc |\n|-|-|\n| A | 0.853 |\n| B | 0.853 |\n"


def ids(folder, *parts):
    return [claim.id for claim in markdown(folder, "\n\n".join(parts)).claims]


def test_settings_are_set_aside_and_results_are_not(tmp_path):
    paper = markdown(
        tmp_path,
        "# T\n## Setup\nWe use a dropout of 0.15. Splits: 80% train, 20% test.\n"
        f"## Results\nMixup improves accuracy by 15%, to 0.912.\n\n{TABLE}",
    )
    assert [claim.role for claim in paper.claims] == ["setting"] * 3 + ["result"] * 4


def test_every_feature_has_a_weight():
    assert list(json.loads(WEIGHTS.read_text("utf-8"))) == ["intercept", *FEATURES]


def test_a_long_run_of_digits_gets_its_role(tmp_path):
    assert markdown(tmp_path, f"A scale of 0.25 {'1' * 50} x with {'2, ' * 19}y 0.35.").claims


def test_ids_outlast_edits_and_moves_elsewhere(tmp_path):
    one, two = "## One\nIt is 0.91 or 0.91 [1].", "## Two\nIt is 0.91 or 0.91 [1]."
    before = ids(tmp_path, one, two, TABLE)
    after = ids(tmp_path, "New is 0.77.", TABLE, two, "More words.", one)
    assert len(set(before)) == 6
    assert after[1:] == before[4:] + before[2:4] + before[:2]


def test_an_id_follows_the_value_but_not_its_neighbours(tmp_path):
    before = ids(tmp_path, "From 0.81 to 0.91, as in Table 2.")
    after = ids(tmp_path, "From 0.81 to 0.92, as in Table 3.")
    assert (before[0] == after[0], before[1] == after[1]) == (True, False)


def bold_claims(paper):
    cells = [cell for block in paper.blocks for row in block.rows for cell in row]
    assert all(cell.bold == cell.marks[0].bold for cell in cells if cell.marks)
    return [paper.claims[mark.claim].text for cell in cells for mark in cell.marks if mark.bold]


@pytest.mark.parametrize(
    "cell",
    [
        r"\textbf{0.91} $\pm$ 0.012",
        r"$\mathbf{0.91}_{\pm 0.012}$",
        r"{\bf 0.91} (0.012)",
        r"\bfseries 0.91",
        r"\best{0.91}",
        r"\boldmath$0.91$",
    ],
)
def test_bold_in_latex(tmp_path, cell):
    table = rf"\begin{{tabular}}{{lcc}} M & A & B\\ X & {cell} & 0.55\\ \end{{tabular}}"
    assert bold_claims(latex(tmp_path, table, r"\newcommand{\best}[1]{\textbf{#1}}")) == ["0.91"]


@pytest.mark.parametrize(
    "cell", ["**0.91** ± 0.012", "__0.91__", "<b>0.91</b>", "**$0.91$**", r"$\mathbf{0.91}$"]
)
def test_bold_in_markdown(tmp_path, cell):
    paper = markdown(tmp_path, f"| M | A | B |\n|-|-|-|\n| **X** | {cell} | *0.55* |")
    assert bold_claims(paper) == ["0.91"]
