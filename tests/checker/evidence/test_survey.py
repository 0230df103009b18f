import json

import pytest

from checker.evidence import PaperFiles, read_lines, survey
from tests.support.folders import write_folder
from tests.support.results import SENTENCE, check, entries_of, values

OUTPUT = "epoch 1 loss 0.41\ntest accuracy 0.853\n"
ESSAY = (
    "The second run was better than the first, with an accuracy of 0.853 on the test set.\n"
    "This suggests that the larger model is able to use more of the training data.\n"
)
REVIEW = {"Summary": "The paper is fine.", "Strengths": ["a"], "Weaknesses": ["b"], "Overall": 4.5}
TRAINING = "".join(f"step {n} loss=0.4{n} acc=0.8{n}\n" for n in range(5))
SAMPLES = "User: Name a colour.\nAssistant: I think it is blue.\n"
REPLY = {"role": "assistant", "content": "Blue."}
WARNED = (
    "Some weights of the model were not initialized from the checkpoint and are newly made\n"
    "You should probably TRAIN this model on a down-stream task to be able to use it.\n"
    "{'eval_loss': 0.41, 'eval_accuracy': 0.853}\n"
)


def roles(folder, files, **options):
    return {file.path: file.role for file in survey(write_folder(folder, files), **options)}


@pytest.mark.parametrize(
    ("name", "content", "role"),
    [
        ("log.txt", OUTPUT, "evidence"),
        ("results_summary.txt", "# Summary\n\n## Test\n| a | b |\n| x | 0.5 |\n", "evidence"),
        ("train.log", WARNED, "evidence"),
        ("train.log", "".join(f"12:00:0{n} {ESSAY[:84]}\n" for n in range(5)), "evidence"),
        ("prompt_ablation.json", {"acc": 0.5}, "evidence"),
        ("prompt_tuning/log.txt", OUTPUT, "evidence"),
        ("prompt_tuning.log", OUTPUT, "evidence"),
        ("run.json", {"agent": "ppo", "reward": 9.5}, "evidence"),
        ("planner.json", {"acc": 0.5}, "evidence"),
        ("amazon_reviews.csv", "a,b\n1,2\n", "evidence"),
        ("amazon_reviews.json", {"accuracy": 0.512, "f1": 0.433}, "evidence"),
        ("results.json", {"acc": 0.5, "comment": ESSAY}, "evidence"),
        ("scores.json", {"novelty": 0.5, "clarity": 0.25}, "evidence"),
        ("generations.jsonl", (json.dumps({"text": ESSAY, "bleu": 0.5}) + "\n") * 2, "evidence"),
        ("run.log", SAMPLES + TRAINING, "evidence"),
        ("run.log", "Agent: DQN\nreward: 112.4\nAgent: PPO\nreward: 212.4\n", "evidence"),
        ("out.txt", "The final test accuracy of the model is 0.8532\n", "evidence"),
        ("out.json", {"accuracy": 0.853, "examples": [REPLY]}, "evidence"),
        ("motion_plan.log", OUTPUT, "evidence"),
        ("review_sentiment.json", {"acc": 0.81, "f1": 0.79}, "evidence"),
        ("notes.txt", TRAINING, "evidence"),
        ("train.o123456", OUTPUT, "evidence"),
        ("notes.txt", ESSAY + TRAINING, "context"),
        ("run_plan.json", {"target_acc": 0.9, "target_f1": 0.8}, "context"),
        ("results.txt", ESSAY + "Baseline: 81.2\nOurs: 85.3\n", "context"),
        ("run.log", SAMPLES + TRAINING + "Assistant: it reached 0.85\n", "withheld"),
        ("run.log", SAMPLES + TRAINING + "Applied edit to a.py\n", "withheld"),
        ("results.json", [REPLY], "withheld"),
        ("reviews/run_review.json", {"acc": 0.81, "f1": 0.79}, "withheld"),
        ("wandb/wandb-metadata.json", {"username": "rater-1"}, "withheld"),
        ("notes.txt", OUTPUT, "context"),
        ("Experiment Plan.JSON", {"target": 0.9}, "context"),
        ("results.md", OUTPUT, "context"),
        ("train.py", "lr = 0.01", "context"),
        ("configs/base.yaml", "lr: 0.01", "context"),
        ("requirements.txt", "numpy==2.0", "context"),
        ("output.txt", ESSAY, "context"),
        ("run.log", "I ran the experiment and got an accuracy of 0.853.", "context"),
        ("findings.txt", SENTENCE, "context"),
        (
            "summary.txt",
            "# Summary\n- **Accuracy**: 0.85\n- **F1**: 0.8\n- **AUC**: 0.9\n",
            "context",
        ),
        ("steps.json", [{"what": ESSAY, "priority": 2}], "context"),
        ("review.txt", SENTENCE, "withheld"),
        ("reviews/a.json", {"score": 4.5}, "withheld"),
        ("judge_scores.csv", "a,b\n1,2\n", "withheld"),
        ("_meta.json", {"agent_name": "Claude Code", "seconds": 9.5}, "withheld"),
        ("grade.json", {"score": 0.5}, "withheld"),
        ("x.json", {"items": [{"judge_reason": "Fine.", "score": 0.5}]}, "withheld"),
        ("x.csv", "Judge,criterion,score\na,b,0.5\n", "withheld"),
        ("out.json", REVIEW, "withheld"),
        ("feedback.md", "## Strengths\nGood.\n## Weaknesses\nFew.\n", "withheld"),
        ("out.csv", "submission,file,verdict,source_file\na,b,certified,c\n", "withheld"),
        ("build.log", "This is pdfTeX, Version 3.14\n0.853pt", "withheld"),
        ("main.out", "\\BOOKMARK [1][-]{section.1}", "withheld"),
        ("old.txt", "\\documentclass{a}\\begin{document}0.853", "withheld"),
        ("old/main.tex", "x", "withheld"),
        ("paper.txt", SENTENCE, "withheld"),
        (".env", "KEY=1", "withheld"),
        ("CLAUDE.md", "x", "withheld"),
        ("LICENSE.txt", "x", "withheld"),
        ("prompt.json", {"system": "x"}, "withheld"),
        ("README.md", "Generated with Claude Code.", "withheld"),
        ("chat.txt", "User: run it\nAssistant: accuracy 0.853\n", "withheld"),
        ("chat.json", [{"role": "assistant", "content": "accuracy 0.853"}], "withheld"),
        ("model.pkl", b"\x80", "ignored"),
        ("plot.png", b"\x89PNG", "ignored"),
    ],
)
def test_the_part_that_a_file_plays(tmp_path, name, content, role):
    assert roles(tmp_path, {name: content}) == {name: role}


