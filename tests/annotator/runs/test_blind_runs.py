import json
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from annotator.frozen_runs.receipts import verify_frozen_run
from annotator.runs.report_form import form_problems, split_findings
from tests.support.commands import output, refusal, run
from tests.support.folders import write_folder
from tests.support.runs import AGENT, TASK, scripted_run

COMMON = {"PublicTaskContract.md", "LaunchPrompt.md", "validate_output.py"}
INPUTS = {"ResearchObjective.md", "DATA_GUIDE.md", "data_manifest.json", "data/seedlings.csv"}
# It leaves a process in its group, and one that has left both the group and its parent.
STRAGGLERS = """
sleep 600 & echo $! > {run_root}/pids
(setsid sh -c 'echo $$ >> {run_root}/pids; exec sleep 600' &)
until [ $(wc -l < {run_root}/pids) = 2 ]; do sleep 0.02; done; touch {run_root}/ready
"""


@pytest.fixture
def task(tmp_path):
    return shutil.copytree(TASK, tmp_path / "clone" / "tasks" / TASK.name)


def receipt(folder):
    return json.loads((folder / "run_receipt.json").read_text())


def inputs_of(folder):
    workspace = folder / "workspace"
    files = (path.relative_to(workspace) for path in workspace.rglob("*") if path.is_file())
    return {file.as_posix() for file in files if file.parts[0] != "output"}


def shell(folder, script, *options):
    """The scripted agent, and then the script."""
    command = ("sh", "-c", f'"$0" "$1"; {script}', *AGENT)
    return ("run", TASK, "--out", folder, "--agent", "a", *options, "--", *command)


def survivors(folder):
    pids = [int(pid) for pid in (folder / "pids").read_text().split()]
    assert len(pids) == 2
    running = (p for p in psutil.process_iter(["status"]) if p.info["status"] != "zombie")
    return [process for process in running if process.pid in pids]


def test_a_run_is_blind_and_its_receipt_verifies(tmp_path):
    folder = scripted_run(tmp_path / "run")

    assert inputs_of(folder) == INPUTS | COMMON
    frozen = verify_frozen_run(folder)
    assert (frozen.agent, frozen.task) == ("scripted", "dose_response")
    check = subprocess.run([sys.executable, "-I", folder / "workspace" / "validate_output.py"])
    assert check.returncode == 0
    assert "exists" in refusal("run", TASK, "--out", folder, "--agent", "a", "--", *AGENT)


def test_a_clone_gives_its_common_files_and_none_of_its_assets(task, tmp_path, monkeypatch):
    files = {
        "agents/PublicTaskContract.md": "Theirs",
        "agents/validate_output.py": "",
        "agents/launcher/effective_user_prompt.txt": "Their prompt",
        "evaluation/evaluator/tasks/dose_response/validation_anchors.json": "{}",
    }
    write_folder(tmp_path / "clone", files)
    monkeypatch.setenv("WHICHRUN_LLM_KEY", "the judge's key")
    command = ("--agent", "a", "--", "sh", "-c", "cat {prompt}; env")

    run("run", task, "--out", tmp_path / "run", *command)

    assert inputs_of(tmp_path / "run") == INPUTS | COMMON
    printed = (tmp_path / "run" / "stdout.txt").read_text()
    assert printed.startswith("Their prompt")
    assert "judge's key" not in printed
    assert "inside" in refusal("run", task, "--out", tmp_path / "clone" / "run", *command)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ("echo 1,sun,2 >> data/seedlings.csv", (), "data/seedlings.csv was edited"),
        ("touch data/more.csv", (), "data/more.csv was added"),
        ("rm data_manifest.json", (), "--write-manifest"),
        ("cp validation_anchors.json data/", ["--write-manifest"], "scoring asset"),
        ("cp validation_anchors.json data/notes.txt", ["--write-manifest"], "scoring asset"),
        ("ln -s ../validation_anchors.json data/a", ["--write-manifest"], "a link"),
        ("ln -sf validation_anchors.json DATA_GUIDE.md", (), "a link"),
    ],
)
def test_a_task_that_is_not_as_listed_or_not_blind_is_refused(
    task, tmp_path, change, options, message
):
    subprocess.run(change, shell=True, cwd=task, check=True)

    command = ("--out", tmp_path / "run", "--agent", "a", *options, "--", *AGENT)

    assert message in refusal("run", task, *command)
    assert not (tmp_path / "run").exists()


