"""The scorer on large, odd and arbitrary input."""

import tempfile
from pathlib import Path

from hypothesis import given, settings, strategies as st

from checker import check_submission
from checker.facts import collector
from checker.scoring import engine
from tests.checker.scoring.rival.papers import certified, check, submission, table

WORDS = st.sampled_from(
    "Mixup baseline ours accuracy loss mean std seed seeds run_1 epoch best from to and vs. with"  # noqa: SIM905
    " respectively gain no k test ( ) , ; = ± -- \\% F1 R² α ms"
    " 0.853 0.912 -0.41 12.5 1.0e-3 90\\%".split()
)
NUMBERS = st.sampled_from([0.853, 0.912, -0.41, 12.5, 0, 1, 0.001, 1e308, -1e308, 5e-324])
TREES = st.recursive(
    NUMBERS | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=25,
)
PHRASES = st.lists(WORDS, max_size=4).map(" ".join)
TABLES = st.lists(st.lists(PHRASES, min_size=3, max_size=3).map(" & ".join), min_size=2, max_size=4)


@settings(max_examples=40)
@given(st.lists(WORDS, max_size=30), TABLES, st.dictionaries(WORDS, TREES, max_size=4))
def test_any_paper_and_results_get_one_explained_score_for_each_claim(words, rows, results):
    with tempfile.TemporaryDirectory() as folder:
        found = check(Path(folder), " ".join(words) + "\n\n" + table(*rows), {"r.json": results})
    for outcome in found:
        assert outcome.text in outcome.score.explanation
        assert outcome.score.explanation.endswith(".")
        assert 0 <= outcome.score.claimed.score <= 1
        assert outcome.score.rival is None or outcome.verdict != "certified"


def test_scores_do_not_depend_on_where_a_log_is_cut(tmp_path, monkeypatch):
    log = "".join(f"step {n} loss {3 / (n + 4) ** 0.25:.4f}\n" for n in range(6000))
    text = "The initial loss is 2.1213, the final loss 0.3408, and the loss is 0.4051."
    folder = submission(tmp_path, text, {"train.log": log})
    whole = check_submission(folder, scorers=["rival"], workers=1).scores
    monkeypatch.setattr(engine, "TASK_BYTES", 10_000)
    assert check_submission(folder, scorers=["rival"], workers=1).scores == whole
    assert [score.claimed.score >= 0.5 for score in whole["rival"]] == [True, True, False]


def test_past_the_limit_sweeps_are_let_go_before_summaries(tmp_path, monkeypatch):
    monkeypatch.setattr(collector, "MOST_POINTS", 10)
    sweep = {f"a/trial_{n}/out.json": {"accuracy": 0.1 + n / 100} for n in range(40)}
    files = sweep | {"z.json": {"mixup": {"accuracy": 0.853}}}
    found = check(tmp_path, "Mixup has an accuracy of 0.853. Another accuracy is 0.490.", files)
    assert certified(found) == ["0.853"]

    [folder] = {path.parent for path in tmp_path.rglob("z.json")}
    assert "--exclude" in check_submission(folder, scorers=["rival"]).warnings[-1]
