import gzip
import io
import json
import pickle

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from checker.evidence import limits, streams
from checker.evidence.formats.trees import large_json
from tests.support.results import entries_of, named, read_file, values


def test_keys_fields_and_path(tmp_path):
    run = {"method": "alpha", "seed": 3, "config": {"data": "wine"}, "test": {"f1": [0.5, 0.25]}}
    entry = entries_of(tmp_path, "a.json", {"runs": [run]})[-1]
    assert entry.context.keys == ("runs", "test", "f1")
    assert entry.context.text == "runs test f1"
    assert entry.context.fields == (("method", "alpha"), ("seed", "3"), ("data", "wine"))
    assert entry.locator.path == ("runs", 0, "test", "f1", 1)


def test_only_finite_numbers_are_entries(tmp_path):
    text = '{"a":NaN,"b":-Infinity,"c":true,"7":null,"d":%s,"e":1e999,"f":0.853}' % ("9" * 5000)
    assert named(entries_of(tmp_path, "a.json", text)) == [("f", 0.853)]


def test_numbers_inside_strings(tmp_path):
    results = {"acc": "85.3%", "f1": "0.85 ± 0.02", "line": "loss=0.4", "model": "gpt-3.5"}
    results["analysis"] = "We think that the accuracy of 0.99 is the best of all in this study."
    entries = entries_of(tmp_path, "a.json", results)
    assert named(entries) == [("acc", 85.3), ("f1", 0.85), ("f1 > std", 0.02), ("line > loss", 0.4)]
    assert entries[0].context.unit == "%"


@pytest.mark.parametrize(
    ("content", "bulk"),
    [
        ([0.5] * 20, False),
        ([0.5] * 21, True),
        ([[0.5, 0.25]] * 21, True),
        ([{"a": 0.5}] * 200, False),
        ([{"a": 0.5}] * 201, True),
    ],
)
def test_long_arrays_are_bulk(tmp_path, content, bulk):
    assert {entry.bulk for entry in entries_of(tmp_path, "a.json", {"x": content})} == {bulk}


@pytest.mark.parametrize("tail", ["0.85", "0.", "8e-", "0.85\n", "-", '"0.85', "[0.85", "Na", ""])
def test_the_cut_number_of_a_cut_off_file_is_no_evidence(tmp_path, tail):
    entries, warnings = read_file(tmp_path, "a.json", '{"loss": 0.41, "acc": ' + tail)
    assert named(entries) == [("loss", 0.41)]
    assert "cut off" in warnings[0]


def test_a_number_that_was_finished_before_the_cut_stays(tmp_path):
    assert values(read_file(tmp_path, "a.json", '{"loss": 0.41, "acc": 0.85,')[0]) == [0.41, 0.85]


def test_json_that_does_not_parse_is_read_as_text_and_named(tmp_path):
    entries, warnings = read_file(tmp_path, "a.json", "{'acc': 0.85, 'f1': 0.5,}")
    assert named(entries) == [("acc", 0.85), ("f1", 0.5)]
    assert warnings[0].startswith("a.json: it is not valid JSON")


LINES = '{"method": "a", "acc": 0.5}\n\n{"method": "b", "acc": NaN, "f1": [0.25]}\n'


@pytest.mark.parametrize("name", ["a.jsonl", "a.ndjson", "a.json", "a.txt", "a.jsonl.gz"])
def test_json_lines_under_any_name(tmp_path, name):
    content = gzip.compress(LINES.encode()) if name.endswith("gz") else LINES
    entries = entries_of(tmp_path, name, content)
    assert named(entries) == [("acc", 0.5), ("f1", 0.25)]
    assert (entries[1].locator.line, entries[1].locator.path) == (3, ("f1", 0))
    assert entries[1].context.fields == (("method", "b"),)


@pytest.mark.parametrize("name", ["a.jsonl", "a.txt"])
def test_one_json_document_under_another_name(tmp_path, name):
    text = json.dumps({"test": {"acc": 0.5}}, indent=2)
    assert named(entries_of(tmp_path, name, text)) == [("test > acc", 0.5)]


def test_a_bad_line_costs_only_itself(tmp_path):
    text = '{"a": 1.5}\nKilled 9\n{"a": 2.5}\n{"a": 3.5, "b": 0.8'
    entries, warnings = read_file(tmp_path, "a.jsonl", text)
    assert values(entries) == [1.5, 2.5, 3.5]
    assert warnings[0].startswith("a.jsonl: line 2 and 1 more")


@pytest.mark.parametrize(("rows", "bulk"), [(200, False), (201, True)])
def test_json_lines_of_more_than_200_rows_are_bulk(tmp_path, rows, bulk):
    assert {e.bulk for e in entries_of(tmp_path, "a.jsonl", '{"a": 0.5}\n\n' * rows)} == {bulk}


