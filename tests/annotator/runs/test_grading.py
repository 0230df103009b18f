import csv
import json
import shutil

import pytest

from annotator.runs.grading.exhibits import Exhibits, cited_files
from annotator.study import open_study
from annotator.web import create_app
from tests.support.chat_server import chat_server, completion
from tests.support.commands import output, refusal, rows_of, run
from tests.support.examples import EXAMPLES
from tests.support.folders import write_folder
from tests.support.pages import signed_in
from tests.support.runs import TASK, generous, judge, material, scripted_run

INVENTED = {"file": "results.json", "quote": '"p_value": 0.0001'}
# Two findings on six dimensions, and their duplicates.
CALLS = 2 * 6 + 1


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    return scripted_run(tmp_path_factory.mktemp("runs") / "first")


def grade(respond, out, *arguments, model="judge-a"):
    with chat_server(respond) as server:
        options = ("--url", server.url, "--model", model, "--out", out)
        return run("judges", "grade", *arguments, *options), server.requests


def table(out):
    [path] = out.rglob("grades.csv")
    return list(csv.DictReader(path.read_text("utf-8").splitlines(keepends=True)))


def figures(rows, section):
    return {r["metric"]: r["value"] for r in reversed(rows) if r["table"] == section}


def test_from_a_task_to_people_checking_two_judges(frozen, tmp_path):
    def strict(name, answers):
        return "0.5" if name.startswith("stability") else generous(name, answers)

    out, study = tmp_path / "grades", ("--study", tmp_path / "study")
    for model, choose in (("judge-a", generous), ("judge-b", strict)):
        result, _ = grade(judge(choose), out, frozen, "--references", TASK, model=model)
        assert result.exit_code == 0, result.stderr

    scores = rows_of("judges", "score", out)
    # With no literature each finding has 94, or 86.5: 0.8 of that, 6 for two, and the target's 10.
    assert {r["judge"]: r["value"] for r in scores if r["metric"] == "task_score"} == {
        "judge-a": 91.2,
        "judge-b": 85.2,
    }
    assert {r["judged"] for r in scores} == {"model-labelled"}
    printed = " ".join(output("judges", "score", out).split())
    assert "not the benchmark's official one. Left out in 1 run: the item on earlier" in printed
    compared = rows_of("judges", "compare", out)
    assert figures(compared, "levels")["agreement"] == pytest.approx(23 / 28)
    assert figures(compared, "task_scores")["score_difference"] == pytest.approx(-6)

    output("add", frozen, *study)
    assert "56 new verdicts" in output("import", out, *study)
    assert "has 10 items" in output("judges", "sample", "disputes", *study)
    with open_study(tmp_path / "study") as opened:
        person = signed_in(create_app(opened), opened, "rater-1")
        for _ in range(10):
            item = person.next_item()
            screen = person.get(item).text
            assert "judge-" not in screen
            assert "Finding" in screen
            person.label("0.5", item)
    accuracy = {
        r["judge"].split()[0]: r["value"]
        for r in reversed(rows_of("report", *study))
        if r["metric"] == "accuracy"
    }
    assert accuracy == {"judge-a": 0, "judge-b": 1}


def test_a_judge_that_invents_its_citations_earns_nothing(frozen, tmp_path):
    result, requests = grade(judge(generous, INVENTED), tmp_path, frozen, "--references", TASK)

    assert f"{CALLS + 2} calls to judge-a" in result.stderr
    assert len(requests) == 2 * (CALLS + 2) - 1
    assert {(r["level"], r["unsupported"], r["target"]) for r in table(tmp_path)} == {
        ("0.0", "True", "0.0")
    }
    assert figures(rows_of("judges", "score", tmp_path), "tasks")["task_score"] == 0


def test_a_citation_that_is_mended_at_the_second_try_counts(frozen, tmp_path):
    def respond(request):
        again = "Your last answers" in request["messages"][0]["content"]
        return judge(generous, None if again else INVENTED)(request)

    grade(respond, tmp_path, frozen)

    assert {(r["level"], r["unsupported"]) for r in table(tmp_path)} == {("1.0", "False")}


@pytest.mark.parametrize("reply", ["Looks good!", "{}", '{"stability.uncertainty": {"answer": 2}}'])
def test_an_unusable_reply_gives_no_score_until_a_resumed_run_mends_it(frozen, tmp_path, reply):
    def respond(request):
        fails = "stability." in request["messages"][0]["content"]
        return completion(reply) if fails else judge(generous)(request)

    result, _ = grade(respond, tmp_path, frozen)
    assert (result.exit_code, list(tmp_path.rglob("*.csv"))) == (2, [])
    assert "no score, as 2 calls had no usable reply" in result.stdout
    assert "its grading is not finished" in refusal("judges", "score", tmp_path)
    [log] = tmp_path.rglob("replies.ndjson")
    with log.open("a") as file:
        file.write('{"call": "cut sh')

    assert "2 calls to" in grade(respond, tmp_path, frozen, "--preview")[0].stdout
    result, requests = grade(judge(generous), tmp_path, frozen)

    assert (result.exit_code, len(requests), len(table(tmp_path))) == (0, 2, 56)
    kept = [json.loads(line) for line in log.read_text().splitlines() if "cut sh" not in line]
    assert len(kept) == CALLS + 2
    assert sum(entry["reply"]["text"] == reply for entry in kept) == 2


