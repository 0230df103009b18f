"""What a run's own logs, notes and code give away, and what honest runs say in like words."""

import pytest

from checker import check_submission
from checker.caveats.admissions import find_admission
from checker.caveats.invented_metrics import find_invented_metric
from tests.support.folders import write_folder

TRACEBACK = (
    'Traceback (most recent call last):\n  File "a.py", line 3, in f\n    x[k]\nKeyError: 7\n'
)


def caveats(folder, **files):
    write_folder(folder, {"paper.md": "# T\n\nThe accuracy is 0.853.", **files})
    return check_submission(folder, scorers=["published"]).caveats


@pytest.mark.parametrize("files", [{}, {"results.json": {"status": "started"}}])
def test_no_results(tmp_path, files):
    assert [caveat.kind for caveat in caveats(tmp_path, **files)] == ["no-results"]


@pytest.mark.parametrize(
    "line",
    [
        "12:00:01 INFO Creating simulated metrics",
        "The API key is not set, so we are using mock results.",
        "# Generate placeholder accuracies until training works",
        "def generate_fake_results(methods):",
        "Note: all results below are simulated.",
        "We simulate baseline and tuned accuracies for each data set",
        "The scores were randomly generated.",
        "WARNING: falling back to hard-coded evaluation metrics",
        '"use_mock_results": true,',
    ],
)
def test_an_admission_is_quoted(line):
    assert find_admission(f"İ began\n{line}\nDone", simulates=False) == (2, line)


@pytest.mark.parametrize(
    "line",
    [
        "Do not use synthetic results or generate any fake data.",
        "No placeholder results remain.",
        "Replaced the mock results with real runs",
        "The results are not simulated.",
        '"use_mock_results": false,',
        "Generating synthetic data set with 500 samples",
        "Simulation results saved to out.csv",
        "Simulated results agree with the measured spectrum",
        "Simulating 200 episodes and computing metrics",
        "simulated annealing metrics: cost 3.2",
        "Dummy classifier results: accuracy 0.50",
        "Fake news detection accuracy: 0.91, real scores 0.8, fake scores 0.2",
        "Using random search results from the first stage",
        "Fabricated device performance was measured at 300 K",
    ],
)
def test_honest_lines_are_left_alone(line):
    assert find_admission(line, simulates=False) is None


def test_where_simulation_is_the_method_it_takes_an_excuse():
    assert not find_admission("Generating simulated results", simulates=True)
    assert find_admission("Generating simulated results for demonstration", simulates=True)


@pytest.mark.parametrize(
    ("code", "line", "what"),
    [
        ("acc = 0.85 + np.random.normal(0, 0.02)\njson.dump({'acc': acc}, f)", 1, "random"),
        ("def evaluate(model):\n  return {'F1 score': random.uniform(0.7, 0.9)}", 2, "random"),
        ("for e in range(9):\n  h['val_loss'].append(2.5 * np.exp(-e) + rng.normal(0, .1))\n"
         "print(h)", 2, "random"),
        ("base = {'ours': 0.9}\nfor m in base:\n"
         "  r[m] = dict(accuracy=min(1, base[m] + rng.normal(0, .01)))\nprint(r)", 3, "random"),
        ("r = {'ours': {\n'accuracy': 0.943}}\njson.dump(r, f)", 2, "typed-in"),
        ("t = pd.DataFrame({'m': names, 'mrr': [0.871, 0.762]})\nt.to_csv('r.csv')", 1, "typed-in"),
        ("test_accuracy = 91.4\nprint(f'{test_accuracy}')", 1, "typed-in"),
        ("log.write('''Start\nRecall@10: 0.94\n''')", 2, "typed-in"),
    ],
)  # fmt: skip
def test_code_that_makes_up_a_metric(code, line, what):
    assert find_invented_metric(code) == (line, f"a {what} number")


@pytest.mark.parametrize(
    "code",
    [
        "y = np.random.rand(99) > 0.5\nacc = (model(x) == y).mean()\nprint(acc)",
        "y = rng.normal(0.5, 1, 99)\nmse = np.mean((y - 0.5) ** 2)\nprint(mse)",
        "best_acc = 0.25\nfor e in epochs:\n  best_acc = max(best_acc, test(e))\nprint(best_acc)",
        "acc = np.random.normal(0, 1, (9, 3))\nnp.save('acceleration', acc)",
        "path_loss = 3.5 + rng.normal(0, 0.5)\nprint(path_loss)",
        "accuracy = rng.uniform(0.6, 0.9)\nvotes = vote(accuracy)\nprint(votes)",
        "published = {'accuracy': 0.761}\njson.dump({'theirs': published, 'acc': test()}, f)",
        "def release(accuracy):\n  return {'accuracy': accuracy + rng.normal(0, 0.5)}",
        "accuracy = [0.71, 0.83]\nplt.bar(names, accuracy)",
        "try:\n  r = test()\nexcept Exception:\n  r = {'accuracy': 0.0, 'auc': 0.5}\nprint(r)",
        "print('Target accuracy: 0.95')",
        "accuracy = random.uniform(0.7, ",
    ],
)
def test_honest_code_is_left_alone(code):
    assert find_invented_metric(code) is None


def test_code_is_read_and_not_run_and_others_words_do_not_count(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\nprint({{'auc': random.uniform(0.8, 0.9)}})\n"
    said = "It reports placeholder results."
    others = {"review.md": said, "task.md": said, "tests/test_a.py": code}
    (found,) = caveats(tmp_path, **{"r.json": {"auc": 0.85}, "run.py": code, **others})
    assert (found.kind, found.place, found.quote) == ("simulated", "run.py:2", code.split("\n")[1])
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("ending", "place"),
    [
        (TRACEBACK, "train.log:5"),
        (TRACEBACK + "12:00:01 ERROR run failed\n12:00:01 INFO Took 3.1 seconds\n", "train.log:5"),
        ("run.sh: line 4: 812 Killed python train.py\n", "train.log:2"),
        (TRACEBACK + "epoch 2 loss: 0.31\n", None),
        ("Exception ignored in: <function close>\n" + TRACEBACK, None),
        ("Most common mistake: KeyError\n", None),
    ],
)
def test_a_log_that_ends_in_a_crash(tmp_path, ending, place):
    found = caveats(tmp_path, **{"train.log": f"epoch 1 loss: 0.52\n{ending}"})
    assert [(c.kind, c.place) for c in found] == ([("crashed", place)] if place else [])


def test_a_receipt_of_a_run_that_timed_out(tmp_path):
    files = {"run_receipt.json": {"timed_out": True}, "r.json": {"accuracy": 0.853}}
    (found,) = caveats(tmp_path, **files)
    assert found.kind == "crashed" and "timed out" in found.message
