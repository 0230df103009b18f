"""A study that measures discrepancies, from the draw to a top-up.

Each paper has 6 claims that its results back, then 8 that they do not. Of those, the stored scores
are made to say that 3 are discrepancies, whose value should be 0.5, and that 2 are settings.
"""

from collections import Counter

import pytest
from sqlalchemy import delete, select, update

from annotator.errors import StudyError
from annotator.store.models import Draw, Item, StoredClaim, StoredScore, Submission
from annotator.study.labelling.adjudication import store_ruling
from annotator.study.raters.ratings import GivenLabel, store_labels
from annotator.study.reports.findings import confirmed_errors
from annotator.study.reports.results import Question, study_results
from annotator.study.rounds.oversight import close_round
from annotator.study.rounds.protocols import Protocol
from annotator.study.sampling.draw import Sampling, draw_round, preview_round
from annotator.study.sampling.top_ups import top_up_round
from annotator.study.submissions.intake import add_submissions
from annotator.study.submissions.points import freeze_point
from annotator.web import create_app
from tests.support.commands import output, refusal, rows_of
from tests.support.factories import A, B, C, D, label_all, make_person
from tests.support.folders import write_folder
from tests.support.pages import field, signed_in
from tests.support.published import pick
from tests.support.stored import everything
from tests.support.submissions import write_submission

# The true label and the value that should stand, by a claim's number. The others are traceable.
TRUTH = {0: (B, 50.0), 1: (C, 0.7), 2: (C, None), 3: (D, None), 4: (A, None), 5: (B, None)}
TRUTH |= {6: (C, None), 7: (C, None)}
WHOLE = {"table": "errors", "subset": "all"}


def add_papers(study, folder, names):
    add_submissions(study, [write_submission(folder / name, 6, 8) for name in names])
    with study.writing() as session:

        def claims(condition):
            return StoredScore.claim_id.in_(select(StoredClaim.id).where(condition))

        number, scores = StoredClaim.number, update(StoredScore).filter_by(scorer="rival")
        entry = session.scalar(select(StoredScore.entry).where(StoredScore.score > 0).limit(1))
        session.execute(scores.values(discrepancy="", rival=None))
        wrong = {"discrepancy": "contradicted", "rival": entry | {"value": 0.5}}
        session.execute(scores.where(claims(number < 3)).values(**wrong))
        session.execute(scores.where(claims(number > 7)).values(score=1, p=0.09, matched=True))
        session.execute(update(StoredClaim).values(role="result"))
        session.execute(update(StoredClaim).where(number.in_([3, 4])).values(role="setting"))


def label_truly(study, rater="rater-1", kind="person"):
    with study.reading() as session:
        rows = session.execute(select(Item.name, StoredClaim.number).join(StoredClaim)).all()
    said = ((name, *TRUTH.get(number, (A, None))) for name, number in rows)
    given = [GivenLabel(name, label, correct_value=value) for name, label, value in said]
    store_labels(study, "r", rater, given, kind=kind)


def draws(study):
    query = select(Submission.name, Draw.stratum, Draw.weight, Draw.split, Item.claim_id)
    with study.reading() as session:
        return session.execute(query.select_from(Item).join(Draw).join(Submission)).all()


def test_the_report_gives_each_share_from_four_strata(study, tmp_path):
    add_papers(study, tmp_path, ["one__a", "one__b", "two__a"])
    thin = Counter((s.name, len(s.drawn)) for s in preview_round(study, Sampling(10)).strata)
    assert thin == dict.fromkeys(
        [("certified", 4), ("uncertified", 2), ("discrepancy", 3), ("set-aside", 1)], 3
    )
    draw_round(study, "r", Sampling(100))
    label_truly(study)

    report = study_results(study, Question()).report

    assert {
        line["metric"]: line["value"] for line in report.rows() if WHOLE.items() <= line.items()
    } == pytest.approx(
        {
            "error_rate": 3 / 13,
            "traceable_share": 7 / 13,
            "discrepancy_precision": 2 / 3,
            "error_recall": 2 / 3,
            "same_value_share": 1 / 2,
            "set_aside_share": 1 / 13,
        }
    )
    assert pick(report.rows(), table="agent_errors", agent="one", metric="errors") == 6
    assert "The checker found 6 of 9 errors: 66.7% (95% interval" in " ".join(report.summary)


def test_the_report_and_the_list_of_errors_agree_with_two_raters_and_rulings(
    sqlite_study, tmp_path
):
    add_papers(sqlite_study, tmp_path, "a")
    draw_round(sqlite_study, "r", Sampling(100), Protocol(raters=2))
    with sqlite_study.reading() as session:
        names = session.scalars(select(Item.name).order_by(Item.position)).all()
    # Two labels with their values, and a ruling. The first three are errors.
    cases = [
        ((C, None), (C, 0.7), None),
        ((B, 0.5), (A, None), C),
        ((B, None), (A, None), B),
        ((C, None), (C, None), None),
        ((B, 0.5), (C, None), C),
        ((B, 0.5), (C, 0.5), A),
    ]
    for name, (*said, ruling) in zip(names, cases, strict=False):
        for rater, (label, value) in zip(("ann", "bo"), said, strict=True):
            given = [GivenLabel(name, label, correct_value=value)]
            store_labels(sqlite_study, "r", rater, given, kind="person")
        if ruling:
            store_ruling(sqlite_study, "r", name, "lead", ruling)

    found = confirmed_errors(sqlite_study, None, "r")

    listed = {error.item: error.correct_value for error in found.errors}
    assert (listed, found.not_found) == (dict(zip(names, (0.7, 0.5, None), strict=False)), 2)
    rows = study_results(sqlite_study, Question()).report.rows()
    assert pick(rows, table="error_counts", subset="all", metric="errors") == 3


