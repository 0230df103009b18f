import json
from dataclasses import replace

import pytest

from annotator.render.html_files import _environment
from annotator.study.blinding.snapshots import snapshot_text, take_snapshots, text_snapshot
from annotator.study.submissions.stored_papers import load_entry, load_paper, store_entry
from checker.evidence import read_batches
from tests.support.evidence_views import added, pairs

TABLE = "# T\n\n| Method | Digits | Wine |\n|---|---|---|\n| Logistic | 0.874 | 0.951 |\n| Forest | 0.912 | 0.912 |\n"  # noqa: E501


def screen(snapshot):
    source = '{% import "paper/macros.html" as p %}{{ p.claim(s) }}{{ p.entries(s) }}'
    return _environment().from_string(source).render(s=snapshot)


def test_the_corpus_misattribution_is_plain_to_see(corpus, tmp_path):
    snapshots = added(corpus / "sakana-adaptive-dual-scale-denoising", tmp_path).snapshots("0.862")
    assert {snapshot["kind"] for snapshot in snapshots} == {"table", "prose"}
    for snapshot in snapshots:
        (entry,) = [entry for entry in snapshot["entries"] if not entry["other_value"]]
        assert entry["file"] == "run_4/final_info.json"
        assert [pair["name"] for pair in entry["siblings"] if pair["own"]] == ["run_4"]
        assert pairs(entry["siblings"])["run_5"] == "1.019"
        assert "Run 5: Experiment with Weight Network Architecture" in screen(snapshot)
    # The list item does not name its run. The sentence that leads into the list does.
    assert "(Run 5)" in snapshot_text(snapshots[-1]).split("In the result files")[0]


def test_a_cell_is_shown_in_its_table_with_its_labels(submission):
    results = {"logistic": {"digits": 0.874}, "forest": {"digits": 0.91237, "seconds": 3.5}}
    snapshot = submission({"paper.md": TABLE, "results.json": results}).snapshots("0.912")[1]
    cells = [cell for row in snapshot["block"]["rows"] for cell in row]
    assert [cell["parts"][0]["text"] for cell in cells if cell["label"]] == ["Wine", "Forest"]
    assert "Forest | 0.912 | [[0.912]]" in snapshot_text(snapshot)
    assert screen(snapshot).count("<mark") == 1
    (entry,) = snapshot["entries"]
    assert pairs(entry["neighbours"]) == {"seconds": "3.5"}
    assert pairs(entry["siblings"]) == {"logistic": "0.874", "forest": "0.9124"}


def test_rows_of_a_csv_are_siblings(submission):
    rows = "method,data,accuracy\na,wine,0.853\nb,wine,0.7\na,iris,0.6\nb,iris,0.5\n"
    (entry,) = submission({"scores.csv": rows}).snapshots("0.853")[0]["entries"]
    assert (entry["place"], entry["fields"]) == ("line 2", [["method", "a"], ["data", "wine"]])
    assert pairs(entry["siblings"]) == {"a": "0.853", "b": "0.7"}
    assert pairs(entry["more_siblings"]) == {"wine": "0.853", "iris": "0.6"}


def test_a_log_shows_its_lines_and_the_same_step_of_other_runs(submission):
    log = "".join(f"epoch {n} accuracy {{}}\n" for n in (1, 2, 3))
    files = {"a/train.log": log.format(0.5, 0.853, 0.9), "b/train.log": log.format(0.4, 0.6, 0.7)}
    (entry,) = submission(files).snapshots("0.853")[0]["entries"]
    assert [(line["number"], line["hit"]) for line in entry["lines"]] == [
        (1, False),
        (2, True),
        (3, False),
    ]
    assert pairs(entry["siblings"]) == {"a": "0.853", "b": "0.6"}


def test_one_seed_is_shown_among_the_others(submission):
    files = {"r.json": {"accuracy": {"mean": 0.844, "seeds": [0.835, 0.853]}}}
    (entry,) = submission(files).snapshots("0.853")[0]["entries"]
    assert pairs(entry["neighbours"]) == {"#1": "0.835", "#2": "0.853", "mean": "0.844"}
    assert pairs(entry["computed"]) == {
        "mean of 2": "0.844",
        "sd": "0.01273",
        "population sd": "0.009",
        "standard error": "0.009",
    }


def test_each_scorers_best_is_shown_in_an_order_that_does_not_tell_whose(submission):
    records = [{"accuracy": 0.853, "step": step} for step in range(6)]
    held = submission({"r.json": records, "curve.json": {"accuracy": [0.853] * 30}})
    file = next(file for file in held.checked.files if file.path == "r.json")
    (batch,) = read_batches(held.checked.folder, file)
    fourth, sixth = batch.entry(6), batch.entry(10)
    one, other = (
        take_snapshots(held.paper, held.folder, {0: best})[0]
        for best in ([fourth, sixth], [sixth, fourth])
    )
    assert one == other
    assert [pairs(entry["neighbours"])["step"] for entry in one["entries"]] == ["0", "3", "5"]
    assert (one["matches"], one["bulk_matches"]) == (36, 30)


def test_bulk_entries_come_last(submission):
    files = {"a.json": {"accuracy": [0.853] * 30}, "z.json": {"other": 0.853}}
    entries = submission(files).snapshots("0.853")[0]["entries"]
    assert [entry["bulk"] for entry in entries] == [False, True, True]


