from pathlib import Path

import pytest

from checker.errors import CheckError
from checker.paper import read_paper
from tests.support.folders import write_folder
from tests.support.papers import document, values, write_pdf

TEX, MD = document("It is 0.853."), "It is 0.853."


@pytest.mark.parametrize(
    "files",
    [
        {"latex/x.tex": TEX, "paper.md": MD * 99},
        {"main.tex": TEX, "other.tex": TEX + "%" * 999},
        {"results/Paper.MD": MD, "results/results.md": MD * 99, "README.md": MD * 99},
        {"my study é.md": MD, "README.md": MD * 99, "notes.md": MD * 99},
        {
            "report.md": MD,
            "related_work/main.tex": TEX,
            ".cache/main.tex": TEX,
            "venv/main.tex": TEX,
        },
        {
            "report.md": MD,
            "plot.tex": "\\documentclass{standalone}\\begin{document}",
            "a.tex": "%" + TEX[24:].strip(),
        },
        {"study.tex": TEX, "supplementary.tex": TEX + "%" * 999},
        {"report.md": MD, "paper.md": "", "paper.pdf": "x"},
        {"paper.md": MD, "old_runs/x/paper.md": MD * 9, "deep/er/paper.md": MD},
        {"reward_plan_paper.md": MD},
    ],
)
def test_the_likeliest_paper_is_taken(tmp_path, files):
    assert read_paper(write_folder(tmp_path, files)).file == next(iter(files))


def test_a_pdf_paper_comes_before_a_readme(tmp_path):
    write_pdf(write_folder(tmp_path, {"README.md": MD}) / "paper.pdf", [[(72, 700, 10, MD)]])
    assert read_paper(tmp_path).format == "pdf"


def test_the_choice_is_reported_and_can_be_overruled(tmp_path):
    write_folder(tmp_path, {"main.tex": TEX, "paper.md": MD})
    assert "Took main.tex as the paper, not paper.md" in read_paper(tmp_path).warnings[0]
    for named in (Path("paper.md"), tmp_path / "paper.md"):
        assert read_paper(tmp_path, named).file == "paper.md"


def test_a_separate_appendix_is_named_as_unchecked(tmp_path):
    paper = read_paper(write_folder(tmp_path, {"paper.md": MD, "appendix.md": MD}))
    assert any("appendix.md" in warning and "not checked" in warning for warning in paper.warnings)


def test_a_submission_below_a_folder_named_venv(tmp_path):
    assert values(read_paper(write_folder(tmp_path / "venv" / "sub", {"main.tex": TEX}))) == [0.853]


def test_no_paper_gets_a_remedy(tmp_path):
    write_folder(tmp_path, {"notes.md": MD, "results.json": {}, "figures/loss.pdf": "x"})
    with pytest.raises(CheckError, match=r"No paper was found.*notes\.md.*--paper"):
        read_paper(tmp_path)


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        ("gone.md", "does not exist"),
        ("a.docx", "not a .tex"),
        ("../b.md", "outside"),
        (".", "not an ordinary file"),
    ],
)
def test_a_named_paper_that_will_not_do(tmp_path, named, cause):
    write_folder(tmp_path, {"sub/a.docx": "x", "b.md": MD})
    with pytest.raises(CheckError, match=cause):
        read_paper(tmp_path / "sub", Path(named))


def test_an_empty_paper_is_named(tmp_path):
    paper = read_paper(write_folder(tmp_path, {"main.tex": document("% to do")}))
    assert "main.tex prints no text" in paper.warnings[0]


def test_other_encodings_are_named(tmp_path):
    paper = read_paper(write_folder(tmp_path, {"paper.md": "x\n0.85 ± 0.012".encode("cp1252")}))
    assert values(paper) == [0.85, 0.012]
    assert "paper.md, line 2: the file is not valid UTF-8" in paper.warnings[0]
    with pytest.raises(CheckError, match=r"main\.tex is not UTF-8"):
        read_paper(write_folder(tmp_path, {"main.tex": TEX.encode("utf-16")}))
