"""Odd and oversized files are handled or named, and the rest of the submission is still checked."""

import gzip
import os

import pytest

from checker import CheckError
from checker.evidence import limits
from tests.support.results import check, entries_of, read_file, values, verdicts

GOOD = {"z.json": {"test_accuracy": 0.853}}
LAUGHS = "a0: &a0 [0.5, 0.5]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40)
)
ODD = {
    "deep.json": ("[" * 100_000, "nested more than 200 levels"),
    "deep.jsonl": ('{"a": 1}\n' + '{"a":' * 100_000, "line 2"),
    "deep.yaml": ("[" * 300 + "]" * 300, "nested more than 200 levels"),
    "laughs.yaml": (LAUGHS, "expands to more than"),
    "bomb.log.gz": (gzip.compress(b"\n" * (1 << 20)) * 1000, "unpacks to more than 400 times"),
    "bomb.json.gz": (gzip.compress(b" " * (1 << 20)) * 1000, "not read"),
    "plain.csv.gz": ("a,b\n1,2\n", "Not a gzipped file"),
    "broken.npz": ("PK", "not a zip file"),
    "broken.npy": ("text", "not in NumPy's format"),
    "binary.log": (b"\0\1\2" * 9, "not text"),
    "wide.log": ("acc 0.5".encode("utf-16"), "save it as UTF-8"),
}


@pytest.mark.parametrize("name", ODD)
def test_an_odd_file_is_named_with_the_reason(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE", limits.MIB)
    content, reason = ODD[name]
    checked = check(tmp_path, {name: content, **GOOD})
    assert verdicts(checked) == ["certified"]
    assert [w for w in checked.warnings if w.startswith(name) and reason in w], checked.warnings


def test_too_many_files_are_refused_until_the_user_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RESULT_FILES", 3)
    files = {f"samples/{n}.json": [n] for n in range(4)} | GOOD
    with pytest.raises(CheckError, match="4 of them match 'samples'"):
        check(tmp_path, files)
    for option in ("include", "exclude"):
        assert verdicts(check(tmp_path, files, **{option: ["samples"]})) == ["certified"]


def test_json_as_deep_as_the_limit_is_read(tmp_path):
    assert values(read_file(tmp_path, "a.json", "[" * 200 + "0.5" + "]" * 200)[0]) == [0.5]


@pytest.mark.parametrize("after", ["\nb 0.25\n", ""])
def test_an_overlong_line_costs_only_itself(tmp_path, monkeypatch, after):
    monkeypatch.setattr(limits, "LINE_BYTES", limits.MIB)
    entries, warnings = read_file(tmp_path, "a.log", "a 0.5\n" + "7 " * limits.MIB + after)
    assert [(e.value, e.locator.line) for e in entries] == [(0.5, 1), (0.25, 3)][: 1 + bool(after)]
    assert warnings[0].startswith("a.log: line 2 is longer than 1 MiB")


@pytest.mark.parametrize("name", ["a.log", "a.jsonl"])
def test_a_line_read_in_parts_gives_the_same_entries(tmp_path, monkeypatch, name):
    text = (
        f'{{"a": 1}}\n{{"b": {[n / 8 for n in range(60)]}}}\n{{"c": 2}}\n'
        + "x\n" * (name == "a.log") * 2
    )

    def read():
        return [(e.value, e.locator, e.bulk) for e in entries_of(tmp_path, name, text)]

    whole = read()
    monkeypatch.setattr(limits, "WHOLE_LINE_BYTES", 200)
    monkeypatch.setattr("checker.evidence.text.numbers._SLICE_BYTES", 200)
    monkeypatch.setattr("checker.evidence.formats.trees.large_json.PART_BYTES", 200)
    assert len(whole) == 62
    assert read() == whole


def test_a_cut_off_archive_loses_only_its_last_line(tmp_path):
    text = "".join(f"step {n / 8}\n" for n in range(3000))
    entries, warnings = read_file(tmp_path, "a.log.gz", gzip.compress(text.encode())[:-500])
    assert len(entries) > 2000
    assert values(entries) == [n / 8 for n in range(len(entries))]
    assert "cut off" in warnings[0]


@pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")
def test_links_and_pipes_are_not_followed(tmp_path):
    folder = tmp_path / "submission"
    folder.mkdir()
    (tmp_path / "outside.log").write_text("test accuracy 0.853")
    (folder / "out.log").symlink_to(tmp_path / "outside.log")
    (folder / "up").symlink_to(tmp_path)
    (folder / "here").symlink_to(folder)
    (folder / "loop.log").symlink_to(folder / "loop.log")
    os.mkfifo(folder / "pipe.log")
    checked = check(folder, {"a.log": "loss 0.5"}, include=["*"])
    assert verdicts(checked) == ["untraced"]
    assert [w.split(":")[0] for w in checked.warnings] == ["loop.log", "out.log", "pipe.log", "up"]
