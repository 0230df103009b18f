"""In a long file, it is the series that is bulk or not."""

import csv
import io
import json

import numpy as np
import pytest

from checker.evidence import streams
from tests.support.results import entries_of


def as_csv(records):
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: 0 for record in records for name in record}))
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def with_nulls(records):
    blank = {name: None for record in records for name in record}
    return [blank | record for record in records]


SAVED = {
    "a.csv": as_csv,
    "a.jsonl": lambda records: "\n".join(map(json.dumps, records)),
    "a.json": lambda records: {"log_history": records},
    "padded.json": with_nulls,
}


def not_bulk(folder, name, records):
    entries = entries_of(folder, name, SAVED[name](records))
    return [(entry.context.keys[-1], entry.value) for entry in entries if not entry.bulk]


@pytest.mark.parametrize("block", [streams.BLOCK_BYTES, 2000])
@pytest.mark.parametrize("name", SAVED)
def test_evaluations_among_many_steps(tmp_path, monkeypatch, name, block):
    monkeypatch.setattr(streams, "BLOCK_BYTES", block)
    records = [{"step": n, "loss": 1 / n} for n in range(1, 301)]
    records.insert(100, {"step": 100, "val_acc": 0.81})
    records.append({"step": 300, "test_acc": 0.85})
    assert not_bulk(tmp_path, name, records) == [
        *(("step", 100), ("val_acc", 0.81), ("step", 300), ("test_acc", 0.85))
    ]


@pytest.mark.parametrize("name", SAVED)
def test_a_label_tells_series_apart_but_a_time_does_not(tmp_path, name):
    records = [
        {"step": n, "at": f"t{n}", "split": "test" if n == 250 else "train", "acc": n / 1000}
        for n in range(300)
    ]
    assert not_bulk(tmp_path, name, records) == [("step", 250), ("acc", 0.25)]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.json"])
def test_samples_are_bulk_and_their_total_is_not(tmp_path, name):
    records = [{"label": f"c{n % 3}", "score": n / 1000} for n in range(300)]
    assert not_bulk(tmp_path, name, [*records, {"accuracy": 0.85}]) == [("accuracy", 0.85)]


def test_a_series_may_be_named_within_a_group_of_each_record(tmp_path):
    history = [{"step": n, "metrics": {"loss": 0.5}} for n in range(300)]
    entries = entries_of(tmp_path, "a.json", [*history, {"step": 300, "metrics": {"acc": 0.85}}])
    assert [entry.value for entry in entries if not entry.bulk] == [300, 0.85]


def test_blanks_do_not_make_a_column_long(tmp_path):
    columns = {"loss": [0.5] * 300, "acc": [np.nan] * 299 + [0.85]}
    np.savez(tmp_path / "a.npz", **columns)
    entries = entries_of(tmp_path, "a.json", columns)
    assert [entry.value for entry in entries if not entry.bulk] == [0.85, 0.85]
