import gzip
import io
import json
import shutil

import numpy as np
import pytest

from annotator.study.blinding.folders import FolderUnavailable, SubmissionFolder, UnknownFile
from annotator.study.blinding.redaction import Redactor
from annotator.study.blinding.snapshots import blind_paper
from annotator.study.submissions.stored_papers import is_topic_word

PAPER = r"""\documentclass{article}\title{Adam and friends}
\author{Quillon Varga \\ Department of Accuracy \\ qv@example.org}
\begin{document}\maketitle
\section{Results} The accuracy is 0.853, as Quillon Varga expected.
\section*{Acknowledgements} We thank the Zorbel fund for 12.5 million.
\end{document}"""


def hit_line(view):
    return next(line["text"].strip() for line in view["lines"] if line["hit"])


def test_nothing_an_annotator_gets_tells_whose_submission_it_is(submission):
    files = {
        "paper.tex": PAPER,
        "marmot_seven/claude_code/r.json": {"Marmot-Seven": {"by": "wombatron", "acc": 0.853}},
        "train.log": "saving to /home/hyrax/pipeline/run_2/out.json for Quillon\naccuracy 0.853\n",
        "notes.md": "# Notes\n\nWombatron made marmot-seven for the Zorbel fund; qv@example.org.",
        "review.txt": "Reviewer: the accuracy of 0.853 is NARWHAL. Decision: reject.",
        ".env": "TOKEN=NARWHAL 0.853",
        ".cache/r.json": {"NARWHAL": 0.853},
    }
    held = submission(files, name="marmot-seven", secrets=["wombatron"])
    folder = held.folder
    seen = [*held.snapshots("0.853"), *held.snapshots("12.5"), folder.list_files()]
    seen += [
        blind_paper(held.paper, held.secrets, 0),
        folder.search("0.853"),
        folder.search("fund"),
    ]
    seen += [folder.view_file(file["id"]) for file in folder.list_files()]
    text = json.dumps(seen, ensure_ascii=False).lower()
    assert "…/run_2/out.json" in text and "adam and friends" in text
    markers = (
        "marmot",
        "claude",
        "wombat",
        "hyrax",
        "quillon",
        "varga",
        "zorbel",
        "qv@",
        "narwhal",
    )
    for marker in markers:
        assert marker not in text
        found = folder.search(marker)
        assert (found["total"], found["notes"]) == (0, [])
    for word in ("verdict", "certified", "rival", "published", "score"):
        assert word not in text


def test_a_model_that_the_paper_studies_is_not_withheld(submission):
    files = {"paper.md": "# T\n\nGemini reaches 0.853.", "r.json": {"gemini": 0.853, "codex": 0.1}}
    entry = submission(files).snapshots("0.853")[0]["entries"][0]
    assert (entry["keys"], entry["neighbours"][0]["name"]) == (["gemini"], "[withheld]")


@pytest.mark.parametrize(
    ("secret", "text", "shown"),
    [
        ("ada", "Ada uses adam", "[withheld] uses adam"),
        ("test", "test accuracy", "test accuracy"),
        ("run_01", "run_01/log", "run_01/log"),
        ("a+b (c)", "see A+B (C)", "see [withheld]"),
        ("", "pass@10 and mAP@0.5, 3/4", "pass@10 and mAP@0.5, 3/4"),
        ("", r"C:\Users\kim\seed3\out.csv", "…/seed3/out.csv"),
        ("", "in /Users/kim.lee", "in …"),
    ],
)
def test_redaction_spares_the_evidence(secret, text, shown):
    assert Redactor([secret])(text) == shown


def test_the_viewer_opens_at_an_entrys_line_even_in_a_packed_log(submission):
    lines = [f"step {n} loss 2.0" for n in range(450)]
    lines[300] = "\x1b[32mfinal accuracy 0.853\x1b[0m"
    held = submission({"train.log.gz": gzip.compress("\r\n".join(lines).encode())})
    (entry,) = held.folder.search("0.853")["entries"]
    view = held.folder.view_file(entry["file_id"], line=entry["line"])
    assert (view["page"], view["pages"], view["line"]) == (2, 3, 301)
    assert hit_line(view) == "final accuracy 0.853"
    assert len(held.view("train.log.gz", page=99)["lines"]) == 50


