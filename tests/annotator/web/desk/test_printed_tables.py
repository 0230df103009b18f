"""A PDF's table is shown as printed, blind, and only to whoever holds the item."""

import re

from annotator.study.blinding.screens import next_items
from tests.support.folders import write_folder
from tests.support.pages import signed_in, visitor
from tests.support.papers import write_pdf
from tests.support.world import run_command


def write_submission(folder, method):
    rows = [("Method", "Acc", "F1"), (method, "0.551", "0.452"), ("Other", "0.913", "0.814")]
    cells = [
        (72 + 90 * x, 600 - 14 * y, 10, text)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    ]
    write_folder(folder, {"results.json": {"other": {"acc": 0.913}}})
    write_pdf(folder / "paper.pdf", [[(72, 720, 10, "Results follow."), *cells]])
    return str(folder)


def test_the_picture_is_blind_and_for_the_holder_alone(make_app, sqlite_study, tmp_path):
    study, app = sqlite_study, make_app(sqlite_study)
    run_command(study, "add", *(write_submission(tmp_path / n, n) for n in ("zqalpha", "zqbeta")))
    run_command(study, "sample", "first")
    holder, other = signed_in(app, study, "holder"), signed_in(app, study, "other")
    pages = [holder.get(f"/label/items/{s.id}") for s in next_items(study, holder.person, 8)]
    urls = [re.search(r'<img src="([^"]+table\.png)"', page.text)[1] for page in pages]
    replies = [holder.get(url) for url in urls]

    assert [reply.mimetype for reply in replies] == ["image/png"] * 8
    # The papers differ only in the name that is withheld.
    assert len({reply.data for reply in replies}) == 1
    assert (other.get(urls[0]).status_code, visitor(app).get(urls[0]).status_code) == (404, 401)

    for name in "zqalpha", "zqbeta":
        write_submission(tmp_path / name, "changed")
    assert holder.get(urls[0]).status_code == 302
