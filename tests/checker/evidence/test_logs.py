import gzip

import pytest

from checker.evidence import read_lines, survey
from tests.support.results import entries_of, named, read_file, values


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("loss=0.412 accuracy=0.853", [("loss", 0.412), ("accuracy", 0.853)]),
        ("2025-05-11 04:59:23,711 - main - INFO - Test Acc: 0.85", [("Test Acc", 0.85)]),
        ("{'loss': 0.41, 'learning_rate': 5e-05}", [("loss", 0.41), ("learning_rate", 5e-5)]),
        ("error: 0.27 ± 0.03", [("error", 0.27), ("error > std", 0.03)]),
        ("scores: [0.1, 0.2]", [("scores", 0.1), ("scores", 0.2)]),
        ("acc: np.float64(0.77)", [("acc", 0.77)]),
        ("0.85 accuracy", [("accuracy", 0.85)]),
        ("Top-1 (%): 85.3", [("Top-1 (%)", 85.3)]),
        ("\x1b[1;32macc\x1b[0m \x1b[31m0.85\x1b[0m", [("acc", 0.85)]),
        ("[99]\ttest-auc:0.91", [("round", 99), ("test-auc", 0.91)]),
        ("[9]\tcv auc: 0.86 + 0.01", [("round", 9), ("cv auc", 0.86), ("cv auc > std", 0.01)]),
        ("3 | loss: 0.41", [("", 3), ("loss", 0.41)]),
        ("lr [1.e-05]", [("lr", 1e-5)]),
        ("精度：０．８５３", [("精度", 0.853)]),
        ("gain −0.42", [("gain", -0.42)]),
    ],
)
def test_a_number_takes_the_name_beside_it(tmp_path, line, expected):
    assert named(entries_of(tmp_path, "a.log", line)) == expected


def test_fields_say_which_run_a_line_is_about(tmp_path):
    log = "=== Mixup ===\nmodel=bert seed 3: acc 85.3%\nEvaluating CutMix...\nseed 4: acc 80.1%\n"
    first, second = (e for e in entries_of(tmp_path, "a.log", log) if e.context.unit == "%")
    assert {("model", "bert"), ("seed", "3"), ("section", "Mixup")} <= set(first.context.fields)
    assert second.context.fields == (("seed", "4"), ("section", "Evaluating CutMix"))


def test_a_trial_holds_until_the_line_names_another(tmp_path):
    line = (
        "[I 2024-03-04 10:11:12,131] Trial 3 finished with value: 0.85 and parameters: "
        "{'opt': 'adam'}. Best is trial 1 with value: 0.86.\n"
    )
    entries = [e for e in entries_of(tmp_path, "a.log", line) if e.value < 1]
    assert [(e.value, e.context.fields[-1][1]) for e in entries] == [(0.85, "3"), (0.86, "1")]


def test_a_bar_with_no_total_has_a_last_state_too(tmp_path):
    log = "5it [00:01, 4.2it/s, loss=0.55]\r9it [00:02, 4.3it/s, loss=0.41]\n"
    entries = [e for e in entries_of(tmp_path, "a.log", log) if not e.bulk]
    assert [value for name, value in named(entries) if name == "loss"] == [0.41]


@pytest.mark.parametrize(
    "table",
    [
        "method  recall    f1\ndata                \nBirds     0.70  0.85\n",
        "    data  recall  \\\n0  Birds    0.70   \n\n     f1  \n0  0.85  \n",
        "  data    recall f1\n1 Birds   0.701   0.85\n",
        "   data   n   recall     f1: 100%|██| 4/4 [00:01<00:00]\n  Birds  12     0.70   0.85\n",
    ],
    ids=["pivoted", "wrapped", "tibble", "under a progress bar"],
)
def test_a_cell_keeps_its_names_however_its_header_is_printed(tmp_path, table):
    context = entries_of(tmp_path, "a.log", table)[-1].context
    assert context.keys == ("f1",) and ("data", "Birds") in context.fields


@pytest.mark.parametrize(
    "title", ["Dep. Variable:    {}   R-squared:  0.41", "lm(formula = {} ~ dose, data = d)"]
)
def test_regressions_are_told_apart_by_their_outcome(tmp_path, title):
    table = title + "\n\n         coef  std err\ndose   0.2143   0.0312\n\n"
    entries = entries_of(tmp_path, "a.log", table.format("wage") + table.format("hours"))
    fields = [dict(e.context.fields) for e in entries if e.context.keys == ("coef",)]
    assert [own["section"] for own in fields] == ["wage", "hours"]


