import pytest

from checker.errors import CheckError
from checker.paper import read_paper
from tests.support.papers import labels, values, write_pdf


def row(y, *texts):
    return [(72 + 110 * column, y, 10, text) for column, text in enumerate(texts) if text]


def test_pages_tables_exponents_and_authors(tmp_path):
    header = (72, 760, 9, "CANARY preprint 2.5")
    first = [
        header,
        (72, 700, 18, "A Study"),
        *row(670, "CANARY"),
        *row(640, "Abstract"),
        *row(620, "The test accuracy of the model is"),
        *row(608, "0.853 and the loss 3.2×10"),
        (187, 612, 7, "-4"),
    ]
    second = [
        header,
        *row(700, "4.2 Results"),
        *row(670, "Table 1: Scores."),
        *row(650, "Method", "Loss", "Top-1 accuracy"),
        *row(636, "Big net", "0.11 ± 0.012", "0.91"),
        *row(624, "Small net", "", "0.81"),
    ]
    write_pdf(tmp_path / "paper.pdf", [first, second])
    paper = read_paper(tmp_path)
    assert values(paper) == [0.853, 3.2e-4, 0.11, 0.012, 0.91, 0.81]
    assert [claim.position.page for claim in paper.claims] == [1, 1, 2, 2, 2, 2]
    assert paper.claims[0].sentence.startswith("The test accuracy of the model is 0.853")
    assert labels(paper)["0.81"] == "Small net | Top-1 accuracy"
    assert paper.claims[-1].table.caption == "Scores."
    assert not any("CANARY" in block.text for block in paper.blocks if not block.identifying)


def test_a_page_without_text_is_named(tmp_path):
    write_pdf(tmp_path / "paper.pdf", [[], row(700, "It is 0.853.")])
    paper = read_paper(tmp_path)
    assert values(paper) == [0.853]
    assert "no text on page 1" in paper.warnings[-1]


def test_two_columns_are_read_one_after_the_other(tmp_path):
    left = [(72, 700, 10, "The accuracy of Alpha"), (72, 688, 10, "is 0.853 on wine and")]
    right = [(320, 700, 10, "0.91 on iris. Beta has"), (320, 688, 10, "0.75 on both.")]
    write_pdf(tmp_path / "paper.pdf", [left + right])
    assert [claim.sentence for claim in read_paper(tmp_path).claims][1:] == [
        "The accuracy of Alpha is 0.853 on wine and 0.91 on iris.",
        "Beta has 0.75 on both.",
    ]


def test_a_scan_and_a_damaged_file_are_refused_by_name(tmp_path):
    write_pdf(tmp_path / "paper.pdf", [[]])
    with pytest.raises(CheckError, match=r"paper\.pdf holds no text"):
        read_paper(tmp_path)
    (tmp_path / "paper.pdf").write_text("%PDF-1.4 and no more")
    with pytest.raises(CheckError, match=r"paper\.pdf cannot be opened"):
        read_paper(tmp_path)
