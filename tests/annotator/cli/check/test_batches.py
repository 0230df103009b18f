import json
import os
import re
from dataclasses import dataclass

import pytest

from checker.batch import runner
from checker.batch.jobs import Job, run_job
from checker.batch.local import CRASHED, run_locally
from checker.scoring.registry import find_scorer

POINT = find_scorer("published").point()
AS_JSON = ("--scorer", "published", "--format", "json")


def test_a_broken_submission_does_not_stop_the_batch(check, make, tmp_path):
    (tmp_path / "broken").mkdir()
    result = check(make("a"), tmp_path / "broken", make("b"), *AS_JSON, status=2)
    assert [row["submission"] for row in json.loads(result.stdout)] == ["a"] * 5 + ["b"] * 5
    assert "broken was not checked: No paper" in result.stderr


def test_summaries_for_each_submission_and_group(check, make, tmp_path):
    folders = make("a"), make("b", **{"results.json": {"x": 1}}), make("007"), make("d")
    meta = tmp_path / "meta.csv"
    meta.write_text(
        "Our runs\n\nSubmission;Agent\na;one\nruns/x;one\nb;one\n007;two\n", "utf-8-sig"
    )
    result = check(*folders, "--meta", meta, "--show", "summary", *AS_JSON)
    columns = ("group", "name", "submissions", "claims", "certified_share", "untraced_share")
    assert [tuple(row[name] for name in columns) for row in json.loads(result.stdout)][3:] == [
        ("submission", "d", 1, 5, 0.6, 0.2),
        ("agent", "(none)", 1, 5, 0.6, 0.2),
        ("agent", "one", 2, 10, 0.3, 0.6),
        ("agent", "two", 1, 5, 0.6, 0.2),
        ("all", "all", 4, 20, 0.45, 0.4),
    ]
    assert "grouped as (none): d" in result.stderr


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("paper,agent\nstudy,x\n", "submission"),
        ("submission\nstudy\n", "no column to group by"),
        ("submission,agent\nstudy,x\nstudy,y\n", "row 3: study is listed twice"),
        ("submission,agent\nother,x\n", "names none of these folders"),
    ],
)
def test_unusable_metadata_is_refused(check, make, tmp_path, table, message):
    (tmp_path / "meta.csv").write_text(table)
    assert message in check(make(), "--meta", tmp_path / "meta.csv", status=2).stderr


def test_intervals_count_submissions_and_leave_out_those_without_results(check, make, tmp_path):
    folders = make("a"), make("b", **{"results.json": {"x": 1}}), make("c", **{"results.json": {}})
    (tmp_path / "meta.csv").write_text("submission,agent\na,one\nb,one\nc,one\n")
    options = (*folders, "--meta", tmp_path / "meta.csv", "--scorer", "published")
    *own, agent, _ = json.loads(check(*options, "--show", "summary", "--format", "json").stdout)
    assert [row["caveats"] for row in own] == ["", "", "no-results"]
    assert (agent["certified_share"], agent["no_results"]) == (0.2, 1)
    # Shares of 0.6 and 0 are worth 4 / (0.18 / 0.21 + 1) = 2.15 trials.
    from statsmodels.stats.proportion import proportion_confint

    ends = proportion_confint(0.3 * 28 / 13, 28 / 13, method="wilson")
    found = [agent[f"mean_certified_share{end}"] for end in ("", "_low", "_high")]
    assert found == pytest.approx([0.3, *ends])
    table = check(*options).stdout
    assert re.search(r"all with results \(2\) +0 +10 +30.0%", table)
    assert re.search(r"\nc +0 +5 +– +– +– +no-results", table)


def test_folders_of_one_name_are_told_apart(check, make, tmp_path):
    (tmp_path / "meta.csv").write_text("submission,agent\none/workspace,x\ntwo\\workspace,y\n")
    folders = make("one/workspace"), make("two/workspace")
    table = check(*folders, "--meta", tmp_path / "meta.csv").stdout
    assert all(name in table for name in ("one/workspace", "two/workspace", "x (1)", "y (1)"))


def test_a_stopped_batch_resumes_with_what_is_unchanged(make, cache, monkeypatch):
    jobs = [Job(make(name), POINT) for name in "abc"]
    ran, told = [], []

    def run_here(waiting):
        for job in waiting:
            ran.append(job.folder.name)
            yield job, run_job(job)

    def stop_after_two(done, total):
        if done == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(runner, "run_locally", run_here)
    with pytest.raises(KeyboardInterrupt):
        runner.run_batch(jobs, None, stop_after_two, told.append)
    make("b", **{"results.json": {"test_accuracy": 0.1}})
    resumed = runner.run_batch(jobs, None, lambda *_: None, told.append)
    assert ran == ["a", "b", "b", "c"]
    assert told == ["Resuming a stopped batch: 1 of 3 submissions are done."]
    assert resumed == [run_job(job) for job in jobs]
    assert list(cache.rglob("*.json")) == []


def test_a_batch_runs_where_nothing_can_be_saved(check, make, cache):
    cache.write_text("a file where the folder should be")
    result = check(make("a"), make("b"), *AS_JSON)
    assert len(json.loads(result.stdout)) == 10
    assert result.stderr.count("it cannot be saved") == 1


@dataclass(frozen=True)
class Fatal:
    """Ends the process that receives it, as running out of memory would."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_process_that_dies_costs_only_its_own_submission(make):
    jobs = [Job(make("a"), POINT, include=(Fatal(),)), Job(make("b"), POINT)]
    outcomes = dict(run_locally(jobs))
    assert outcomes[jobs[0]] == CRASHED
    assert len(outcomes[jobs[1]].scores) == 5
