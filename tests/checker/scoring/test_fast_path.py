"""The arrays, blocks, tasks and processes give what the plain implementation gives."""

import json
from random import Random

import pytest

from checker import check_submission
from checker.evidence import streams
from checker.scoring import engine, value_matches
from tests.checker.scoring import plain
from tests.support.results import check

WORDS = ["acc", "loss", "testError", "macro_f1", "alpha", "beta", "wine", "recall", "time", "res50"]


def random_files(rng):
    def word():
        return rng.choice(WORDS)

    def number():
        value = rng.choice([1, 1, 1, -1, 100]) * rng.uniform(0.08, 0.3)
        return format(value, rng.choice([".2f", ".3f", ".4f", ".2e", ""]))

    def tree(depth):
        kind = rng.randrange(4) if depth else 0
        if kind == 0:
            return rng.choice([float(number())] * 4 + [number(), word(), None, float("nan"), 12])
        if kind == 1:
            size = rng.choice([2, 20, 21])
            return [tree(depth - 1 if size == 2 else 0) for _ in range(size)]
        return {word(): tree(depth - 1) for _ in range(3)}

    def log_line():
        size = rng.choice([1, 2, 3, 10, 11])
        marks = rng.choice([["=", ": "], [" ~ "]])
        return word() + "".join(f" {word()}{rng.choice(marks)}{number()}" for _ in range(size))

    def rows():
        return range(rng.choice([2, 20, 201]))

    quote = rng.choice(['"', ""])
    table = [f"{quote}{word()}{quote},{number()},{number()}" for _ in rows()]
    return {
        f"{word()}/a.json": {word(): tree(3) for _ in range(3)},
        f"{word()}/b.jsonl": "\n".join(json.dumps({word(): tree(1)}) for _ in rows()),
        "even.jsonl": "\n".join(
            json.dumps({"name": word(), word(): {"acc": float(number()), "loss": number()}})
            for _ in rows()
        ),
        f"{word()}.csv": "\n".join(["name,acc,test loss", *table]),
        f"{word()}.log": "\n".join(log_line() for _ in range(rng.randint(1, 20))),
    }


def random_paper(rng):
    def claim():
        value = rng.uniform(0.1, 0.3)
        return rng.choice(
            [f"{value:.2f}", f"{value:.3f}", f"$-{value:.3f}$", rf"{100 * value:.1f}\%"]
        )

    words = [word.replace("_", " ") for word in WORDS]
    return "\n\n".join(f"Here {' '.join(rng.sample(words, 3))} is {claim()}." for _ in range(6))


def cut_small(monkeypatch, size):
    monkeypatch.setattr(streams, "BLOCK_BYTES", size)
    monkeypatch.setattr(engine, "TASK_BYTES", 3 * size)
    monkeypatch.setattr(value_matches, "_MOST_PAIRS", 64)


@pytest.mark.parametrize("seed", range(16))
def test_scores_equal_those_of_the_plain_implementation(tmp_path, monkeypatch, seed):
    rng = Random(seed)
    if seed % 2:
        cut_small(monkeypatch, 700)
    checked = check(tmp_path, random_files(rng), random_paper(rng), workers=1)
    entries = plain.folder_entries(tmp_path)
    assert checked.warnings == ()
    assert len(checked.paper.claims) == 6
    for claim, score in zip(checked.paper.claims, checked.scores["published"], strict=True):
        for shift, trial in ((7, score.decoy), (0, score.claimed)):
            *expected, source = plain.trial(claim, shift, entries)
            assert [round(trial.score, 12), trial.p, trial.matched, trial.occurs] == expected
        assert (score.entry and score.entry.file) == source


def test_worker_processes_change_nothing(tmp_path, monkeypatch):
    rng, seen = Random(1), []
    whole = check(tmp_path, random_files(rng), random_paper(rng), workers=1)
    monkeypatch.setattr(engine, "TASK_BYTES", 500)
    shared = check_submission(
        tmp_path, scorers=["published"], workers=2, progress=lambda *done: seen.append(done)
    )
    assert shared == whole
    assert len(seen) > 4
    assert seen[-1][0] == seen[-1][1]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_cuts_keep_quoted_cells_printed_headers_and_line_numbers(tmp_path, monkeypatch, end):
    rows = [(f"m{n}", 0.5 + n / 1000) for n in range(60)]
    files = {
        "a.csv": end.join(["name,loss", *(f'"{name},{end}0.25",{-value}' for name, value in rows)]),
        "a.log": end.join(["name | accuracy", *(f"{name} | {value}" for name, value in rows)]),
    }
    body = "The accuracy of m58 is 0.558.\n\nThe loss of m57 is $-0.557$.\n\nIt is 0.25."
    whole = check(tmp_path, files, body, workers=1)
    cut_small(monkeypatch, 64)
    assert check(tmp_path, files, body, workers=1) == whole
    entries = [score.entry for score in whole.scores["published"]]
    assert [e and (e.context.keys, e.locator.line) for e in entries] == [
        *((("accuracy",), 60), (("loss",), 116), None)
    ]
