"""Tables of a PDF: turned on the page, and drawn as printed."""

import io

import pytest
from PIL import Image

from checker.paper import read_paper, table_picture
from tests.support.papers import labels, write_pdf

ROWS = [("Method", "Acc", "F1"), ("Alice", "0.551", "0.452"), ("Ours", "0.913", "0.814")]
TURNS = {0: (1, 0, 0, 1), 90: (0, 1, -1, 0), 180: (-1, 0, 0, -1), 270: (0, -1, 1, 0)}


def pdf(folder, turn=0, rows=ROWS, extra=()):
    a, b, c, d = TURNS[turn]
    cells = [
        (300 + a * 70 * x - c * 14 * y, 400 + b * 70 * x - d * 14 * y, 10, text, TURNS[turn])
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    ]
    write_pdf(folder / "paper.pdf", [[(72, 720, 10, "Results follow."), *cells, *extra]])
    return read_paper(folder)


def picture(folder, redact=str, **options):
    (table,) = [block for block in pdf(folder, **options).blocks if block.rows]
    return Image.open(io.BytesIO(table_picture(folder / "paper.pdf", table, redact)))


@pytest.mark.parametrize("turn", TURNS)
def test_a_turned_table_is_read_and_drawn_upright(tmp_path, turn):
    assert labels(pdf(tmp_path, turn)) == {
        "0.551": "Alice | Acc",
        "0.452": "Alice | F1",
        "0.913": "Ours | Acc",
        "0.814": "Ours | F1",
    }
    drawn = picture(tmp_path, turn=turn)
    assert drawn.width > 2 * drawn.height
    assert drawn.convert("L").getextrema()[0] < 100


def test_what_is_withheld_leaves_no_trace_in_the_picture(tmp_path):
    def hide(text):
        return "[withheld]" if text in ("Alice", "Bobby") else text

    other = [ROWS[0], ("Bobby", *ROWS[1][1:]), ROWS[2]]
    assert picture(tmp_path).tobytes() != picture(tmp_path, rows=other).tobytes()
    assert picture(tmp_path, hide).tobytes() == picture(tmp_path, hide, rows=other).tobytes()


def test_a_watermark_is_left_out_of_the_picture(tmp_path):
    watermark = (290, 340, 40, "BY SOMEONE", (0.7, 0.7, -0.7, 0.7))
    assert picture(tmp_path, extra=[watermark]).tobytes() == picture(tmp_path).tobytes()
