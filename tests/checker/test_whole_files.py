import os
import subprocess
import sys

import pytest

from checker.whole_files import scratch_folder, whole_file, write_whole

HALF_WAY = """
import pathlib, sys
from checker.whole_files import whole_file
with whole_file(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half")
    print(flush=True)
    input()
"""


def test_a_write_that_fails_half_way_leaves_the_old_file(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text("old")
    with pytest.raises(OSError, match="No space"), whole_file(path) as draft:
        draft.write_text("ne")
        raise OSError(28, "No space left on device")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_the_next_run_clears_up_after_a_killed_one_and_spares_a_living_one(tmp_path):
    command = [sys.executable, "-c", HALF_WAY, tmp_path / "first"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        write_whole(tmp_path / "second", b"whole")
        assert [draft.read_text() for draft in tmp_path.glob("*/first")] == ["half"]
        other.kill()
    with scratch_folder(tmp_path) as own:
        write_whole(tmp_path / "second", b"again")
        assert own.is_dir()
    assert [path.name for path in tmp_path.iterdir()] == ["second"]


def test_a_link_a_files_permissions_and_a_pipe_are_kept(tmp_path):
    real, link, pipe = tmp_path / "real", tmp_path / "link", tmp_path / "pipe"
    real.touch(0o600)
    link.symlink_to(real)
    write_whole(link, b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"new")
        assert reader.read() == b"new"


def test_a_mistyped_folder_is_not_made(tmp_path):
    with pytest.raises(FileNotFoundError):
        write_whole(tmp_path / "typo" / "file", b"")
