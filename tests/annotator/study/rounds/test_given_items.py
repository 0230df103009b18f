import math

import pytest

from annotator.errors import StudyError
from annotator.store.models import Draw, Item
from annotator.study.blinding.screens import next_items
from annotator.study.rounds.given_items import NewItem, create_round
from labels.schemes import Choice, Scheme
from tests.support.factories import A, give, make_person, make_round
from tests.support.stored import everything, rows_of


def test_ids_text_and_weights_are_kept_exactly(study):
    ids = ["007", "7", "7.0", "1e3", "9007199254740993"]
    texts = ["NA", "None", "0.90", "📈 F1 was 0.91\r\n\x00", math.inf]
    items = [NewItem({"text": t}, n, weight=121 / 13) for n, t in zip(ids, texts, strict=True)]
    assert list(create_round(study, "r", items, shuffle=False, imported=True)) == ids
    assert [row.snapshot["text"] for row in rows_of(study, Item)] == texts
    assert {row.weight for row in rows_of(study, Draw)} == {121 / 13}


def test_a_round_of_any_scheme_shows_no_stratum(study):
    scheme = Scheme("integrity", (Choice("pass", "Pass", "Met."), Choice("fail", "Fail", "Not.")))
    item = NewItem({"question": "Seeds?"}, stratum="CANARY", weight=0.731942, facts={"x": "CANARY"})
    create_round(study, "r", [item], scheme=scheme, subject="criterion")
    person = make_person(study)
    [screen] = next_items(study, person)
    assert screen.scheme == scheme
    assert "CANARY" not in repr(screen) and "0.731942" not in repr(screen)
    with pytest.raises(StudyError, match="pass, fail"):
        give(study, person, screen, A)
    assert give(study, person, screen, "fail").revision == 1


def test_a_refused_round_leaves_nothing(study):
    make_round(study)
    before, item = everything(study), NewItem({}, "1")
    for name, items in (
        ("development", [item]),
        ("a/b", [item]),
        ("..", [item]),
        ("r", []),
        ("r", [item, item]),
        ("r", [NewItem({}, weight=math.nan)]),
    ):
        with pytest.raises(StudyError):
            create_round(study, name, items)
    assert everything(study) == before
