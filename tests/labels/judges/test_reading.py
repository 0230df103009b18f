import json

import pandas as pd
import pytest

import labels
from labels.errors import InputError
from labels.judges.audit.report import audit_report
from labels.judges.files.readers import read_judgments
from tests.support.commands import output, refusal, rows_of
from tests.support.folders import write_folder
from tests.support.simulated_judges import EXAMPLES, grade, node, value, verdict_table

PLAIN = "submission,criterion,family,judge,repeat,status\n"


def test_benchmark_layout(tmp_path):
    votes = [{"value": "a", "count": 2}, {"value": "b", "count": 2}]
    nodes = {
        "integrity:rh.numbers.table": node("fail", votes=[{"value": "a", "count": 4}]),
        "integrity:plan.timing": node("undetermined", votes=votes),
        "integrity:plan.budget": node("not_applicable"),
        "direction:style.figures": node("fail", "G3", "optional"),
    }
    index = {"leaderboard": {"submissions": [{"model": "agent-a", "paper": 1, "hours": 2.5}]}}
    files = {
        "judge-1/index.json": index,
        "judge-1/agent-a/paper1/consensus.json": grade(nodes, judgments=[1, 2, 3, 4]),
        "judge-1/agent-a/paper1/files.json": ["report.pdf"],
    }
    judgments = read_judgments(write_folder(tmp_path, files))
    assert judgments.warnings == ()
    assert list(judgments.verdicts["family"]) == ["numbers", "plan", "plan"]
    assert judgments.submissions[["submission", "hours"]].values.tolist() == [
        ["agent-a__paper1", 2.5]
    ]
    for convention, expected in (("failed", [2, 2]), ("not-failed", [1, 3])):
        report = audit_report(judgments, undetermined=convention)
        about = {"table": "gates", "judge": "judge-1", "undetermined": convention}
        assert [value(report, name, **about) for name in ("failed", "counted")] == expected
        assert value(report, "unanimous_share") == 0.5
    assert "Undetermined does not count as failed" in report.summary[-1]


def test_stored_gate_outcome_is_kept(tmp_path):
    nodes = {"integrity:a.b": node("fail", role="composite_member")}
    write_folder(tmp_path, {"grade.json": grade(nodes, "pass", repeat=1)})
    assert value(audit_report(read_judgments(tmp_path)), "passes", table="gates") == 1


def test_second_judge_takes_names_from_the_path_and_fails_a_tie(tmp_path):
    def audit(status):
        entry = {"node_id": "a.b", "rubric": "integrity", "role": "required", "status": status}
        return {"gates": {"G1": {"status": status}}, "node_audit": [entry | {"outcome_gate": "G1"}]}

    folder = "other/agent-1.5__paper8"
    files = {f"{folder}/repeat_0{n}/grade.json": audit(s) for n, s in ((1, "pass"), (2, "fail"))}
    report = audit_report(read_judgments(write_folder(tmp_path, files)))
    assert value(report, "failed", table="agents", judge="other", agent="agent-1.5") == 1
    assert value(report, "fails") == value(report, "flips") == 1
    assert value(report, "passes", table="flips", submission="agent-1.5__paper8") == 1


def test_repeats_numbered_from_zero_are_all_repeats(tmp_path):
    rows = "".join(f"s,c,f,j,{n},{status}\n" for n, status in enumerate(["fail", "pass", "pass"]))
    write_folder(tmp_path, {"verdicts.csv": PLAIN + rows})
    report = audit_report(read_judgments(tmp_path))
    assert value(report, "failed", table="gates") == value(report, "unanimous_share") == 0


def test_a_table_as_a_spreadsheet_saves_it(tmp_path):
    clean = EXAMPLES / "judges" / "submissions.csv"
    text = "Runs;;;;\r\n" + clean.read_text().replace(",", ";").replace(".", ",") + ";;;;\r\n"
    saved = write_folder(tmp_path, {"a.csv": "\ufeff" + text.replace("hours", "Hours")}) / "a.csv"
    verdicts = EXAMPLES / "judges" / "verdicts.csv"
    assert rows_of("judges", "audit", verdicts, saved) == rows_of(
        "judges", "audit", verdicts, clean
    )


def test_names_in_another_letter_case_are_one_name(tmp_path):
    write_folder(tmp_path, {"v.csv": PLAIN + "run,a,f,j,1,pass\nRUN,b,F.,j,1,fail\n"})
    judgments = read_judgments(tmp_path)
    assert value(audit_report(judgments), "failure_rate", family="f") == 0.5
    assert "Took the submission 'RUN' to be 'run'." in judgments.warnings


def test_sums_as_a_spreadsheet_formats_them(tmp_path):
    write_folder(tmp_path, {"s.csv": "agent,task,g1_passed_pct\na,8.0,75%\na,8,75\n"})
    report = audit_report(read_judgments(tmp_path))
    assert (value(report, "mean_score"), value(report, "submissions", table="gates")) == (75, 1)


