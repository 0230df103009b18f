"""Judges in a study: importing, drawing, blinding, adjudication and the report."""

import io
import re
import runpy

import pytest
from playwright.sync_api import expect
from sqlalchemy import func, select, update

from annotator.errors import StudyError
from annotator.store.models import Draw, Item, Judgment, Rater
from annotator.study.judges.criterion_rounds import CriterionSampling, draw_criterion_round
from annotator.study.judges.judgments import import_judges
from annotator.study.labelling.cases import adjudication_queue
from annotator.study.raters.models.endpoint import Endpoint
from annotator.study.raters.models.runs import rate_round
from annotator.study.raters.ratings import GivenLabel, store_labels
from annotator.study.reports.results import Question, study_results
from annotator.study.submissions.intake import add_submissions
from labels.judges.files.readers import read_judgments
from tests.support.browsers import label_to_the_end
from tests.support.chat_server import answer, chat_server
from tests.support.commands import output, refusal, rows_of
from tests.support.folders import write_folder
from tests.support.pages import signed_in
from tests.support.simulated_judges import (
    EXAMPLES,
    finding,
    grade,
    node,
    scoring_result,
    value,
    verdict_table,
)

JUDGES = EXAMPLES / "judges"
SUBMISSIONS = sorted((EXAMPLES / "submissions").iterdir())
CSRF_TOKEN = re.compile(r"[\w-]{50,}\.[\w-]{6}\.[\w-]{27}")
EVERYTHING = CriterionSampling(disputed=False)


def items(study, *columns):
    with study.reading() as session:
        return session.execute(
            select(*columns).select_from(Item).join(Draw).order_by(Item.position)
        ).all()


def test_importing_twice_doubles_nothing_and_a_contradiction_stores_nothing(study):
    judgments = read_judgments(verdict_table(one="PF", two="FF"))
    assert import_judges(study, judgments).verdicts == {"one": 2, "two": 2}
    assert import_judges(study, judgments).verdicts == {"one": 0, "two": 0}
    with pytest.raises(StudyError, match="already judged c1 of s0 as fail"):
        import_judges(study, read_judgments(verdict_table(three="PP PP", two="FP")))
    with study.reading() as session:
        assert session.scalar(select(func.count()).select_from(Judgment)) == 4
        assert session.execute(select(Rater.name, Rater.kind)).all() == [
            ("one", "judge"),
            ("two", "judge"),
        ]


def test_a_model_rater_is_a_further_judge_and_never_the_reference(study):
    import_judges(
        study, read_judgments(verdict_table(one="PFPN FFU", two="FFPF PFP").assign(reason="REASON"))
    )
    assert draw_criterion_round(study, "r", CriterionSampling(), preview=True).drawn == 3
    draw_criterion_round(study, "r", CriterionSampling())
    drawn = items(study, Item.name, Draw.stratum)
    assert {stratum for _, stratum in drawn} == {
        "pass / fail",
        "fail / pass",
        "undetermined / pass",
    }
    first = [GivenLabel(name, stratum.split()[0]) for name, stratum in drawn]
    store_labels(study, "r", "rater-1", first, kind="person")
    with chat_server(lambda request: answer("pass")) as server:
        assert rate_round(study, "r", Endpoint(server.url, "llm")).labelled == 3
    assert "REASON" not in str(server.requests)
    later = verdict_table(one="PFPNPP", two="FFPFFF")
    assert import_judges(study, read_judgments(later)).verdicts == {"one": 2, "two": 2}
    report = study_results(study, Question()).report
    accuracy = {
        j: value(report, "accuracy", judge=j, family="(all)") for j in ("one", "two", "llm")
    }
    assert accuracy == {"one": 1, "two": 0, "llm": pytest.approx(1 / 3)}
    assert value(report, "corrected_pass_rate", judge="two", family="(all)") == pytest.approx(2 / 6)


def test_a_round_of_rubric_levels(sqlite_study, tmp_path):
    def result(judge, level):
        levels = {"evidence.data_identity": level, "stability.uncertainty": 1}
        return scoring_result([finding("finding_1", levels)], judge=judge)

    write_folder(tmp_path / "in", {"a.json": result("one", 1), "b.json": result("two", 0.5)})
    study = ("--study", sqlite_study.folder)
    assert "one (final stage): 2 new verdicts" in output("import", tmp_path / "in", *study)
    output("judges", "sample", "levels", *study)
    [(name, snapshot)] = items(sqlite_study, Item.name, Item.snapshot)
    assert (snapshot["family"], snapshot["detail"]) == ("Auditability", "What finding_1 says.")
    write_folder(tmp_path, {"labels.csv": f"id,rater,label\n{name},rater-1,0\n"})
    output("import", tmp_path / "labels.csv", *study)
    rows, about = rows_of("report", *study), {"judge": "one (final stage)", "dimension": "(all)"}
    metrics = ("score", "corrected_score", "leniency", "task_score", "corrected_task_score")
    assert [value(rows, m, **about) for m in metrics] == pytest.approx([7, 3, 1, 4.2, 1.8])


