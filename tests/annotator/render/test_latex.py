import shutil
import string
import subprocess

import pypdfium2
import pytest

from annotator.render.latex import SETTABLE, latex_report
from labels.reports.rows import Report, Section, row
from tests.support.commands import output

OTHER_SCRIPTS = "Žąðþ«» ő ç å ǹ 中文 Жук 📈 € ½ ~"


def compiled(folder, **files):
    """The text of each page of main.tex."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex on the PATH")
    for name, text in files.items():
        (folder / f"{name}.tex").write_text(text, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", "main"]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert ran.returncode == 0, ran.stdout[-2000:]
    pages = pypdfium2.PdfDocument((folder / "main.pdf").read_bytes())
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pages]


def test_the_published_studys_report_leads_with_one_page(shared, tmp_path):
    output("import", shared / "study", "--study", tmp_path / "study")
    text = output("report", "--study", tmp_path / "study", "--format", "latex")

    first, second, *_ = compiled(tmp_path, main=text)

    parts = ["Not yet", "Reference labels.", "Agreement.", "The operating point.", "Figure 1"]
    assert sorted(parts, key=first.index) == parts
    assert second.startswith("Appendix")
    assert text.count(r"\begin{longtable}") == text.count(r"\caption[")
    assert not any(code in text for code in ("ac1", "fisher p", "korn-graubard", "kappa band"))


def test_any_name_compiles_inside_another_document(tmp_path):
    names = [*string.punctuation, SETTABLE, OTHER_SCRIPTS, r"[1] \input{secret} \end{document}"]
    section = Section("t", "A [title]", [row("count", 1, rater=name) for name in names])
    paper = (
        r"\documentclass{article}\usepackage{array,booktabs,longtable}"
        r"\begin{document}\input{report} The paper goes on.\end{document}"
    )

    pages = compiled(tmp_path, main=paper, report=latex_report(Report("R", [section], names)))

    assert "[U+4E2D]" in pages[0] and "The paper goes on." in pages[-1]
