"""Labels from models and files."""

import pytest

from annotator.errors import Conflict, Missing, StudyError
from annotator.store.models import Failure
from annotator.study.raters.ratings import GivenLabel, store_failure, store_labels, unlabelled_items
from annotator.study.rounds.oversight import close_round
from tests.support.factories import A, B, import_letters, label_all, make_person, make_round
from tests.support.stored import everything, rows_of, stored_labels


def test_importing_again_doubles_nothing_and_a_contradiction_stores_nothing(study):
    make_round(study)
    given = [GivenLabel("1", A), GivenLabel("1", B, revision=2), GivenLabel("1", A, repeat=1)]
    assert [store_labels(study, "development", "a", given, kind="person") for _ in "12"] == [3, 0]
    before = everything(study)
    for bad, error in (
        (GivenLabel("1", B), Conflict),
        (GivenLabel("9", B), Missing),
        (GivenLabel("3", "maybe"), StudyError),
        (GivenLabel("3", B, revision=2), StudyError),
    ):
        with pytest.raises(error):
            store_labels(study, "development", "a", [GivenLabel("2", A), bad], kind="person")
    assert everything(study) == before
    assert [(row.revision, row.repeat, row.counts) for row in stored_labels(study)] == [
        (1, 0, True),
        (2, 0, True),
        (1, 1, False),
    ]
    assert len(label_all(study, make_person(study, "a"))) == 2


def test_a_model_resumes_where_it_failed_also_in_a_closed_round(study):
    make_round(study, practice=1)
    close_round(study, "development", force=True)
    call = {"model": "small", "prompt_version": "1", "reply": "traceable!"}
    store_labels(study, "development", "model", [GivenLabel("1", A, **call)], kind="model")
    store_failure(study, "development", "model", "2", "No label in the reply.", **call)
    assert list(unlabelled_items(study, "development", "model")) == ["2", "3"]
    assert [row.reply for row in stored_labels(study) + rows_of(study, Failure)] == [
        "traceable!"
    ] * 2
    with pytest.raises(Conflict, match="closed"):
        import_letters(study, "rater-1", "A")
    with pytest.raises(StudyError, match="already a model"):
        import_letters(study, "model", "A")