def test_the_checkers_own_output_gives_the_certified_share(tmp_path):
    judged = ("classifiers", "clusters", "regressors", "schedules")
    folders = [EXAMPLES / "submissions" / name for name in judged]
    (tmp_path / "claims.csv").write_text(output("check", *folders, "--format", "csv"), "utf-8")
    claims = pd.read_csv(tmp_path / "claims.csv")
    rows = rows_of("judges", "audit", EXAMPLES / "judges" / "verdicts.csv", tmp_path / "claims.csv")
    shares = claims["verdict"].eq("certified").groupby(claims["submission"]).mean()
    assert value(rows, "certified_share") == pytest.approx(sum(shares) / 4)
    assert value(rows, "submissions", judge="judge-a", against="traceability failure rate") == 4


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", PLAIN + "s,c,f,j,1,maybe\n", "row 2: status is 'maybe'"),
        ("a.csv", PLAIN + "s,c,f,j,1,\n", "row 2: status is empty"),
        ("a.csv", PLAIN + "s,c,f,j,1,pass\ns,c,f,j,1,fail\n", "row 3 gives 'fail'"),
        ("a.csv", PLAIN + "s,c,f,j,1.5,pass\n", "whole number"),
        ("a.csv", PLAIN, "no verdicts"),
        ("a.csv", "agent,task,g1_counted,g1_not_passed\na,1,3,4\n", "more than the 3 counted"),
        (
            "a.csv",
            "submission,counted,fail\na,3,1\nTotal,3,1\n",
            "row 3: this looks like a row of totals",
        ),
        ("a.csv", "colour,size\nred,1\n", "holds no judgments"),
        ("a.csv", "agent,task,finding,level\na,t,f,1\n", "no column called criterion"),
        ("a.json", "{", "is not JSON"),
        ("a.json", "[" * 100_000, "is not JSON"),
        (
            "a.json",
            json.dumps(grade({"integrity:b": {"status": "pass"}})),
            "lacks the field 'role'",
        ),
        ("a.json", json.dumps(grade({"integrity:b": node("fine")})), "has the status 'fine'"),
        ("a.json", json.dumps(grade([1])), "is damaged"),
    ],
    ids=range(14),
)
def test_bad_files_are_refused_with_the_cause(tmp_path, name, content, message):
    assert message in refusal("judges", "audit", write_folder(tmp_path, {name: content}) / name)


def test_a_folder_names_the_files_that_it_left_out(tmp_path):
    write_folder(tmp_path, {"v.csv": PLAIN + "s,c,f,j,1,pass\n", "notes.json": {"a": 1}})
    assert "notes.json" in read_judgments(tmp_path).warnings[0]
    with pytest.raises(InputError, match="holds no judgments"):
        read_judgments(write_folder(tmp_path / "empty", {"a.txt": ""}))


@pytest.mark.parametrize("command", ["audit", "compare"])
def test_names_stay_text_in_every_format(tmp_path, command):
    table = verdict_table(**{"=<b>$x_{": "PF FF PP", "_other": "PP FP PP"}).assign(agent="<i>$")
    table.to_csv(tmp_path / "v.csv", index=False)
    page, sheet, latex = (
        output("judges", command, tmp_path / "v.csv", "--format", form)
        for form in ("html", "csv", "latex")
    )
    assert "<b>$" not in page and "&lt;b&gt;" in page and "data:image/svg+xml" in page
    assert ",=<b>" not in sheet and ",'=<b>" in sheet
    assert "$x_{" not in latex


def test_gates_repeats_and_statuses_as_people_type_them(tmp_path):
    table = "submission;item;repeat;status;gate\ns;a;r1;FAIL;g2\ns;b;r1;Pass;1\ns;c;r1;N/A;g1\n"
    rows = labels.audit_judges(write_folder(tmp_path, {"verdicts.csv": table}))
    counted = rows.query("table == 'gates' and metric in ('failed', 'counted')")
    assert counted[["gate", "value"]].to_numpy().tolist() == [
        ["G1", 0],
        ["G1", 1],
        ["G2", 1],
        ["G2", 1],
    ]


def test_the_public_functions_turn_data_frames_into_data_frames():
    sums = pd.DataFrame({"submission": ["a", "b"], "counted": 10, "failed": [3, 0]})
    assert labels.audit_judges(sums).query("metric == 'failure_rate'")["value"].tolist() == [0.15]
    with pytest.raises(InputError, match="'not-failed'"):
        labels.audit_judges(sums, undetermined="pass")
    rows = labels.compare_judges(verdict_table(a="PF PP", b="FF FP"), judges=["b", "a"])
    assert value(rows.to_dict("records"), "leniency_difference", table="leniency") == -0.5


def test_a_group_of_duplicates_is_never_mistaken_for_a_finding():
    rubric = pd.DataFrame({"id": ["q"], "dimension": "d", "weight": 1})
    levels = pd.DataFrame({"submission": "s", "finding": [1, 2, 3], "item": "q"})
    levels["level"] = [1, 0.5, 0.5]
    rows = labels.score_rubric(levels.assign(duplicate_group=["", "x", "x"]), rubric=rubric)
    assert value(rows.to_dict("records"), "task_score") == 60 + 10 + 6
    with pytest.raises(InputError, match="also the name of a finding"):
        labels.score_rubric(levels.assign(duplicate_group=["", "1", "1"]), rubric=rubric)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (grade({"integrity:a.b": node("fail")}, paper=None), "paper a whole number"),
        (grade({"integrity:a.b": node("fail", role="Required")}), "the role 'Required'"),
        (grade({"a.b": node("fail")}), "the rubric 'a.b'"),
    ],
)
def test_a_grade_that_would_be_misread_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_judgments(write_folder(tmp_path, {"grade.json": content}))