keys = st.text('ab,"\\]é', max_size=4)
trees = st.recursive(
    st.floats() | st.integers() | st.none() | keys | st.just("x, 0.5]"),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(keys, inner, max_size=6),
    max_leaves=60,
)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(trees, min_size=3, max_size=6), st.sampled_from([None, 1]))
def test_json_parsed_in_parts_equals_json_parsed_whole(tmp_path, tree, indent):
    def read():
        entries = entries_of(tmp_path, "a.json", json.dumps({"top": tree}, indent=indent))
        return [(e.value, e.context.keys, e.locator, e.bulk) for e in entries]

    whole = read()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "WHOLE_JSON_BYTES", 0)
        patch.setattr(large_json, "PART_BYTES", 16)
        patch.setattr(streams, "BLOCK_BYTES", 8)
        assert read() == whole


def test_yaml(tmp_path):
    text = "base: &b {lr: 1e-3}\nruns:\n- name: alpha\n  <<: *b\n  acc: 0.85\n  at: 12:30\n"
    entries = entries_of(tmp_path, "results.yml", text)
    assert named(entries) == [("base > lr", 0.001), ("runs > lr", 0.001), ("runs > acc", 0.85)]
    assert entries[-1].context.fields[0] == ("name", "alpha")


@pytest.mark.parametrize(
    ("dtype", "expected"),
    [
        ("[{args: [f8, 0, 1], state: [3, <]}, ", [("acc", 0.85)]),
        ("[[f8, 0, 1], ", [("acc", 0.85)]),
        ("[", []),
    ],
)
def test_a_numpy_scalar_in_yaml_is_read_or_named(tmp_path, dtype, expected):
    text = f"acc: !!python/object/apply:numpy.core.multiarray.scalar {dtype}!!binary MzMzMzMz6z8=]"
    entries, warnings = read_file(tmp_path, "a.yaml", text)
    assert named(entries) == expected
    assert ["unknown type" in warning for warning in warnings] == [True] * (not expected)


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", "acc\n０．８５"), ("a.json", '{"acc":"０.８５"}')]
)
def test_full_width_digits(tmp_path, name, text):
    assert named(entries_of(tmp_path, name, text)) == [("acc", 0.85)]


def test_yaml_tags_are_never_run(tmp_path):
    text = f"a: !!python/object/apply:os.mkdir ['{tmp_path}/made']\nacc: 0.85\n"
    assert ("acc", 0.85) in named(entries_of(tmp_path, "results.yaml", text))
    assert not (tmp_path / "made").exists()


def saved(save, *arrays, **named_arrays):
    stream = io.BytesIO()
    save(stream, *arrays, **named_arrays)
    return stream.getvalue()


def test_npy(tmp_path):
    array = np.asfortranarray(np.array([[0.853, np.nan], [0.25, 0.5]], ">f4"))
    entries = entries_of(tmp_path, "a.npy", saved(np.save, array))
    assert {e.locator.path: e.value for e in entries} == {(0, 0): 0.853, (1, 0): 0.25, (1, 1): 0.5}


def test_npz(tmp_path):
    table = np.array([("a", 0.5)], [("name", "U3"), ("f1", float)])
    content = saved(np.savez_compressed, acc=0.85, curve=np.ones(21), table=table, names=["x"])
    entries = entries_of(tmp_path, "a.npz", content)
    assert named(e for e in entries if not e.bulk) == [("acc", 0.85), ("table > f1", 0.5)]
    assert len(entries) == 23


def test_nothing_is_unpickled(tmp_path, monkeypatch):
    content = saved(np.savez, results={"acc": 0.9}, f1=0.5)
    for loader in ("load", "loads"):
        monkeypatch.setattr(pickle, loader, lambda *_, **__: pytest.fail("unpickled"))
    entries, warnings = read_file(tmp_path, "a.npz", content)
    assert named(entries) == [("f1", 0.5)]
    assert "results holds pickled objects" in warnings[0]


def test_a_cut_off_array_is_read_up_to_the_cut(tmp_path):
    entries, warnings = read_file(tmp_path, "a.npy", saved(np.save, [0.5, 0.25, 0.75])[:-3])
    assert values(entries) == [0.5, 0.25]
    assert "cut off" in warnings[0]


def test_a_data_frame_saved_by_columns_keeps_its_row_labels(tmp_path):
    frame = {"method": {"0": "base", "1": "ours"}, "acc": {"0": 0.81, "1": 0.85}}
    fields = [entry.context.fields for entry in entries_of(tmp_path, "a.json", frame)]
    assert fields == [(("method", "base"),), (("method", "ours"),)]
