"""What `--help` says, and what it costs."""

import re
import subprocess
import sys

import pytest

from tests.release.surface import commands, recorded_surface
from tests.support.commands import output, refusal
from tests.support.servers import ROOT


def test_every_command_is_listed_once_on_one_line_under_those_who_use_it():
    sections = dict(re.findall(r"^(\w.*\)):\n((?:  .*\n)+)", output("--help"), re.M))
    under = [
        (line.split()[0], who) for who, lines in sections.items() for line in lines.splitlines()
    ]
    recorded = {line.split()[1] for line in recorded_surface() if line.startswith("command ")}
    assert sorted(name for name, _ in under) == sorted(recorded)
    assert under[0][0] == "check"
    for name, who in {"check": "reviewers", "start": "annotators", "sample": "leads"}.items():
        assert who in dict(under)[name]


def test_the_list_imports_no_command():
    script = """
import sys
from annotator.cli import main
main(["--help"], standalone_mode=False)
heavy = ("annotator.cli.check", "numpy", "pandas", "flask", "sqlalchemy")
sys.exit(", ".join(name for name in heavy if name in sys.modules) or 0)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and "top-up" in done.stdout


def test_each_commands_help_is_whole_and_says_what_its_options_are_for():
    for name, command in commands().items():
        assert not re.search(r"[a-z],?\.\.\.\n|INTEGER RANGE", output(*name.split(), "--help")), (
            name
        )
        for option in (p for p in command.params if p.param_type_name == "option"):
            assert not option.help.startswith("["), (name, option.name)


@pytest.mark.parametrize(("typed", "meant"), [("chek", "check"), ("topup", "top-up")])
def test_a_mistyped_command_is_answered_with_the_nearest(typed, meant):
    assert f"'{meant}'" in refusal(typed)
