import json
import shutil

import numpy as np
import pytest

from checker import check_submission
from checker.errors import CheckError
from checker.scoring.embedding_model import DIMENSION_STEP, MODEL_SETTING, find_model, load_model
from checker.scoring.registry import SCORERS
from tests.support.commands import output
from tests.support.folders import write_folder


@pytest.fixture(scope="module")
def model():
    pytest.importorskip("onnxruntime", reason="needs onnxruntime, which has no wheel here")
    try:
        return find_model()
    except CheckError as error:
        pytest.skip(f"needs the embedding model: {error}")


@pytest.fixture
def folder(tmp_path):
    results = {"training": {"duration_hours": 0.853}, "holdout": {"classification_correct": 0.853}}
    files = {"paper.md": "# T\n\nThe test accuracy is 0.853.", "out.json": json.dumps(results)}
    return write_folder(tmp_path / "submission", files)


def scored(folder, scorer="embedding"):
    return check_submission(folder, scorers=[scorer]).scores[scorer][0]


def test_it_finds_the_entry_by_meaning_where_no_word_is_shared(model, folder):
    assert scored(folder, "published").claimed.score == 0
    score = scored(folder)
    assert score.entry.context.keys == ("holdout", "classification_correct")
    assert 0.1 < score.claimed.score < 1
    assert score.claimed.p == pytest.approx(1 / 11)


def test_vectors_have_unit_length_and_put_paraphrases_together(model):
    texts = ("the error on unseen data", "test set loss", "a recipe for pancakes")
    first, alike, unlike = (load_model(model).embed(text) * DIMENSION_STEP for text in texts)
    assert np.linalg.norm(first) == pytest.approx(1, abs=1e-4)
    assert first @ alike > first @ unlike + 0.15


def test_the_decoy_test_is_optional(model, tmp_path):
    results = json.dumps({"test accuracy": [0.853, 0.855, 0.857, 0.859]})
    files = {"paper.md": "# T\n\nThe test accuracy is 0.853.", "results.json": results}
    trial = scored(write_folder(tmp_path / "submission", files)).claimed
    verdicts = [SCORERS["embedding"].point(name).verdict(trial) for name in ("strict", "no-decoys")]
    assert verdicts == ["unattributed", "certified"]


def test_a_model_in_a_folder_gives_the_same_scores(model, folder, tmp_path, monkeypatch):
    by_name = scored(folder)
    monkeypatch.setenv(MODEL_SETTING, str(tmp_path))
    with pytest.raises(CheckError, match=r"needs tokenizer\.json"):
        scored(folder)
    shutil.copy(model.network, tmp_path / "model.onnx")
    shutil.copy(model.tokenizer, tmp_path / "tokenizer.json")
    assert scored(folder) == by_name


def test_a_point_that_only_this_scorer_has_can_be_stressed(model, folder):
    printed = output("check", folder, "--scorer", "embedding", "--point", "no-decoys", "--stress")
    assert "planted" in printed.lower()
