import pytest

from checker.caveats.bold_cells import find_wrong_bold
from checker.paper import read_paper
from tests.support.folders import write_folder

BEST = "Best in bold."


def quotes(folder, caption, head, cells):
    rows = "".join(f"| {name} | {cell} |\n" for name, cell in cells.items())
    paper = f"# Results\n\nTable 1: {caption}\n\n| Method | {head} |\n|-|-|\n{rows}"
    return [c.quote for c in find_wrong_bold(read_paper(write_folder(folder, {"paper.md": paper})))]


@pytest.mark.parametrize(
    ("caption", "head", "bold", "better"),
    [
        (BEST, "Accuracy", "0.61", "Beta has 0.93"),
        (BEST, "Test loss", "0.99", "Alpha has 0.72"),
        (BEST, "Drift ↓", "0.99", "Alpha has 0.72"),
        (BEST, "Drift", "0.85", "Beta has 0.93"),
        (BEST, "Drift", "0.61", None),
        (BEST, "Accuracy", "0.93", None),
        ("Our method is in bold.", "Accuracy", "0.61", None),
        ("The best among small models is in bold.", "Accuracy", "0.61", None),
    ],
)
def test_a_bold_cell_that_is_beaten(tmp_path, caption, head, bold, better):
    cells = {"Alpha": "0.72", "Beta": "0.93", "Ours": f"**{bold}**", "Oracle": "0.995"}
    expected = [f"{head}: {bold} (Ours) is bold, but {better}"] if better else []
    assert quotes(tmp_path, caption, head, cells) == expected
