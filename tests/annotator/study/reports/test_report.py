"""Reports on studies. In `make_round`, odd items are certified and each item's weight is 1."""

import pickle
import re
from dataclasses import asdict

import pytest
from sqlalchemy import select, update

from annotator.errors import StudyError
from annotator.store.models import Event, Item, StoredScore
from annotator.study.blinding.screens import next_items
from annotator.study.labelling.adjudication import store_ruling
from annotator.study.labelling.answers import defer_item
from annotator.study.labelling.citations import citation
from annotator.study.raters.ratings import GivenLabel, store_labels
from annotator.study.reports.results import Question, study_results
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.oversight import close_round
from annotator.study.submissions.points import freeze_point
from checker.evidence.entries import Context, Entry, Locator
from tests.support.commands import output, refusal, rows_of
from tests.support.factories import (
    A,
    B,
    import_letters,
    label_all,
    label_next,
    make_person,
    make_round,
)
from tests.support.published import pick
from tests.support.studies import add_scores, set_draws

pytestmark = pytest.mark.filterwarnings("error")
STRICT = {"table": "operating_points", "method": "strict", "subset": "all"}


def report(opened, **asked):
    return study_results(opened, Question(**asked)).report


def said(opened, **asked):
    found = report(opened, **asked)
    return " ".join([*found.summary, *found.methods])


def test_an_unfinished_round_is_reweighted_and_says_what_it_lacks(study):
    make_round(study, items=9, submissions=3)
    set_draws(study, stratum_size=[12, 5, 30, 40, 7, 9, 12, 5, 30])
    person = make_person(study)
    label_next(study, person, "AABA")
    defer_item(study, person, next_items(study, person, 1)[0].id)
    import_letters(study, "rater-2", "......B")

    rows, text = report(study).rows(), said(study)

    # Certified: items 1 and 7 share a stratum of 12, and item 3 stands for 30.
    assert pick(rows, metric="precision", **STRICT) == pytest.approx(6 / (12 + 30))
    assert pick(rows, metric="recall", **STRICT) == pytest.approx(6 / (6 + 5 + 40))
    assert "5 of its 9 items count, and it is reweighted to them. Deferred: 1 item." in text
    assert "First label the 4 claims still waiting." in text
    assert "development-paper-2 certified; development-paper-3 uncertified" in text
    assert [row["value"] for row in rows if row["table"] == "uncovered"] == [7, 9]


def test_practice_repeats_triage_and_models_enter_no_estimate(sqlite_study):
    make_round(sqlite_study, items=30, submissions=3, practice=2, repeats=2)
    person = make_person(sqlite_study)
    label_next(sqlite_study, person, "BB")
    label_all(sqlite_study, person, A)
    import_letters(sqlite_study, "a-model", "B" * 30, kind="model")
    make_round(sqlite_study, "review", items=4, kind="triage")
    import_letters(sqlite_study, "rater-1", "BBBB", "review")

    rows = report(sqlite_study).rows()

    counts = {row["label"]: row["value"] for row in rows if row["table"] == "labels"}
    assert (counts["total"], counts[A]) == (30, 30)
    assert pick(rows, table="self_agreement", metric="items") == 2
    assert pick(rows, table="agreement", metric="items") == 0
    assert pick(rows, table="other_labels", round="review", label=B) == 4
    assert "leave out 2 practice items and 2 hidden repeats" in said(sqlite_study)


@pytest.mark.parametrize(
    ("reference", "traceable", "total"),
    [("adjudicated", 4, 5), ("majority", 2, 3), ("agreed", 1, 1), ("rater-2", 1, 4)],
)
def test_the_reference_can_be_chosen(sqlite_study, reference, traceable, total):
    make_round(sqlite_study, items=5, submissions=2)
    for name, letters in {"rater-1": "AAACB", "rater-2": "ABBB.", "rater-3": ".A..."}.items():
        import_letters(sqlite_study, name, letters)
    store_ruling(sqlite_study, "development", "4", "rater-4", A)

    rows = report(sqlite_study, reference=reference).rows()

    assert [pick(rows, table="labels", label=name) for name in (A, "total")] == [traceable, total]
    assert pick(rows, table="rounds", metric="open_disagreements", reference=reference) == 2
    with pytest.raises(StudyError, match="adjudicated, majority, agreed, rater-1"):
        report(sqlite_study, reference="nobody")


def test_first_pass_agreement_leads_and_outlives_a_revision(sqlite_study):
    make_round(sqlite_study, items=4)
    import_letters(sqlite_study, "rater-1", "AABB")
    import_letters(sqlite_study, "rater-2", "ABBB")
    store_labels(
        sqlite_study, "development", "rater-2", [GivenLabel("2", A, revision=2)], kind="person"
    )

    rows = report(sqlite_study).rows()

    kappas = [
        r
        for r in rows
        if (r["table"], r["metric"], r.get("labels")) == ("agreement", "kappa", "all")
    ]
    assert [(row["pass"], row["value"]) for row in kappas] == [("first", 0.5), ("final", 1)]