def test_a_command_that_does_not_exist_leaves_no_run(tmp_path):
    command = ("--out", tmp_path / "run", "--agent", "a", "--", "no-such-agent")

    assert "cannot be started" in refusal("run", TASK, *command)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("echo 1 >> data/seedlings.csv", "The inputs changed: data/seedlings.csv was edited."),
        ("ln -s ../data output/link", "link or special file: output/link."),
        ("rm -r output", "link or special file: output."),
        ("rm output/Result.md", "The output has no Result.md."),
        ("exit 3", "exit status 3"),
    ],
)
def test_the_receipt_says_what_went_wrong(tmp_path, script, problem):
    result = run(*shell(tmp_path / "run", script))

    assert (result.exit_code, receipt(tmp_path / "run")["status"]) == (1, "failed")
    [given] = receipt(tmp_path / "run")["problems"]
    assert problem in given
    assert problem in result.stderr


def test_no_process_outlives_a_run_that_ends_by_itself(tmp_path):
    output(*shell(tmp_path / "run", STRAGGLERS))

    assert survivors(tmp_path / "run") == []


def test_a_time_out_ends_the_agent(tmp_path):
    command = ("--agent", "a", "--timeout", 2, "--", "sh", "-c", f"{STRAGGLERS}sleep 600")

    assert run("run", TASK, "--out", tmp_path / "run", *command).exit_code == 1
    assert receipt(tmp_path / "run")["status"] == "timed_out"
    assert survivors(tmp_path / "run") == []


def test_ctrl_c_ends_the_agent_and_still_gives_a_receipt(tmp_path):
    command = map(str, shell(tmp_path / "run", f"{STRAGGLERS}sleep 600"))
    with subprocess.Popen([sys.executable, "-m", "annotator", *command]) as process:
        while not (tmp_path / "run" / "ready").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)

    assert process.returncode == 130
    assert receipt(tmp_path / "run")["problems"] == ["The run was interrupted."]
    assert survivors(tmp_path / "run") == []


@pytest.mark.parametrize(
    "report",
    [
        "## Finding 1: a\nONE\n### Evidence\n**Finding 2** differs\n## finding 2\nTWO\n## End\nno",
        "**Discovery 1.** ONE\n\n**DISCOVERY 2** TWO\n# Methods\nno",
        "- **D1**: short\n- **D2**: short\n# D1\nONE, at length\n# D2\nTWO, at length\n# D1.5 no",
        "### **Finding #1**\nONE\n```\n# Finding 3\n```\n### Finding 2 (D3)\nTWO",
    ],
)
def test_findings_are_split_however_they_are_headed(report):
    first, second = split_findings(report)

    assert "ONE" in first.text
    assert "TWO" not in first.text
    assert "TWO" in second.text
    assert not second.text.endswith("no")


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"result.MD": "# Finding 1\n# Finding 3\na.py"}, "It has: 1, 3."),
        ({"result.MD": "# Finding 1\n# Finding 2"}, "which code to run"),
        ({"a.py": None}, "no code"),
        ({"plot.png": None}, "no result file"),
    ],
)
def test_the_form_of_the_output(tmp_path, change, problem):
    files = {"result.MD": "# Finding 1\n# Finding 2\nRun a.py", "a.py": "", "plot.png": ""}
    changed = {name: text for name, text in (files | change).items() if text is not None}

    assert form_problems(write_folder(tmp_path / "good", files)) == []
    [found] = form_problems(write_folder(tmp_path / "bad", changed))
    assert problem in found
