import sqlite3
from contextlib import closing

import pytest

import whichrun
from annotator.errors import Missing
from annotator.store.models import Event
from tests.release.test_stored_studies import unpack
from tests.support import stored
from tests.support.commands import rows_of
from tests.support.factories import A, B, import_letters, make_round

KAPPA = "table == 'agreement' and metric == 'kappa' and labels == 'all'"


def test_it_reads_the_study_as_it_is_and_adds_only_to_the_audit_log(study, database_url):
    view = whichrun.open_study(study.folder, database_url=database_url)
    assert view.labels().empty and "rater" in view.labels() and view.report().empty
    make_round(study, items=4, submissions=2)
    import_letters(study, "rater-1", "AABB")
    import_letters(study, "rater-2", "ABBB")
    before = stored.everything(study)

    assert view.labels().query("rater == 'rater-2'")["label"].tolist() == [A, B, B, B]
    assert "weight" not in view.items(round="development")
    assert stored.everything(study) == before
    assert view.items(scores=True)["weight"].tolist() == [1] * 4
    assert view.report().query(KAPPA)["value"].tolist() == [0.5]

    logged = stored.rows_of(study, Event)[len(before["events"]) :]
    assert [event.action for event in logged] == ["export", "report"]
    assert stored.everything(study) | {"events": before["events"]} == before


def test_a_study_of_the_first_format_is_not_upgraded(tmp_path):
    def dump():
        with closing(sqlite3.connect(folder / "study.sqlite")) as database:
            return set(database.iterdump())

    unpack("0001", folder := tmp_path / "study")
    before = dump()

    view = whichrun.open_study(folder)
    report, items = view.report(round="first"), view.items(round="first", scores=True)

    assert before < dump() and not (folder / "backups").exists()
    assert all(line.startswith('INSERT INTO "events"') for line in dump() - before)
    assert any("'export'" in line for line in dump() - before)
    assert len(items) == len(
        rows_of("export", "--table", "items", "--round", "first", "--study", folder)
    )
    assert report.query(KAPPA)["value"].iloc[0] == pytest.approx(0.5)


def test_a_wrong_path_is_refused_and_begins_no_study(tmp_path):
    with pytest.raises(Missing, match="no study in"):
        whichrun.open_study(tmp_path)

    assert list(tmp_path.iterdir()) == []
