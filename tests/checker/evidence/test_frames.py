"""Names stay with their numbers, however a program nests them."""

import io
from collections import OrderedDict, defaultdict

import numpy as np
import pytest
import yaml

from tests.support.results import entries_of, read_file

RESULTS = {"baseline": {"acc": 0.701}, "mixup": {"acc": 0.853}}
ROWS = [["baseline", 0.701], ["mixup", 0.853]]
TYPED = np.array(list(map(tuple, ROWS)), [("method", "U8"), ("acc", "f4")])


def saved(save, *arrays, **named):
    data = io.BytesIO()
    save(data, *arrays, **named)
    return data.getvalue()


FORMS = {
    "ordered.yaml": yaml.dump(OrderedDict(RESULTS)),
    "default.yaml": yaml.dump(defaultdict(dict, RESULTS)),
    "omap.yaml": "!!omap\n- baseline: {acc: 0.701}\n- mixup: {acc: 0.853}",
    "scalars.yaml": yaml.dump({name: {"acc": np.float32(acc)} for name, acc in ROWS}),
    "merged.yaml": "- <<: [{method: baseline, acc: 0.701}, {acc: 0.1}]\n"
    "- {<<: {method: mixup, acc: 0.2}, acc: 0.853}",
    "parallel.json": {"methods": ["baseline", "mixup"], "acc": [0.701, 0.853]},
    "search.json": {"params": [{"aug": "baseline"}, {"aug": "mixup"}], "acc": [0.701, 0.853]},
    "split.json": {"columns": ["method", "acc"], "data": ROWS},
    "pairs.json": {"acc": ROWS},
    "structured.npy": saved(np.save, TYPED),
    "nested.npy": saved(np.save, TYPED.view([("row", TYPED.dtype)])),
    "parallel.npz": saved(np.savez, method=TYPED["method"], acc=TYPED["acc"]),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_value_keeps_its_metric_and_its_method(tmp_path, name):
    entries = entries_of(tmp_path, name, FORMS[name])
    assert [(e.context.keys[-1], e.value) for e in entries] == [("acc", 0.701), ("acc", 0.853)]
    for entry, method in zip(entries, RESULTS, strict=True):
        names = {*entry.context.keys, *(text for _, text in entry.context.fields)}
        assert names & set(RESULTS) == {method}


def test_a_structured_array_is_a_table_and_not_a_long_list(tmp_path):
    table = np.array([(n, [n / 100, 0.5]) for n in range(30)], [("seed", "i8"), ("acc", "f8", 2)])
    last = entries_of(tmp_path, "a.npy", saved(np.save, table))[-1]
    assert (last.bulk, last.context.fields) == (False, (("seed", "29"),))
    assert last.locator.path == ("acc", 29, 1)


def test_a_pickled_array_in_yaml_is_named(tmp_path):
    entries, warnings = read_file(tmp_path, "a.yaml", yaml.dump({"acc": np.ones(3), "f1": 0.5}))
    assert [entry.value for entry in entries] == [0.5]
    assert "pickled" in warnings[0]