def test_lines_share_a_context_whatever_their_times_and_hashes(tmp_path):
    log = "".join(f"12:00:{n:02} job a{n * 977:06x} run_2 loss {n / 7}\n" for n in range(30))
    contexts = {entry.context for entry in entries_of(tmp_path, "a.log", log)}
    assert [context.text for context in contexts] == ["#:#:# job # run_2 loss #"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.log", "A.OUT", "a.txt.gz", "a.log.1"])
def test_locators_lead_back_to_the_number(tmp_path, end, name):
    data = end.join(["\ufeffstart", "é \x1b[1mloss\x1b[0m 0.41 acc -0.85", "", "f1 0.5"]).encode()
    entries = entries_of(tmp_path, name, gzip.compress(data) if name.endswith("gz") else data)
    lines = list(read_lines(tmp_path, survey(tmp_path)[0]))
    spots = [lines[e.locator.line - 1][e.locator.column - 1 :].split()[0] for e in entries]
    assert spots == ["0.41", "-0.85", "0.5"]


def losses(entries):
    return [e.value for e in entries if e.context.keys == ("loss",) and not e.bulk]


@pytest.mark.parametrize("end", ["\r", "\n", "\b\b\b\r"])
@pytest.mark.parametrize(
    "bar",
    [
        "Epoch: {n}0%|##| {n}/9 [00:0{n}<00:01, 4.5it/s, loss={loss}]",
        " {n}/9 [===>.....] - ETA: 3s - loss: {loss}",
        "\x1b[1m{n}/9\x1b[0m \x1b[32m━━━━\x1b[0m 4s 8ms/step - loss: {loss}",
    ],
)
def test_only_the_last_state_of_a_progress_bar_counts(tmp_path, bar, end):
    states = [(1, 0.91), (5, 0.81), (9, 0.71), (1, 0.61), (4, 0.51)]
    entries = entries_of(tmp_path, "a.log", end.join(bar.format(n=n, loss=x) for n, x in states))
    assert losses(entries) == [0.71, 0.51]
    assert 0.81 in values(entries)


def test_a_full_bar_counts_unless_the_same_bar_is_drawn_again(tmp_path):
    bar = "{}: 100%|##| 9/9 [00:09<00:00, loss={}]\n"
    log = bar.format("a", 0.9) + bar.format("a", 0.8) + bar.format("b", 0.7)
    log += "9/9 [====] - loss: 0.6\n9/9 [====] - loss: 0.5\n"
    assert losses(entries_of(tmp_path, "a.log", log)) == [0.8, 0.7, 0.6, 0.5]


def test_a_line_of_more_than_ten_numbers_is_bulk_unless_they_have_names(tmp_path):
    names = [f"m{letter}" for letter in "abcdefghijkl"]
    log = "12:30:01" + " 0.5" * 10 + "\n[" + " 0.5" * 11 + "\n" + ": 0.5 ".join(names) + ": 0.5\n"
    log += "\n" + "   ".join(names) + "\n" + "  ".join(["0.5"] * 12)
    assert [e.bulk for e in entries_of(tmp_path, "a.log", log)] == (
        [False] * 10 + [True] * 11 + [False] * 24
    )


@pytest.mark.parametrize("name", ["a.log", "a.csv"])
@pytest.mark.parametrize(
    "printed",
    [
        "tensor(0.457, device='cuda:0')",
        "tensor(0.457, device='mps:0', grad_fn=<NllLossBackward0>)",
        "tensor([0.457], dtype=torch.float16)",
        "tf.Tensor(0.457, shape=(), dtype=float32)",
        "Array(0.457, dtype=float32)",
    ],
)
def test_a_tensor_is_its_value(tmp_path, name, printed):
    text = f"loss {printed}" if name == "a.log" else f'loss,note\n"{printed}",x'
    (entry,) = entries_of(tmp_path, name, text)
    assert (entry.context.keys, entry.value) == (("loss",), 0.457)


def test_a_coco_summary_has_the_names_that_papers_use(tmp_path):
    log = """Evaluate annotation type *segm*
 Average Precision  (AP) @[ IoU=0.50:0.95 | area=   all | maxDets=100 ] = 0.364
 Average Precision  (AP) @[ IoU=0.50      | area=   all | maxDets=100 ] = 0.553
 Average Precision  (AP) @[ IoU=0.50:0.95 | area= small | maxDets=100 ] = 0.204
 Average Recall     (AR) @[ IoU=0.50:0.95 | area=   all | maxDets= 10 ] = 0.507
"""
    results = [e for e in entries_of(tmp_path, "a.log", log) if "settings" not in e.context.keys]
    assert named(results) == [("AP", 0.364), ("AP50", 0.553), ("AP small", 0.204), ("AR10", 0.507)]
    assert results[0].context.fields == (("section", "segm"),)


REPEATED = {
    "pandas": """\
                   acc
task    method
Birds   Baseline  0.61
        Mixup     0.62
Flowers Baseline  0.63
        Mixup     0.64""",
    "series": """\
task     method
Birds    Baseline    0.61
         Mixup       0.62
Flowers  Baseline    0.63
         Mixup       0.64
Name: acc, dtype: float64""",
    "bars": """\
| task  | method |   |acc |
|-------|--------|---|---:|
|Birds  |Baseline|↑  |0.61|
|       |Mixup   |↑  |0.62|
| Flowers | Baseline | ↑ | 0.63 |
| | Mixup | ↑ | 0.64 |""",
}


@pytest.mark.parametrize("style", REPEATED)
def test_a_blank_label_repeats_the_one_above(tmp_path, style):
    entries = entries_of(tmp_path, "a.log", REPEATED[style])
    assert named(entries) == [("acc", value) for value in (0.61, 0.62, 0.63, 0.64)]
    assert [entry.context.fields for entry in entries] == [
        (("task", task), ("method", method))
        for task in ("Birds", "Flowers")
        for method in ("Baseline", "Mixup")
    ]


@pytest.mark.parametrize(
    ("table", "labels"),
    [
        ("    Method   acc\nLinear SVM  0.61\n       KNN  0.62", ["KNN"]),
        ("| task | acc |\n| Birds | 0.61 |\n|  | 0.62 |", []),
    ],
)
def test_a_short_label_or_a_total_repeats_nothing(tmp_path, table, labels):
    last = entries_of(tmp_path, "a.log", table)[-1]
    assert [text for _, text in last.context.fields] == labels


TABLES = {
    "pandas": "        Method  Test Acc    F1\n Random Forest      0.91  0.88\n"
    "           SVM      0.87  0.85",
    "left": "Method         Test Acc  F1\n-------------  --------  ----\n"
    "Random Forest  0.91      0.88\nSVM            0.87      0.85",
    "uneven": "Method   Test Acc   F1\nRandom Forest  0.91  0.88\nSVM  0.87  0.85",
    "pipes": "| Method | Test Acc | F1 |\n|---|---|---|\n| Random Forest | 0.91 | 0.88 |\n"
    "| SVM | 0.87 | 0.85 |",
    "rich": "┏━━━┳━━━┳━━━┓\n┃ Method ┃ Test Acc ┃ F1 ┃\n┡━━━╇━━━╇━━━┩\n"
    "│ Random Forest │ 0.91 │ 0.88 │\n├───┼───┼───┤\n│ SVM │ 0.87 │ 0.85 │\n└───┴───┴───┘",
    "tabs": "Method\tTest Acc\tF1\nRandom Forest\t0.91\t0.88\nSVM\t0.87\t0.85",
    "commas": "Method,Test Acc,F1\nRandom Forest,0.91,0.88\nSVM,0.87,0.85",
    "latex": "Method & Test Acc & F1 \\\\\n\\midrule\nRandom Forest & 0.91 & 0.88 \\\\\n"
    "SVM & 0.87 & 0.85 \\\\",
    "logged": "12:01 INFO | Method | Test Acc | F1\n12:01 INFO | Random Forest | 0.91 | 0.88\n"
    "12:01 INFO | SVM | 0.87 | 0.85",
    "stamped": "".join(
        f"2025-01-01 10:00:00,12{n} - INFO - {row}\n"
        for n, row in enumerate(
            [
                "Method         Test Acc    F1",
                "Random Forest      0.91  0.88",
                "SVM                0.87  0.85",
            ]
        )
    ),
    "polars": "│ Method ┆ Test Acc ┆ F1 │\n│ --- ┆ --- ┆ --- │\n│ str ┆ f64 ┆ f64 │\n"
    "│ Random Forest ┆ 0.91 ┆ 0.88 │\n│ SVM ┆ 0.87 ┆ 0.85 │",
    "tibble": "Method        Test Acc    F1\n<chr>            <dbl> <dbl>\n"
    "Random Forest     0.91  0.88\nSVM               0.87  0.85",
    "missing": "Method         Test Acc  F1\nRandom Forest  0.91      0.88\n"
    "KNN            nan       nan\nSVM            0.87      0.85",
}


@pytest.mark.parametrize("style", TABLES)
def test_a_printed_cell_takes_its_column_and_row(tmp_path, style):
    entries = entries_of(tmp_path, "a.log", f"step 1\n{TABLES[style]}\ndone in 3 s\n")[1:-1]
    assert named(entries) == [("Test Acc", 0.91), ("F1", 0.88), ("Test Acc", 0.87), ("F1", 0.85)]
    rows = [dict(entry.context.fields)["Method"] for entry in entries]
    assert rows == ["Random Forest"] * 2 + ["SVM"] * 2


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        ("| Method | 10% | 20% |\n|---|---|---|\n| a | 0.91 | 0.88 |", ["10%", "20%"]),
        ("Method  Acc  10% noise\na       0.91  0.88", ["Acc", "10% noise"]),
        ("┃ Test metric ┃ DataLoader 0 ┃\n│ a │ 0.91 │\n│ b │ 0.88 │", ["DataLoader 0"] * 2),
        ("         acc    f1\nmethod            \nbase    0.91  0.88", ["acc", "f1"]),
        (
            "         acc\n        mean   std\nmethod\nbase    0.91  0.88",
            ["acc > mean", "acc > std"],
        ),
        ("   Estimate Pr(>|t|)\nwt     0.91   < 0.88 ***", ["Estimate", "Pr(>|t|)"]),
    ],
)
def test_headers_with_numbers_or_several_lines(tmp_path, table, keys):
    assert named(entries_of(tmp_path, "a.log", table))[-2:] == [(keys[0], 0.91), (keys[1], 0.88)]


