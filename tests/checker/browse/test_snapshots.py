import json
from dataclasses import replace

import pytest

from annotator.render.html_files import _environment
from annotator.study.blinding.snapshots import snapshot_text, take_snapshots, text_snapshot
from annotator.study.labelling.citations import citation, cited_value, line_citation
from annotator.study.submissions.stored_papers import load_entry, load_paper, store_entry
from checker.evidence import read_batches
from tests.support.evidence_views import added, pairs

TABLE = "# T\n\n| Method | Digits | Wine |\n|---|---|---|\n| Logistic | 0.874 | 0.951 |\n| Forest | 0.912 | 0.912 |\n"  # noqa: E501


def screen(snapshot):
    source = (
        '{% import "paper/macros.html" as p %}{% import "desk/sources.html" as sources %}'
        "{{ p.claim(s) }}{{ sources.grid(s.grid) }}{{ sources.entries(s, link, false) }}"
    )
    environment = _environment().overlay()
    environment.filters |= {f.__name__: f for f in (citation, cited_value, line_citation)}
    return environment.from_string(source).render(s=snapshot, link=lambda *_: "")


def matching(snapshot):
    return [entry for entry in snapshot["entries"] if not entry["other_value"]]


def others(snapshot):
    return [entry for entry in snapshot["entries"] if entry["other_value"]]


def test_the_corpus_misattribution_is_plain_to_see(corpus, tmp_path):
    snapshots = added(corpus / "sakana-adaptive-dual-scale-denoising", tmp_path).snapshots("0.862")
    assert {snapshot["kind"] for snapshot in snapshots} == {"table", "prose"}
    for snapshot in snapshots:
        (entry,) = matching(snapshot)
        assert entry["file"] == "run_4/final_info.json"
        assert [pair["name"] for pair in entry["siblings"] if pair["own"]] == ["run_4"]
        assert pairs(entry["siblings"])["run_5"] == "1.01903"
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
    (entry,) = matching(snapshot)
    assert pairs(entry["neighbours"]) == {"seconds": "3.5"}
    assert pairs(entry["siblings"]) == {"logistic": "0.874", "forest": "0.91237"}


def test_rows_of_a_csv_are_siblings(submission):
    rows = "method,data,accuracy\na,wine,0.853\nb,wine,0.7\na,iris,0.6\nb,iris,0.5\n"
    (entry,) = matching(submission({"scores.csv": rows}).snapshots("0.853")[0])
    assert (entry["place"], entry["fields"]) == ("line 2", [["method", "a"], ["data", "wine"]])
    assert pairs(entry["siblings"]) == {"a": "0.853", "b": "0.7"}
    assert pairs(entry["more_siblings"]) == {"wine": "0.853", "iris": "0.6"}


def test_a_log_shows_its_lines_and_the_same_step_of_other_runs(submission):
    log = "".join(f"epoch {n} accuracy {{}}\n" for n in (1, 2, 3))
    files = {"a/train.log": log.format(0.5, 0.853, 0.9), "b/train.log": log.format(0.4, 0.6, 0.7)}
    (entry,) = matching(submission(files).snapshots("0.853")[0])
    assert [(line["number"], line["hit"]) for line in entry["lines"]] == [
        (1, False),
        (2, True),
        (3, False),
    ]
    assert pairs(entry["siblings"]) == {"a": "0.853", "b": "0.6"}