def confirmation(opened):
    freeze_point(opened, "chosen", "published", 0.3, 0.1)
    stated = {"kind": "confirmation", "point": "chosen", "target": 0.8, "reference": "majority"}
    make_round(opened, "second", items=120, submissions=15, **stated)
    import_letters(opened, "rater-1", "A" * 120, "second")


def statuses(opened, **asked):
    rows = report(opened, **asked).rows()
    return {(r["method"], r["subset"]) for r in rows if r.get("status") == "confirmatory"}


def test_only_a_closed_round_confirms_a_point_that_was_frozen_before_it(study):
    make_round(study, items=4, submissions=2)
    import_letters(study, "rater-1", "AAAA")
    close_round(study, "development", force=True)
    confirmation(study)
    freeze_point(study, "late", "published", 0.4, 0.1)
    assert statuses(study) == set()
    assert re.search(r"Yes\..*second is still open", said(study))

    close_round(study, "second", force=True)

    assert statuses(study) == {("chosen", "second")}
    assert re.search(r"at least 80%\? Yes\..*answer is confirmatory", said(study))
    assert statuses(study, reference="rater-1") == set()
    other = study_results(study, Question(round="second", target=0.7)).answers
    assert [(each.target, each.status) for each in other] == [
        (0.8, "confirmatory"),
        (0.7, "exploratory"),
    ]


@pytest.mark.parametrize("looked", [False, True])
def test_stopping_early_after_a_look_confirms_nothing(sqlite_study, looked):
    freeze_point(sqlite_study, "chosen", "published", 0.3, 0.1)
    stated = {"kind": "confirmation", "point": "chosen", "target": 0.8, "reference": "majority"}
    make_round(sqlite_study, "second", items=12, submissions=3, **stated)
    report(sqlite_study)
    import_letters(sqlite_study, "rater-1", "A" * 8, "second")
    if looked:
        report(sqlite_study)
    close_round(sqlite_study, "second", force=True)

    assert bool(statuses(sqlite_study)) != looked
    assert ("were looked at 1 time." in said(sqlite_study)) == looked


def test_the_tune_split_confirms_nothing(sqlite_study):
    freeze_point(sqlite_study, "chosen", "published", 0.3, 0.1)
    make_round(sqlite_study, items=8, submissions=2)
    set_draws(sqlite_study, split=["tune"] * 4 + ["test"] * 4)
    import_letters(sqlite_study, "rater-1", "A" * 8)
    close_round(sqlite_study, "development", force=True)

    assert statuses(sqlite_study) == {("chosen", "test")}
    assert "shares 2 of its 2 submissions with the tune half" in said(sqlite_study)


def test_a_frozen_point_keeps_its_scorers_version(sqlite_study):
    make_round(sqlite_study, items=4, submissions=2)
    import_letters(sqlite_study, "rater-1", "AABA")
    freeze_point(sqlite_study, "old", "published", 0.3, 0.1)
    add_scores(sqlite_study, "published", [0.5, 0.5, 0, 0.5], version="2")

    rows = report(sqlite_study).rows()

    assert pick(rows, metric="precision", **STRICT) == 1
    assert pick(rows, metric="precision", **STRICT | {"method": "old"}) == 0.5


def test_every_scorer_and_model_is_compared_and_the_embedding_is_tuned_on_tune(sqlite_study):
    make_round(sqlite_study, items=8, submissions=2)
    set_draws(sqlite_study, split=["tune"] * 4 + ["test"] * 4)
    import_letters(sqlite_study, "rater-1", "AABAAABB")
    import_letters(sqlite_study, "m", "AAAAAABA", kind="model")
    add_scores(sqlite_study, "rival", [0.9, 0.9, 0, 0, 0.9, 0.9, 0, 0])
    add_scores(sqlite_study, "embedding", [0.9, 0.7, 0.6, 0.5, 0.8, 0.65, 0.75, 0.1])

    rows = report(sqlite_study, point="published strict").rows()

    about = {
        "table": "comparison",
        "subset": "test",
        "metric": "precision",
        "weighting": "weighted",
    }
    assert pick(rows, "tau", method="embedding tuned", **about) == 0.7
    for method, precision in {
        "published strict": 1 / 2,
        "rival strict": 1,
        "embedding tuned": 1 / 2,
        "m (model-labelled)": 2 / 3,
        "published strict and m (model-labelled)": 1,
    }.items():
        assert pick(rows, method=method, **about) == pytest.approx(precision)
    difference = {"metric": "recall_difference", "subset": "test", "method": "rival strict"}
    assert pick(rows, **difference) == 1 - 1 / 2
    assert "“rival broad”" in said(sqlite_study, point="broad")


