"""What commands write to files and terminals."""

import os
import pty
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from annotator.cli import main
from tests.support.factories import label_next, make_person, make_round
from tests.support.folders import files_of_at_most


def test_an_export_that_fails_half_way_leaves_the_old_file(sqlite_study, tmp_path):
    make_round(sqlite_study, items=8)
    label_next(sqlite_study, make_person(sqlite_study), "A" * 8, note="x" * 10_000)
    old = tmp_path / "exports" / "labels.csv"
    old.parent.mkdir()
    old.write_text("last week's")
    with files_of_at_most(50_000):
        result = CliRunner().invoke(main, ["export", str(old), "--study", str(sqlite_study.folder)])
    assert result.exit_code == 2 and "labels.csv cannot be written" in result.stderr
    assert [path.read_text() for path in old.parent.iterdir()] == ["last week's"]


def test_a_note_cannot_drive_the_terminal_but_is_exact_in_a_pipe(sqlite_study, monkeypatch):
    make_round(sqlite_study, items=1)
    label_next(sqlite_study, make_person(sqlite_study), "A", note="a\x9b2Jb\x1b[2Jc")
    command = ["export", "--format", "csv", "--study", str(sqlite_study.folder)]
    assert "a\x9b2Jb\x1b[2Jc" in CliRunner().invoke(main, command).stdout
    screen, device = pty.openpty()
    with os.fdopen(device, "w") as terminal, os.fdopen(screen, "rb", buffering=0) as shown:
        monkeypatch.setattr(sys, "stdout", terminal)
        main(command, standalone_mode=False)
        text = b""
        while text.count(b"\n") < 2:
            text += shown.read(4096)
    assert "a\ufffd2Jb\ufffd[2Jc" in text.decode()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["export --study", "status --study", "check --format json"])
def test_output_to_a_full_disk_is_a_message(sqlite_study, command, capsys, monkeypatch):
    make_round(sqlite_study, items=1)
    (sqlite_study.folder / "paper.md").write_text("The accuracy is 0.91.")
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        with pytest.raises(SystemExit) as ended:
            main([*command.split(), str(sqlite_study.folder)])
    assert ended.value.code == 2 and "No space left" in capsys.readouterr().err