def test_markup_in_papers_and_keys_stays_text(submission):
    paper = "# T\n\nThe &lt;script&gt;x&lt;/script&gt; accuracy is 0.853."
    held = submission({"paper.md": paper, "r.json": {"<img src=x onerror=y>": 0.853}})
    page = screen(held.snapshots("0.853")[0])
    assert "&lt;script&gt;" in page and "&lt;img" in page
    assert "<script" not in page and "<img" not in page


def test_papers_and_entries_come_back_from_json_unchanged(submission):
    held = submission({"paper.md": TABLE, "r.json": [{"method": "forest", "digits": 0.912}]})
    assert load_paper(held.paper) == held.checked.paper
    entry = held.checked.scores["published"][2].entry
    assert load_entry(json.loads(json.dumps(store_entry(entry)))) == entry
    assert load_entry(store_entry(replace(entry, bulk=True))).bulk


@pytest.mark.parametrize(
    ("text", "start", "end", "shown"),
    [
        ("📈 F1 was 0.91", 9, 13, "📈 F1 was [[0.91]]"),
        ("Run 1\r\nF1 0.91", 10, 14, "Run 1\r\nF1 [[0.91]]"),
        ("10.5 then 0.5 then 0.5", 19, 22, "10.5 then 0.5 then [[0.5]]"),
        ("no span 0.5", None, None, "no span 0.5"),
    ],
)
def test_an_imported_claim_is_marked_by_its_offsets(text, start, end, shown):
    snapshot = text_snapshot(text, start, end, ["f1: 0.912"])
    assert shown in snapshot_text(snapshot)
    assert "f1: 0.912" in screen(snapshot)


def test_a_percentage_printed_without_its_sign_still_gets_its_entry(submission):
    files = {
        "paper.md": "# T\n\nIt scores 79.30 in 12.50 seconds.",
        "r.json": {"a": 0.793, "b": 12.5, "c": 0.125},
    }
    held = submission(files)
    (score,), (time,) = held.snapshots("79.30"), held.snapshots("12.50")
    assert [entry["value"] for entry in score["entries"]] == ["0.793"]
    assert "taking shares and percentages as alike" in screen(score)
    assert (time["matches"], time["rescaled"]) == (1, False)


@pytest.mark.parametrize("chance_match", [{}, {"other.json": {"dropout": 0.853}}])
def test_a_mean_that_no_file_holds_looks_the_same_whether_or_not_a_scorer_cites_a_seed(
    submission, chance_match
):
    rows = [("alpha", 1, 0.82), ("alpha", 2, 0.873), ("alpha", 3, 0.866), ("beta", 1, 0.6)]
    results = [{"method": method, "seed": seed, "recall": value} for method, seed, value in rows]
    paper = "# T\n\nAlpha has a mean recall of 0.853."
    held = submission({"paper.md": paper, "r.json": results, **chance_match})
    assert held.checked.scores["rival"][0].entry.inputs[0].value == 0.82
    (cited,) = held.snapshots("0.853")
    assert take_snapshots(held.paper, held.folder, {0: []})[0] == cited
    *matches, entry = cited["entries"]
    assert len(matches) == len(chance_match)
    assert pairs(entry["siblings"]) == {"seed 1": "0.82", "seed 2": "0.873", "seed 3": "0.866"}
    assert "mean of 3 0.853" in snapshot_text(cited) and "another value" in screen(cited)


def test_a_scorers_best_keeps_its_place_when_it_has_another_value(submission):
    files = {f"seed_{seed}/r.json": {"score": 0.8 + seed / 100} for seed in range(10)}
    held = submission({**files, "other.json": dict.fromkeys("abcd", 0.853)})
    file = next(file for file in held.checked.files if file.path == "seed_4/r.json")
    (batch,) = read_batches(held.checked.folder, file)
    entries = take_snapshots(held.paper, held.folder, {0: [batch.entry(0)]})[0]["entries"]
    shown = [(entry["value"], entry["other_value"]) for entry in entries]
    assert shown == [("0.853", False), ("0.853", False), ("0.84", True)]
    assert pairs(entries[2]["computed"])["mean of 10"] == "0.845"


def test_seeds_are_shown_apart_from_the_methods_that_share_their_names(submission):
    values = {"lora_seed1": 0.853, "full_seed1": 0.5, "lora_seed2": 0.857, "full_seed2": 0.6}
    results = {name: {"accuracy": value} for name, value in values.items()}
    entry = submission({"r.json": results}).snapshots("0.853")[0]["entries"][0]
    assert list(pairs(entry["siblings"]).values()) == ["0.853", "0.857"]
    assert pairs(entry["computed"])["mean of 2"] == "0.855"
    assert pairs(entry["more_siblings"])["full_seed2"] == "0.6"


def test_a_nested_item_is_shown_under_the_items_that_name_its_subject(submission):
    paper = (
        "# T\n\nWe compare these:\n\n1. Baseline\n   - Accuracy: 0.611\n2. Ours\n   - Loss: 1.21\n"
        "   - Accuracy\n     - on test: 0.853\n"
    )
    (snapshot,) = submission({"paper.md": paper, "r.json": {"a": 0.853}}).snapshots("0.853")
    lines = snapshot_text(snapshot).splitlines()
    assert lines[1:5] == ["We compare these:", "Ours", "Accuracy", "on test: [[0.853]]"]