def test_wording_that_only_a_failure_brings_is_not_shown_for_that_submission(
    sqlite_study, tmp_path
):
    failure = {"rubric": "integrity", "node_id": "numbers.in_logs", "question": "Are they logged?"}
    files = {
        f"judge/{agent}/paper1/repeat_01/grade.json": grade(
            {"integrity:numbers.in_logs": node(status)}, status, findings, model=agent
        )
        for agent, status, findings in (("a", "fail", [failure]), ("b", "pass", []))
    }
    import_judges(sqlite_study, read_judgments(write_folder(tmp_path / "in", files)))
    draw_criterion_round(sqlite_study, "r", EVERYTHING)
    shown = {
        stratum: s["question"] for stratum, s in items(sqlite_study, Draw.stratum, Item.snapshot)
    }
    assert shown == {"fail": "In logs", "pass": "Are they logged?"}


def test_refusals_say_what_to_do(tmp_path):
    study = ("--study", tmp_path / "study")
    verdict_table(one="PF", two="PF", three="FF").to_csv(tmp_path / "v.csv", index=False)
    assert "only sums" in refusal("import", JUDGES / "submissions.csv", *study)
    assert "no judge yet" in refusal("judges", "sample", "r", *study)
    output("import", tmp_path / "v.csv", *study)
    for options, message in (
        ((), "one or two of the study's judges: one, two, three"),
        (("--judge", "one"), "two judges to disagree"),
        (("--judge", "one", "--judge", "two"), "never disagree"),
        (("--judge", "one", "--all", "--gate", "G9"), "The gates are: G1"),
    ):
        assert message in refusal("judges", "sample", "r", *options, *study)


def test_annotators_are_blind_to_judges_and_adjudicators_to_their_names(study, make_app, tmp_path):
    files = {
        "paper.md": "# Title\n\nAuthors: Zed Bylinemarker\n\n## Results\n\nThe accuracy is 0.91.\n",
        "results.json": {"accuracy": 0.91},
        "repeat_01/grade.json": grade(
            {"a:b": node("fail")}, findings=[{"judge_reason": "GRADEMARKER"}]
        ),
        "score/scoring_result.json": scoring_result([finding("GRADEMARKER", {"accuracy": 0.91})]),
    }
    add_submissions(study, [write_folder(tmp_path / "foldermarker", files)])
    table = verdict_table(alphamarker="PF", betamarker="FP").assign(
        submission="foldermarker", agent="agentmarker", question="Does foldermarker's table hold?"
    )
    table["reason"] = "REASONMARKER, says " + table["judge"] + " of agentmarker"
    import_judges(study, read_judgments(table))
    draw_criterion_round(study, "r", CriterionSampling())
    app = make_app(study)
    first, second = (signed_in(app, study, name) for name in ("rater-1", "rater-2"))
    other_item = second.label("fail", note="NOTEMARKER")

    def responses():
        item = first.next_item()
        waiting = [
            "/label/upcoming",
            "/guide/?round=r",
            item,
            f"{item}/search?q=0.91",
            f"{item}/search?q=accuracy",
        ]
        seen = {}
        while waiting:
            url = waiting.pop()
            if url not in seen and not url.startswith("/static"):
                reply = first.get(url, follow_redirects=True)
                assert reply.status_code == 200, url
                seen[url] = CSRF_TOKEN.sub("", reply.text)
                waiting += [
                    link.replace("&amp;", "&")
                    for link in re.findall(r'href="(/[^"#]*)', reply.text)
                ]
        return seen

    before = responses()
    everything = "".join(before.values())
    assert (
        "table hold?" in everything
        and "results.json" in everything
        and "The accuracy is" in everything
    )
    assert re.findall(r"\w+marker", everything, re.IGNORECASE) == []
    assert first.get("/judges/").status_code == 403

    first_case = first.next_item()
    with study.writing() as session:
        said = session.execute(select(Judgment.id, Judgment.label, Judgment.reason)).all()
        session.execute(update(Judgment).values(label="undetermined", reason="other"))
        session.execute(update(Draw).values(stratum="other", weight=9.0))
    second.label("undetermined", other_item, reason="Second thoughts")
    assert responses() == before

    with study.writing() as session:
        session.execute(update(Judgment), [row._asdict() for row in said])
    first.label("pass", first_case)
    adjudicator = signed_in(app, study, "ruler", "adjudicator")
    [case] = adjudication_queue(study, adjudicator.person)
    page = adjudicator.get(f"/adjudicate/cases/{case.id}").text
    assert set(re.findall(r"\w+marker", page, re.IGNORECASE)) == {"REASONMARKER"}
    assert page.count("model-labelled") == 2 and "rater-1" not in page