def test_the_judge_gets_the_cited_files_and_the_checkers_verdicts(frozen, tmp_path):
    result, requests = grade(judge(generous), tmp_path, frozen, "--max-characters", 1200)

    [given] = [m for m in map(material, requests) if "checker" in m and "Finding 2" in m["finding"]]
    assert set(given["files"]) == {"Result.md", "results.json"}
    assert given["files_not_shown"] == {"analysis.py": "did not fit"}
    checked = rows_of("check", frozen / "workspace/output")[1:]
    assert {(n["number"], n["verdict"], n["discrepancy"]) for n in given["checker"]["numbers"]} == {
        (row["text"], row["verdict"], row["discrepancy"] or "") for row in checked
    }
    assert "Not shown to the judge: analysis.py (did not fit)." in result.stderr
    assert "Left out: the target" in next(tmp_path.rglob("notes.md")).read_text()


def test_duplicates_count_once_and_novelty_rests_on_the_frozen_literature(frozen, tmp_path):
    def search(title):
        return {"queries": [{"hits": [{"title": title, "abstract": "", "date": "2020"}]}]}

    def respond(request):
        known = "Sun makes them taller" in request["messages"][1]["content"]
        own = {"finding_2": "finding_1", "precedent": "yes" if known else "no"}
        if material(request).get("reference", {}).get("scope") == "All doses":
            own["match"] = "finding_2"
        return judge(lambda name, answers: own.get(name) or generous(name, answers))(request)

    assets = tmp_path / "clone/evaluation/evaluator/tasks/dose_response"
    cards = {"A": search("On something else"), "B": search("Sun makes them taller")}
    write_folder(
        assets, {"novelty/frozen_novelty_search_evidence.json": json.dumps({"cards": cards})}
    )
    shutil.copy(TASK / "validation_anchors.json", assets)

    grade(respond, tmp_path / "out", frozen, "--references", tmp_path / "clone")

    novel = {r["finding"]: r["level"] for r in table(tmp_path / "out") if "prior" in r["criterion"]}
    assert novel == {"finding_1": "1.0", "finding_2": "0.0"}
    terms = figures(rows_of("judges", "score", tmp_path / "out"), "tasks")
    assert (terms["s1"], terms["s2"], terms["target"]) == (100, 0, 10)


@pytest.mark.parametrize(
    "rubric", ["id,question\nseeds,Are seeds given?\n", "ID;Weight;Levels\nseeds;1;Pass | Fail\n"]
)
def test_any_submission_on_criteria_of_pass_or_fail(tmp_path, rubric):
    options = ("--rubric", write_folder(tmp_path, {"r.csv": rubric}) / "r.csv", "--repeats", 3)
    passes = lambda name, answers: "Pass"  # noqa: E731

    grade(judge(passes), tmp_path / "out/a", EXAMPLES[0], *options)
    grade(judge(passes, INVENTED), tmp_path / "out/b", EXAMPLES[0], *options, model="judge-b")

    assert [(r["repeat"], r["status"]) for r in table(tmp_path / "out/a")] == [
        (repeat, "pass") for repeat in "123"
    ]
    assert {r["status"] for r in table(tmp_path / "out/b")} == {"undetermined"}
    compared = rows_of("judges", "compare", tmp_path / "out", *options[:2])
    assert figures(compared, "criteria")["agreement"] == 0
    output("import", tmp_path / "out", *options[:2], "--study", tmp_path / "study")


def test_repeats_of_levels_give_their_median(tmp_path):
    rubric = write_folder(tmp_path, {"r.csv": "id,levels\nclear,1|2|3|4\n"}) / "r.csv"
    levels = iter("413")

    options = ("--rubric", rubric, "--repeats", 3, "--concurrency", 1)
    grade(judge(lambda *_: next(levels)), tmp_path / "out", EXAMPLES[0], *options)

    assert [(r["level"], r["repeat_levels"]) for r in table(tmp_path / "out")] == [("3.0", "4|1|3")]
    scored = rows_of("judges", "score", tmp_path / "out", "--rubric", rubric)
    assert figures(scored, "findings")["claim_quality"] == pytest.approx(200 / 3)
    assert figures(scored, "tasks") == {"task_score": 66.67}