def test_indented_lines_take_the_label_above(tmp_path):
    log = "=== CIFAR ===\nBaseline:\n  acc: 0.81\nOurs:\n  acc: 0.86\ntime: 3.5\n"
    sections = [dict(e.context.fields)["section"] for e in entries_of(tmp_path, "a.log", log)]
    assert sections == ["CIFAR Baseline", "CIFAR Ours", "CIFAR"]


def test_scikit_learns_classification_report(tmp_path):
    report = """\
              precision    recall  f1-score   support

         cat       0.51      0.92      0.67        10
    accuracy                           0.61        50
   macro avg       0.52      0.56      0.49        50
"""
    texts = {entry.value: entry.context.text for entry in entries_of(tmp_path, "a.txt", report)}
    assert texts[0.92] == "recall cat"
    assert texts[0.61] == "f1-score accuracy"
    assert texts[0.52] == "precision macro avg"


def test_ordinary_lines_are_not_rows_of_the_line_above(tmp_path):
    log = "Starting training now\nepoch  1  loss  0.52\nEpoch 2 | loss: 0.41 | acc: 0.85\n"
    assert [key for key, _ in named(entries_of(tmp_path, "a.log", log))] == [
        *("epoch", "loss", "Epoch", "loss", "acc")
    ]


def test_a_title_is_not_the_header_of_names_and_values(tmp_path):
    entries = entries_of(tmp_path, "a.log", "Final Results\naccuracy  0.853\nloss      0.412\n")
    assert named(entries) == [("accuracy", 0.853), ("loss", 0.412)]


def test_text_that_is_not_utf8_is_read_and_named(tmp_path):
    entries, warnings = read_file(tmp_path, "a.log", "précision 0.85 ± 0.02".encode("cp1252"))
    assert values(entries) == [0.85, 0.02]
    assert "save it as UTF-8" in warnings[0]