def test_a_target_that_no_scores_can_answer_leaves_the_report_whole(sqlite_study, tmp_path):
    add_submissions(sqlite_study, [write_submission(tmp_path / name, 6, 8) for name in "ab"])
    with sqlite_study.writing() as session:
        session.execute(delete(StoredScore).filter_by(scorer="rival"))
    freeze_point(sqlite_study, "strict", "published")
    stated = {"point": "strict", "discrepancy_target": 0.5, "reference": "adjudicated"}
    draw_round(sqlite_study, "r", protocol=Protocol(kind="confirmation", **stated))
    label_truly(sqlite_study)

    asked, _ = study_results(sqlite_study, Question()).answers

    assert (asked.word, asked.finding) == ("not yet", "No discrepancy has a label yet.")


def test_a_model_is_the_reference_only_by_name_and_is_marked(sqlite_study, tmp_path):
    add_papers(sqlite_study, tmp_path, "ab")
    freeze_point(sqlite_study, "strict")
    draw_round(sqlite_study, "r", Sampling(100))
    label_truly(sqlite_study, "llm", "model")
    assert "only if it is the --reference: llm" in output("report", "--study", sqlite_study.folder)

    report = study_results(sqlite_study, Question(reference="llm")).report

    assert pick(report.rows(), metric="discrepancy_precision", **WHOLE) == pytest.approx(2 / 3)
    assert {line["judged"] for line in report.rows()} == {"model-labelled"}
    assert "reference labels are a model's" in report.summary[0]


def test_a_confirmation_round_states_a_target_and_cannot_be_topped_up(sqlite_study, tmp_path):
    add_papers(sqlite_study, tmp_path, "abc")
    freeze_point(sqlite_study, "strict")
    where = ("--study", sqlite_study.folder)
    output("sample", "r", "--confirm", "--point", "strict", "--discrepancy-target", "0.5", *where)
    label_truly(sqlite_study)
    assert "confirmation round cannot be topped up" in refusal(
        "top-up", "r", "--labels", "1", *where
    )
    close_round(sqlite_study, "r", force=True)

    stated, _ = study_results(sqlite_study, Question()).answers

    assert stated.question == "Are at least 50% of the discrepancies on the r claims errors?"
    assert (stated.word, stated.status, stated.right) == ("not yet", "confirmatory", 6)
    assert "alone cannot settle it. A confirmation round cannot be topped up" in stated.advice


def test_a_top_up_corrects_the_weights_and_reaches_the_annotators(study, tmp_path):
    raters = 1 if study.engine.name == "sqlite" else None
    add_papers(study, tmp_path, "abc")
    freeze_point(study, "strict")
    sampling = Sampling(5, split="submission", submissions=("a", "b"))
    draw_round(study, "r", sampling, Protocol(raters=raters))
    person = make_person(study)
    assert len(label_all(study, person)) == 10

    top_up_round(study, "r", labels=4, submissions=1)

    rows = draws(study)
    assert len({row.claim_id for row in rows}) == 19
    assert Counter(row.split for row in rows) == {"tune": 5, "test": 14}
    for name in "abc":
        assert sum(row.weight for row in rows if row.name == name) == pytest.approx(14)
    assert len({(row.name, row.stratum, row.weight) for row in rows}) == 12
    assert len(label_all(study, person)) == 9
    report = study_results(study, Question()).report
    assert "was topped up" in report.summary[0] and "9 were drawn later" in report.methods[0]
    with pytest.raises(StudyError, match="has 0 submissions"):
        top_up_round(study, "r", submissions=1)


def test_the_pages_leave_out_a_submission_with_no_results_and_ask_before_a_top_up(
    sqlite_study, tmp_path
):
    add_papers(sqlite_study, tmp_path, "ab")
    bare = write_folder(tmp_path / "bare", {"paper.md": "# Results\n\nThe accuracy is 0.91.\n"})
    add_submissions(sqlite_study, [bare])
    lead = signed_in(create_app(sqlite_study), sqlite_study, "lead", "lead", False)
    assert "Left out for having no result files: bare." in lead.get("/lead/draw").text
    assert "bare" in preview_round(sqlite_study).submissions
    draw_round(sqlite_study, "r", Sampling(5, skip_no_results=True))
    before = everything(sqlite_study)

    question = lead.submit("/lead/rounds/r/top-up?labels=3", labels="100", ask="1").text
    refused = lead.submit("/lead/rounds/r/top-up", submissions="1", ask="1").text

    assert "18 claims from 2 earlier submissions" in question and "only 18 claims left" in question
    assert "has 0 submissions" in refused and everything(sqlite_study) == before
    lead.submit("/lead/rounds/r/top-up", labels=field(question, "labels"))
    assert {row.weight for row in draws(sqlite_study)} == {1}


def test_the_figures_for_errors_outlive_an_export(sqlite_study, tmp_path):
    def figures(*command):
        rows = [line for line in rows_of(*command) if line["table"] == "errors"]
        return {line["metric"]: (line["value"], line["low"]) for line in rows}

    add_papers(sqlite_study, tmp_path, "ab")
    draw_round(sqlite_study, "r", Sampling(10))
    label_truly(sqlite_study)
    here, there = ("--study", sqlite_study.folder), ("--study", tmp_path / "other")
    output("export", tmp_path / "labels.csv", "--scores", *here)
    output("export", tmp_path / "published", "--format", "dataset", *here)
    for _ in range(2):
        output("import", tmp_path / "labels.csv", *there)

    assert len(original := figures("report", *here)) == 6
    assert figures("report", *there) == original
    assert sum(bool(line["discrepancy"]) for line in rows_of("export", "--scores", *there)) == 6
    assert figures("validate", next((tmp_path / "published").rglob("items.*"))) == original
