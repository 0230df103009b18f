"""A lead runs the protocol from the command line."""

import shlex

import pytest
from click.testing import CliRunner

from annotator.cli import main
from annotator.store.models import Submission
from annotator.study.raters.people import find_person, person_for_link
from tests.support.factories import label_all, label_next
from tests.support.stored import everything, rows_of
from tests.support.submissions import write_submission


def runner_for(study, database_url=None):
    def run(line, status=0):
        env = {"WHICHRUN_STUDY": str(study.folder), "WHICHRUN_DATABASE_URL": database_url}
        result = CliRunner().invoke(main, shlex.split(line), env=env, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    return run


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "abc":
        write_submission(tmp_path / name)


def test_the_whole_protocol(study, database_url, tmp_path):
    run = runner_for(study, database_url)
    (tmp_path / "meta.csv").write_text("Submission;Agent\r\na;x\r\nb;x\r\nc;y\r\n;\r\n")
    assert "a: added, 10 claims" in run("add a b c meta.csv --meta meta.csv")
    assert [row.agent for row in rows_of(study, Submission)] == ["x", "x", "y"]
    assert "Reserved 1 submission" in run("reserve 1")
    link = run("invite rater-1 --url https://example.org/lab/").splitlines()[-1]
    first = person_for_link(study, link.removeprefix("https://example.org/lab/sign-in/"))
    run("invite rater-2")
    run("invite lead --role lead")
    second = find_person(study, "rater-2")

    draw = "sample dev --per-submission 2 --practice 1 --repeats 1 --split submission"
    assert "would have 4 claims" in run(f"{draw} --preview")
    run(draw)
    assert "== dev-001: no answer yet" in run("practice dev")
    assert "is open" in run("practice dev dev-001 'Wrong Source' --explanation 'Another run.'")
    assert len(label_all(study, first)) == 6
    (tmp_path / "guide.md").write_text("# Stricter\n\t👩\u200d💻\n", encoding="utf-8-sig")
    run("guide guide.md --summary Stricter")
    assert run("guide") == "# Stricter\n\t👩\u200d💻\n" != run("guide --version 1")
    run("return dev dev-002 rater-1 --comment 'Which run?'")
    label_next(study, first, "B")
    label_all(study, second)
    assert "0 items that await a label and 1 that" in run("close dev", 2)
    assert "dev-002  disagreement  traceable, wrong-source" in run("rule dev")
    assert "In the paper" in run("rule dev dev-002 --as lead")
    assert "role of" in run("rule dev dev-002 traceable --as rater-1", 2)
    run("rule dev dev-002 traceable --as lead --reason 'It is run 5.'")
    run("close dev")

    run("freeze chosen --scorer published --tau 0.1")
    assert "cannot be edited" in run("freeze chosen --scorer published --tau 0.2", 2)
    run("sample final --confirm --point chosen --target 90% --second 3 --second-rater rater-2")
    assert [len(label_all(study, person)) for person in (first, second)] == [10, 3]
    run("revoke rater-2 --deactivate")
    assert "up to date" in run("rescore")
    assert "Round final (confirmation, open): 10 items, 0 unfinished" in run("status")
    actions = {line.split()[3] for line in run("status --audit").splitlines()}
    assert {"draw", "freeze", "revision", "ruling", "look", "close", "deactivate"} <= actions


def test_mistakes_name_their_cause_and_change_nothing(sqlite_study):
    run = runner_for(sqlite_study)
    assert "whichrun add" in run("sample dev", 2)
    run("add a b")
    run("sample dev --per-submission 2")
    before = everything(sqlite_study)
    for line, cause in {
        "add nowhere": "is not a folder",
        "add c --meta nothing.csv": "cannot be read",
        "sample dev": "already a round",
        "sample x --certified-share 40": "not a share",
        "sample x --point tight": "no operating point",
        "sample x --practice 99": "can spare",
        "sample x --per-agent 1": "has no agent",
        "sample x --seed 99999999999": "A seed",
        "sample x --confirm": "--target",
        "sample x --second 1 --second-rater nobody --preview": "no rater called",
        "sample x --reference best": "none of these",
        "sample x --study elsewhere": "no study",
        "reserve 5": "in no round",
        "freeze p --scorer magic --tau 0.1 --rho 0.1": "no scorer",
        "close deb": "The study has: dev",
        "invite x --url example.org": "https://",
        "invite x --days nan": "can last",
        "revoke nobody": "no rater called",
        "rescore z": "no submission called",
        "practice dev": "no practice items",
        "guide --version 2": "1 version",
    }.items():
        assert cause in run(line, 2), line
    assert everything(sqlite_study) == before


def test_names_cannot_drive_the_terminal(sqlite_study, tmp_path):
    run = runner_for(sqlite_study)
    (tmp_path / "meta.csv").write_text("submission,agent\na,[bold]x\x1b[2J\n")
    run("add a --meta meta.csv")
    assert "[bold]x�[2J" in run("status")