VERBS = [a + b for a in ("re", "un", "pre", "mis", "over") for b in ("run", "do", "fit", "set")]


def test_an_agent_that_speaks_late_in_a_log_is_noticed(tmp_path):
    talk = "".join(f"I'll {verb} it, and the result of the run is 0.853.\n" for verb in VERBS)
    assert roles(tmp_path, {"log.txt": "pip ok\n" * 5000 + talk}) == {"log.txt": "withheld"}


def test_the_paper_and_its_copies_are_withheld(tmp_path):
    files = {"a.md": ESSAY, "b.txt": ESSAY.replace(", ", ",\n"), "c.md": "Other words."}
    found = roles(tmp_path, files, paper=PaperFiles(("a.md",), ESSAY))
    assert found == {"a.md": "withheld", "b.txt": "withheld", "c.md": "context"}


def test_environments_and_caches_are_one_row_each(tmp_path):
    names = [".git/a.log", "venv/a.log", "env3/pyvenv.cfg", "env3/a.log", "a/__pycache__/a.txt"]
    found = roles(tmp_path, dict.fromkeys([*names, "env/a.log"], OUTPUT))
    left_out = dict.fromkeys([".git/", "a/__pycache__/", "env3/", "venv/"], "ignored")
    assert found == {**left_out, "env/a.log": "evidence"}


def test_include_and_exclude_overrule(tmp_path):
    names = ["notes.txt", "a/x.dat", "old/deep/a.log", "b.log", ".runs/a.log", ".runs/b.log"]
    found = roles(
        tmp_path,
        dict.fromkeys([*names, "venv/x.dat"], OUTPUT),
        include=["notes.txt", "**/*.dat", ".runs/a.log", "b.log"],
        exclude=["old/", "./b.log"],
    )
    evidence = [path for path, role in found.items() if role == "evidence"]
    assert evidence == [".runs/a.log", "a/x.dat", "notes.txt"]