def test_two_judges_from_import_to_the_closer_one_in_a_browser(sqlite_study, link, browsers):
    add_submissions(sqlite_study, SUBMISSIONS)
    lead = browsers.sign_in(link("lead", "lead"))
    lead.get_by_role("link", name="Judges", exact=True).click()
    lead.get_by_label("Files of verdicts").set_input_files([JUDGES / "verdicts.csv"])
    lead.get_by_role("button", name="Import").click()
    expect(lead.locator("main")).to_contain_text("Imported 56 new verdicts of judge-a, judge-b")
    lead.get_by_role("button", name="Update the preview").click()
    expect(lead.locator("main")).to_contain_text("12 items")
    lead.get_by_role("button", name="Draw the round").click()
    expect(lead.locator("main")).to_contain_text("The round is drawn")

    # People side with judge-a, but for one slip that the adjudicator settles against it.
    keys = {"pass": "1", "fail": "2", "undetermined": "3"}
    sides = [stratum.split(" / ") for (stratum,) in items(sqlite_study, Draw.stratum)]
    for name, slips in (("rater-1", 0), ("rater-2", 1)):
        answers = iter([keys[said[slips if n == 0 else 0]] for n, said in enumerate(sides)])
        page = browsers.sign_in(link(name))
        expect(page.locator(".criterion")).to_be_visible()
        assert len(label_to_the_end(page, lambda _, answers=answers: next(answers))) == 12

    lead.get_by_role("link", name="Adjudicate", exact=True).click()
    lead.locator("main a[href*='/adjudicate/cases/']").first.click()
    expect(lead.locator(".opinions")).to_contain_text("Simulated reason")
    expect(lead.locator("main")).not_to_contain_text("judge-a")
    lead.wait_for_load_state()
    with lead.expect_navigation():
        lead.keyboard.press(keys[sides[0][1]])
    lead.get_by_role("link", name="Results", exact=True).click()
    expect(lead.locator("main")).to_contain_text("judge-a is closer to people than judge-b")
    expect(lead.locator("main")).to_contain_text("Agreement with people: judge-a 91.7%")


def test_a_bad_upload_names_the_cause_and_no_path(sqlite_study, make_app):
    lead = signed_in(make_app(sqlite_study), sqlite_study, "lead", "lead")
    page = lead.submit("/judges/import", files=(io.BytesIO(b"{"), "../verdicts.json")).text
    assert re.search(r">\s*verdicts.json is not JSON", page)
    assert "Choose a file" in lead.submit("/judges/import").text


def test_the_bundled_tables_are_what_the_script_writes(tmp_path):
    runpy.run_path(str(JUDGES / "simulate.py"))["write_tables"](tmp_path)
    written = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert written == {path.name: path.read_text() for path in JUDGES.glob("*.csv")}


def label_by_criterion(study, **answers):
    drawn = items(study, Item.name, Item.criterion)
    given = [GivenLabel(name, answers[criterion]) for name, criterion in drawn]
    store_labels(study, "r", "rater-1", given, kind="person")
    return study_results(study, Question())


@pytest.mark.parametrize(
    ("undetermined", "disputed", "closer"),
    [("failed", {"c0", "c1", "c2"}, "one"), ("not-failed", {"c2", "c3"}, "two")],
)
def test_the_choice_for_undetermined_holds_from_the_draw_to_the_closer_judge(
    sqlite_study, undetermined, disputed, closer
):
    import_judges(sqlite_study, read_judgments(verdict_table(one="UUPU", two="PPFF")))
    draw_criterion_round(sqlite_study, "r", CriterionSampling(undetermined=undetermined))

    results = label_by_criterion(sqlite_study, c0="fail", c1="undetermined", c2="fail", c3="fail")

    assert {criterion for (criterion,) in items(sqlite_study, Item.criterion)} == disputed
    assert results.closer_judges[0].startswith(f"Round r: {closer} is closer")
    accuracy = value(results.report, "accuracy", judge="one", family="(all)")
    assert accuracy == pytest.approx(2 / 3 if closer == "one" else 0)


def test_a_third_judge_does_not_take_over_the_headline(sqlite_study):
    import_judges(sqlite_study, read_judgments(verdict_table(one="PF", two="FP", another="FF")))
    draw_criterion_round(sqlite_study, "r", CriterionSampling(judges=("one", "two")))

    results = label_by_criterion(sqlite_study, c0="pass", c1="fail")

    assert results.closer_judges[0].startswith("Round r: one is closer to people than two")
    assert any("than another" in remark for remark in results.remarks)