def test_one_seed_is_shown_among_the_others(submission):
    files = {"r.json": {"accuracy": {"mean": 0.844, "seeds": [0.835, 0.853]}}}
    (entry,) = matching(submission(files).snapshots("0.853")[0])
    assert pairs(entry["neighbours"]) == {"#1": "0.835", "#2": "0.853", "mean": "0.844"}
    assert pairs(entry["computed"]) == {
        "mean of 2": "0.844",
        "sd": "0.0127279",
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
    assert [pairs(entry["neighbours"])["step"] for entry in matching(one)] == ["3", "5"]
    assert (one["matches"], one["bulk_matches"]) == (36, 30)


def test_bulk_entries_come_last(submission):
    files = {"a.json": {"accuracy": [0.853] * 30 + [0.1]}, "z.json": {"other": 0.853}}
    entries = matching(submission(files).snapshots("0.853")[0])
    assert [entry["bulk"] for entry in entries] == [False, True]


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
    assert [entry["value"] for entry in matching(score)] == ["0.793"]
    assert "taking shares and percentages as alike" in screen(score)
    assert (time["matches"], time["rescaled"]) == (1, False)


@pytest.mark.parametrize("chance_match", [{}, {"other.json": {"dropout": 0.853}}])
def test_a_mean_is_one_entry_with_its_inputs_whether_or_not_a_scorer_cites_it(
    submission, chance_match
):
    rows = [("alpha", 1, 0.82), ("alpha", 2, 0.873), ("alpha", 3, 0.866), ("beta", 1, 0.6)]
    results = [{"method": method, "seed": seed, "recall": value} for method, seed, value in rows]
    paper = "# T\n\nAlpha has a mean recall of 0.853."
    held = submission({"paper.md": paper, "r.json": results, **chance_match})
    assert held.checked.scores["rival"][0].entry.computed
    (cited,) = held.snapshots("0.853")
    assert take_snapshots(held.paper, held.folder, {0: []})[0] == cited
    *matches, entry = matching(cited)
    assert len(matches) == len(chance_match)
    assert pairs(entry["inputs"]) == {"seed 1": "0.82", "seed 2": "0.873", "seed 3": "0.866"}
    assert "mean over 3 seeds" in snapshot_text(cited) and "mean over 3 seeds" in screen(cited)
    assert cited_value(citation(entry)) == "0.853"


@pytest.mark.parametrize("printed", ["0.951", "0.733", "0.874", "0.940"])
def test_what_the_words_describe_is_shown_whatever_the_value_and_the_verdict(submission, printed):
    """The value is right, another row's, another column's, or in no file."""
    results = {
        "logistic": {"digits": 0.874, "wine": 0.951},
        "forest": {"digits": 0.912, "wine": 0.733},
    }
    results["unused"] = {"digits": 0.5, "wine": 0.6}
    paper = TABLE.replace("0.951", printed).replace("0.912 | 0.912", "0.912 | 0.733")
    held = submission({"paper.md": paper, "r.json": results})
    snapshot = take_snapshots(held.paper, held.folder, {1: []})[1]
    assert (["logistic", "wine"], "0.951") in [(e["keys"], e["value"]) for e in snapshot["entries"]]
    assert others(snapshot)
    assert [(row["name"], *row["cells"]) for row in snapshot["grid"]["rows"]] == [
        ("logistic", "0.874", "0.951"),
        ("forest", "0.912", "0.733"),
    ]
    assert "forest | 0.912 | 0.733" in snapshot_text(snapshot).split("In the result files")[1]


def test_means_and_grids_withhold_what_entries_withhold(submission):
    files = {
        f"zqname/zqname_{method}/seed_{seed}.json": {
            "zqname": {"digits": low + seed / 100, "wine": 0.5}
        }
        for method, low in (("logistic", 0.864), ("forest", 0.7))
        for seed in range(3)
    }
    files |= {f"r/zqname_{name}.json": {"loss": 0.3 + n / 10} for n, name in enumerate("ab")}
    paper = f"{TABLE}\nThe mean loss is 0.350."
    held = submission({"paper.md": paper, **files}, name="zqname")
    (cell,), (mean,) = held.snapshots("0.874"), held.snapshots("0.350")
    assert cell["grid"]["how"] and matching(mean)[0]["inputs"]
    assert "zqname" not in json.dumps([cell, mean])


def test_a_list_that_is_not_of_seeds_gets_no_mean_that_the_words_do_not_ask_for(submission):
    files = {"r.json": {"accuracy": 0.7, "thresholds": [0.1, 0.853, 0.9]}}
    snapshot = submission(files).snapshots("0.853")[0]
    assert [(e["value"], e["computed"]) for e in snapshot["entries"]] == [
        ("0.853", []),
        ("0.7", []),
    ]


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