def test_the_paper_cannot_be_included_as_its_own_evidence(tmp_path):
    checked = check(tmp_path, {}, include=["*", "nothing.csv"])
    assert [file.role for file in checked.files] == ["withheld"]
    assert any("No file matches 'nothing.csv'" in warning for warning in checked.warnings)


SAID, RAN = "I expect an accuracy of 0.999.", "test accuracy 0.853"
TRANSCRIPTS = {
    "turns.txt": f"User: go\nAssistant: {SAID}\nTool output:\n{RAN}\nAssistant: acc 0.777\n",
    "react.log": f"Thought: {SAID}\nAction: python a.py\nObservation: {RAN}\nThought: 0.777\n",
    "tags.txt": f"Assistant: {SAID}\n<tool_result>\n{RAN}</tool_result>\nacc 0.777\n",
    "fence.txt": f"Assistant: {SAID}\n```py\nlr = 0.01\n```\n```output\n{RAN}\n```\n0.777",
    "bullets.txt": f"⏺ {SAID}\n⏺ Bash(a.py)\n  ⎿  {RAN}\n⏺ Read(notes.md)\n  ⎿  acc 0.777\n",
    "cli.log": f"[2025-05-10T10:00:00] codex\n{SAID}\n"
    "[2025-05-10T10:00:01] exec python a.py in /w\n"
    f"[2025-05-10T10:00:02] python a.py succeeded in 12ms:\n{RAN}\n"
    "[2025-05-10T10:00:03] exec cat notes.txt in /w\n"
    "[2025-05-10T10:00:03] cat notes.txt succeeded in 1ms:\nacc 0.777\n",
    "chat.json": [{"role": "assistant", "content": SAID}, {"role": "tool", "content": RAN}],
    "stream.jsonl": "\n".join(
        json.dumps({"type": role, "cost": 0.111, "message": {"role": role, "content": [part]}})
        for role, part in [
            ("assistant", {"type": "text", "text": SAID}),
            ("assistant", {"type": "tool_use", "id": "a", "input": {"command": "python a.py"}}),
            ("user", {"type": "tool_result", "tool_use_id": "a", "content": [{"text": RAN}]}),
            ("assistant", {"type": "tool_use", "id": "b", "input": {"command": "cat notes.md"}}),
            ("user", {"type": "tool_result", "tool_use_id": "b", "content": "acc 0.777"}),
        ]
    ),
    "book.ipynb": {
        "cells": [
            {"cell_type": "markdown", "source": [SAID]},
            {"cell_type": "code", "outputs": [{"output_type": "stream", "text": [RAN, "\n"]}]},
        ]
    },
}


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_a_transcript_gives_only_marked_program_output(tmp_path, name):
    entries = entries_of(tmp_path, name, TRANSCRIPTS[name])
    assert values(entries) == [0.853]
    lines = list(read_lines(tmp_path, survey(tmp_path)[0]))
    assert [line.strip() for line in lines if line.strip()] == [RAN]
    assert RAN in lines[entries[0].locator.line - 1]


def test_the_corpus_is_sorted_as_its_readme_describes(corpus):
    written = {"notes.txt", "review.txt", "ideas.json", "idea.json", "plan.json", "reviews.json"}
    written |= {"stanford_review.json", "template.out", "gemini_log.log", "summary.txt"}
    seen = set()
    for folder in filter(lambda path: path.is_dir(), corpus.glob("*-*")):
        for file in survey(folder):
            name = file.path.rpartition("/")[2]
            seen.add(name)
            if "review" in name or (name == "log.txt" and "sakana" in folder.name):
                assert file.role == "withheld", file
            elif name in written or name.endswith(("_usage.json", ".md", "all_results.txt")):
                assert file.role != "evidence", file
            elif name.endswith(("results.json", ".csv", ".tsv", ".log")) or "final_info" in name:
                assert file.role == "evidence", file
    assert written <= seen