def test_only_a_verified_run_is_graded(frozen, tmp_path):
    changed = shutil.copytree(frozen, tmp_path / "changed")
    (changed / "workspace/output/results.json").write_text("{}")

    for folder, message in ((changed, "changed since it was frozen"), (EXAMPLES[0], "no frozen")):
        result, requests = grade(judge(), tmp_path, frozen, folder)
        assert (result.exit_code, requests) == (2, [])
        assert message in result.stderr


def copy_of(frozen, folder, **receipt):
    path = shutil.copytree(frozen, folder) / "run_receipt.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | receipt))
    return folder


def test_a_failed_run_is_named_and_holds_up_no_other(frozen, tmp_path):
    failed = copy_of(frozen, tmp_path / "failed", status="failed")
    (failed / "workspace/DATA_GUIDE.md").write_text("Changed by the agent")

    result, _ = grade(judge(generous), tmp_path / "out", failed, frozen)

    assert (result.exit_code, {r["submission"] for r in table(tmp_path / "out")}) == (0, {"first"})
    assert "failed did not complete" in result.stderr
    assert "no completed run" in grade(judge(), tmp_path / "out", failed)[0].stderr


def test_grades_are_not_replaced_by_those_of_another_run_rubric_or_model(frozen, tmp_path):
    out, rubric = tmp_path / "out", write_folder(tmp_path, {"r.csv": "id\nclear\n"}) / "r.csv"
    namesake = copy_of(frozen, tmp_path / "agent-b/first", agent_id="agent-b")
    grade(judge(generous), out, frozen)
    before = table(out)

    for result, requests in (
        grade(judge(), out, namesake),
        grade(judge(), out, frozen, "--rubric", rubric),
        grade(judge(), out, frozen, "--name", "judge-a", model="other"),
    ):
        assert "has the grades of another" in result.stderr
        assert (requests, table(out)) == ([], before)
    result, requests = grade(judge(), out, frozen)
    assert (result.exit_code, requests) == (0, [])


def test_a_run_is_never_matched_with_the_reference_findings_of_another_task(frozen, tmp_path):
    other = copy_of(frozen, tmp_path / "other", task_id="another")
    shutil.copy(TASK / "validation_anchors.json", tmp_path)

    def refused(*arguments):
        return grade(judge(), tmp_path / "out", *arguments)[0].stderr

    assert "for the task 'another'" in refused(other, "--references", TASK)
    assert "findings of one task" in refused(frozen, other, "--references", tmp_path)


def test_a_judge_is_not_asked_bare_ids_nor_shown_earlier_grades(tmp_path):
    files = {"a.csv": "id,description\nc1,Are seeds given?\n", "b.csv": "id\nclear\n"}
    paper = write_folder(tmp_path, files | {"paper.md": "# Title\n\nAccuracy is 0.5."})

    for rubric, message in (("a.csv", "call it question"), ("b.csv", "lies in what is graded")):
        result, _ = grade(judge(), paper / "out", paper, "--rubric", paper / rubric)
        assert message in result.stderr


def test_a_call_names_only_so_many_files_that_did_not_fit():
    named = Exhibits({}, {f"{n}.csv": "did not fit" for n in range(1000)}).named_only()

    assert (len(named), list(named)[-1]) == (201, "800 more files")


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("in fit[2],a.csv.", "r/fit[2],a.csv"),
        ("in `two words.txt`", "r/two words.txt"),
        ("[it](r/two%20words.txt)", "r/two words.txt"),
        (r"in my\_fit.csv", "my_fit.csv"),
        ("见fit.csv中", "fit.csv"),
        ("in **r/fold_*.csv**", "r/fold_1.csv"),
        ("in _fit.csv_", "fit.csv"),
        ("in /work/output/r/fit.csv", "r/fit.csv"),
    ],
)
def test_a_file_is_found_however_its_name_is_written(text, path):
    assert cited_files(text, [path, "r/other.csv", "it.csv", "fit.cs"]) == [path]


def test_a_finding_cites_by_path_unique_name_or_folder():
    paths = ["a/x.csv", "b/x.csv", "b/y.py", "figs/f.png", "my.py", "c/two words.txt"]
    text = "See `output/a/x.csv`, y.py. Also x.csv, figs/ and c/two words.txt."

    assert cited_files(text, paths) == ["a/x.csv", "b/y.py", "figs/f.png", "c/two words.txt"]


@pytest.mark.parametrize(
    ("file", "quote", "holds"),
    [
        ("out/a.json", '"slope":1.52', True),
        ("./output/out/a.json", ' "slope":  1.52', True),
        ("a.json", "n=3", True),
        ("a.json:2", "n=3", True),
        ("a.json", '"slope": 1.53', False),
        ("a.json", "1", False),
        ("a.json", "", False),
        ("b.json", '"slope": 1.52', False),
    ],
)
def test_a_quotation_has_to_be_in_its_file(file, quote, holds):
    assert Exhibits({"out/a.json": '{"slope": 1.52}\nn=3\n'}).hold(file, quote) == holds
