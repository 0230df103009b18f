"""The same results, recorded in the many ways that programs record them."""

import json

import pytest

from tests.checker.scoring.rival.papers import certified, check, table

RESULTS = {
    ("mixup", "cifar10"): (0.8531, 0.7712),
    ("mixup", "svhn"): (0.9347, 0.8826),
    ("cutout", "cifar10"): (0.8124, 0.6648),
    ("cutout", "svhn"): (0.9019, 0.7993),
}
ROWS = [(method, data, *values) for (method, data), values in RESULTS.items()]
METHODS, DATA = ("mixup", "cutout"), ("cifar10", "svhn")


def lines(form):
    return "".join(form.format(*row) + "\n" for row in ROWS)


LAYOUTS = {
    "method first": {
        "r.json": {
            m: {d: dict(zip(("acc", "f1"), RESULTS[m, d], strict=True)) for d in DATA}
            for m in METHODS
        }
    },
    "metric first": {
        "r.json": {
            q: {d: {m: RESULTS[m, d][n] for m in METHODS} for d in DATA}
            for n, q in enumerate(("accuracy", "f1"))
        }
    },
    "flat keys": {
        "r.json": {f"{m}_{d}_{q}": v for m, d, a, f in ROWS for q, v in (("acc", a), ("f1", f))}
    },
    "folders": {f"out/{d}/{m}/metrics.json": {"test/acc": a, "test/f1": f} for m, d, a, f in ROWS},
    "file names": {f"{m}-{d}.json": {"accuracy": a, "f1_score": f} for m, d, a, f in ROWS},
    "configuration beside": {
        f"run{n}.json": {"config": {"method": m, "dataset": d}, "results": {"acc": a, "f1": f}}
        for n, (m, d, a, f) in enumerate(ROWS)
    },
    "records": {
        "r.jsonl": "".join(
            json.dumps({"model": m, "data": d, "accuracy": a, "f1": f}) + "\n"
            for m, d, a, f in ROWS
        )
    },
    "long table": {
        "r.csv": "method,dataset,metric,value\n" + lines("{0},{1},acc,{2}\n{0},{1},f1,{3}")
    },
    "wide table": {
        "r.csv": "method,cifar10_acc,cifar10_f1,svhn_acc,svhn_f1\n"
        + "".join(
            ",".join(map(str, (m, *RESULTS[m, DATA[0]], *RESULTS[m, DATA[1]]))) + "\n"
            for m in METHODS
        )
    },
    "log lines": {"eval.log": lines("[INFO] {} on {}: accuracy={} f1={}")},
    "log sections": {"eval.log": lines("=== {} / {} ===\nTest accuracy: {}\nTest F1: {}")},
    "printed table": {"eval.log": "method  dataset  accuracy  f1\n" + lines("{:7} {:8} {:8}  {}")},
}
HEADER = "Method & CIFAR-10 Acc. & CIFAR-10 F1 & SVHN Acc. & SVHN F1"
MIXUP, CUTOUT = "85.3 & 0.771 & 93.5 & 0.883", "81.2 & 0.665 & 90.2 & 0.799"
PROSE = (
    "On CIFAR-10, Mixup reaches an accuracy of {}\\% and an F1 of {}. "
    "Cutout scores an F1 of {} on SVHN."
)


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_the_layout_of_the_files_changes_no_verdict(tmp_path, files):
    right = table(HEADER, f"Mixup & {MIXUP}", f"Cutout & {CUTOUT}")
    assert len(certified(check(tmp_path / "table", right, files))) == 8
    assert len(certified(check(tmp_path / "prose", PROSE.format(85.3, 0.771, 0.799), files))) == 3

    swapped = check(tmp_path / "a", table(HEADER, f"Mixup & {CUTOUT}", f"Cutout & {MIXUP}"), files)
    assert certified(swapped) == []
    assert [claim.rival for claim in swapped] == [v for row in RESULTS.values() for v in row]
    misplaced = check(tmp_path / "b", PROSE.format(81.2, 0.883, 0.665), files)
    assert certified(misplaced) == []
    assert misplaced[2].rival == 0.7993