def test_json_on_one_line_is_laid_out_and_arrays_are_listed(submission):
    array = io.BytesIO()
    np.save(array, np.array([0.25, 0.777]))
    held = submission({"r.json": {"a": [1, {"name": "x", "b": 0.853}]}, "s.npy": array.getvalue()})
    for query, shown in (("0.853", '"b": 0.853'), ("0.777", "0.777")):
        (entry,) = held.folder.search(query)["entries"]
        assert hit_line(held.folder.view_file(entry["file_id"], line=entry["line"])).endswith(shown)


def test_notes_are_marked_as_context(submission):
    held = submission({"r.json": {"a": 1}, "train.py": "rate = 0.1\n", "notes.md": "Run 1 is new."})
    roles = {file["path"]: file["role"] for file in held.folder.list_files()}
    assert roles == {"notes.md": "context", "r.json": "evidence", "train.py": "context"}


@pytest.mark.parametrize("file_id", ["r.json", "../outside.json", "paper.md", "", "0"])
def test_a_file_cannot_be_asked_for_by_path(submission, file_id):
    with pytest.raises(UnknownFile):
        submission({"r.json": {"a": 1}}).folder.view_file(file_id)


def test_a_file_replaced_by_a_link_to_the_outside_is_not_shown(submission, tmp_path):
    held = submission({"r.json": {"a": 1}})
    held.folder.list_files()
    (held.checked.folder / "r.json").rename(tmp_path / "outside.json")
    (held.checked.folder / "r.json").symlink_to(tmp_path / "outside.json")
    with pytest.raises(FolderUnavailable):
        held.view("r.json")


def test_a_changed_folder_is_named_to_the_lead_alone(submission):
    held = submission({"r.json": {"accuracy": 0.853}}, name="marmot")
    assert held.folder.problem() is None
    (held.checked.folder / "r.json").write_text('{"accuracy": 0.8534}')
    assert "marmot" in held.folder.problem() and "r.json" in held.folder.problem()
    for attempt in (lambda: held.snapshots("0.853"), lambda: held.hits("0.853")):
        with pytest.raises(FolderUnavailable) as refusal:
            attempt()
        assert "marmot" not in str(refusal.value)


def test_a_moved_folder_can_be_pointed_to_again(submission, tmp_path):
    held = submission({"r.json": {"accuracy": 0.853}})
    before = held.folder.search("0.853")
    moved = held.checked.folder.rename(tmp_path / "elsewhere")
    assert "has moved" in held.folder.problem()
    shutil.rmtree(held.indexes)
    folder = SubmissionFolder(moved, held.files, held.indexes, held.secrets)
    assert folder.problem() is None
    assert folder.search("0.853") == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"\xff" * path.stat().st_size),
    ],
)
def test_a_damaged_index_is_built_again(submission, spoil):
    held = submission({"r.json": {"accuracy": 0.853}})
    held.folder.list_files()
    for path in list(held.indexes.glob("*/*")):
        spoil(path)
        assert held.hits("accuracy 0.853") == [("r.json", "0.853")], path.name


def test_a_very_long_line_is_cut_openly_and_its_entries_are_still_found(submission):
    held = submission({"train.log": "loss 2.5 " * 5000 + "accuracy 0.853\n"})
    assert "cut here from 45,014 characters" in held.view("train.log")["lines"][0]["text"]
    assert held.hits("0.853") == [("train.log", "0.853")]


def test_a_name_that_is_the_papers_topic_is_told_from_one_that_identifies_it(submission):
    paper = submission(
        {"paper.md": "# T\n\nWe ask codex for 0.853 clusters. See x.org/marmot"}
    ).paper
    assert [name for name in ("clusters", "codex", "marmot") if is_topic_word(name, paper)] == [
        "clusters"
    ]