def test_tags_and_named_entries_reach_the_report(study):
    make_round(study, items=10, submissions=2)
    keys = ["dino: a = b", *["a long key" * 4] * 8]
    best = Entry(0.86225661, "codex/run_4/a.json", Context(tuple(keys), (), ""), Locator())
    shown = {"file": "[withheld]/run_4/a.json", "keys": keys, "value": "0.8622566", "line": 1}
    other = shown | {"keys": ["moons", "kl"]}
    with study.writing() as session:
        session.execute(update(StoredScore).values(entry=asdict(best)))
        for item in session.scalars(select(Item)):
            item.snapshot = {"entries": [other] if item.name == "10" else [other, shown]}
    given = [
        GivenLabel("1", A, tags=("derived",)),
        GivenLabel("3", A),
        GivenLabel("5", B),
        GivenLabel("2", A, detail=citation(shown)),
        GivenLabel("4", A, detail=citation(other)),
        GivenLabel("6", A),
        GivenLabel("8", A, detail="found/by/search.csv, line 3: kl = 0.86"),
        # Its best entry was not on the screen, so nobody could choose it.
        GivenLabel("10", A, detail=citation(other)),
    ]
    store_labels(study, "development", "rater-1", given, kind="person")

    rows = report(study).rows()

    assert pick(rows, variant="without derived", method="strict", weighting="unweighted") == 1 / 2
    assert pick(rows, cause="another entry scored best") == 2
    assert "only for the 3" in pick(rows, "note", cause="another entry scored best")
    assert pick(rows, cause="score below τ") == 3


def test_the_command_prints_five_formats_and_records_looks_at_an_open_round(sqlite_study):
    def looks():
        with sqlite_study.reading() as session:
            return len(session.scalars(select(Event).filter_by(action="report")).all())

    command = ("report", "--study", sqlite_study.folder)
    assert rows_of(*command) == []
    make_round(sqlite_study, items=4, submissions=2)
    assert "No round has labels" in output(*command)
    import_letters(sqlite_study, "rater-1", "AABA")

    for form in ("table", "csv", "json", "latex", "html"):
        assert "wrong-source" in output(*command, "--format", form)
    assert looks() == 6
    close_round(sqlite_study, "development", force=True)
    assert pick(rows_of(*command), metric="precision", **STRICT) == 0.5
    assert looks() == 6
    assert "no round called" in refusal(*command, "--round", "other")
    assert "Choose one of: strict" in refusal(*command, "--point", "other")


def test_results_can_cross_to_another_process(sqlite_study):
    make_round(sqlite_study, items=4, submissions=2)
    import_letters(sqlite_study, "rater-1", "AABA")
    import_letters(sqlite_study, "rater-2", "AABB")
    results = study_results(sqlite_study, Question())

    copy = pickle.loads(pickle.dumps(results))

    assert copy.report.rows() == results.report.rows()
    assert copy.report.plots[0].svg() == results.report.plots[0].svg()


def test_each_round_has_its_own_sentence_on_agreement(sqlite_study):
    for name, raters in {"early": ("AABB", "ABBB"), "late": ("AB..", "ABAB", "ABAB")}.items():
        make_round(sqlite_study, name, items=4)
        for number, letters in enumerate(raters, 1):
            import_letters(sqlite_study, f"rater-{number}", letters, name)

    early, late = (text for text in report(sqlite_study).summary if "κ" in text)

    assert re.match(r"In round early: rater-1 and rater-2 .* κ = 0\.50", early)
    assert re.match(
        r"In round late: .*α over all raters is 1\.00.*3 pairs.*rater-2 and rater-3", late
    )


def test_a_reopened_case_is_open_in_the_report_as_on_the_dashboard(sqlite_study):
    make_round(sqlite_study, items=2)
    import_letters(sqlite_study, "rater-1", "AA")
    import_letters(sqlite_study, "rater-2", "BA")
    store_ruling(sqlite_study, "development", "1", "ruler", A)
    assert "0 disagreements are open." in said(sqlite_study)

    store_labels(
        sqlite_study, "development", "rater-1", [GivenLabel("1", B, revision=2)], kind="person"
    )

    assert "1 disagreement is open, with 1 reopened" in said(sqlite_study)
    assert (
        pick(report(sqlite_study).rows(), metric="open_cases")
        == dashboard(sqlite_study, None)[0].open_cases
    )


def test_the_first_page_repeats_rows_of_the_appendix(sqlite_study):
    make_round(sqlite_study, items=8, submissions=2)
    set_draws(sqlite_study, split=["tune"] * 4 + ["test"] * 4)
    import_letters(sqlite_study, "rater-1", "AABAAABB")
    import_letters(sqlite_study, "rater-2", "AABBAABB")

    found = report(sqlite_study)

    assert [part.name for part in found.front] == ["labels", "agreement", "operating_points"]
    appendix = [line for part in found.sections for line in part.rows]
    assert all(part.rows and all(line in appendix for line in part.rows) for part in found.front)
    assert pick(found.front[-1].rows, "subset", metric="precision") == "test"
