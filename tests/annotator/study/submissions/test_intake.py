"""Adding, moving and rescoring real folders."""

import shutil
from dataclasses import replace

import pytest

from annotator.errors import StudyError
from annotator.store.models import StoredClaim, StoredScore
from annotator.study import open_study
from annotator.study.blinding.folders import FolderUnavailable
from annotator.study.blinding.materials import item_materials
from annotator.study.blinding.screens import next_items
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.sampling.draw import draw_round
from annotator.study.submissions.catalogue import list_submissions, relocate
from annotator.study.submissions.intake import FolderOptions, add_submissions
from annotator.study.submissions.scores import load_scores, rescore
from checker import check_submission
from checker.scoring.registry import SCORERS
from tests.support.factories import give, label_next, make_person, make_round
from tests.support.folders import write_folder
from tests.support.stored import everything, rows_of
from tests.support.submissions import add_folders, write_submission


def outcomes(study, *folders, reading=None):
    return [(added.name, added.outcome) for added in add_submissions(study, folders, reading)]


def test_both_scorers_are_stored_as_the_checker_gave_them(study, tmp_path):
    [folder] = add_folders(study, tmp_path, "run one")
    checked = check_submission(folder, scorers=("published", "rival"))
    assert [claim.text for claim in rows_of(study, StoredClaim)] == [
        c.text for c in checked.paper.claims
    ]
    with study.reading() as session:
        for scorer, scores in checked.scores.items():
            assert load_scores(session, 1, scorer) == dict(enumerate(scores))
    before = everything(study)
    assert outcomes(study, folder) == [("run one", "unchanged")]
    assert everything(study) == before


def test_a_bad_folder_does_not_stop_the_others_and_namesakes_stay_apart(sqlite_study, tmp_path):
    first = write_submission(tmp_path / "a" / "output")
    second = write_submission(tmp_path / "b" / "output", recorded=3)
    empty = write_folder(tmp_path / "empty", {"results.json": {}})
    assert outcomes(sqlite_study, first, empty, tmp_path / "typo", second, second) == [
        ("output", "added"),
        ("empty", "failed"),
        ("typo", "failed"),
        ("b-output", "added"),
        ("b-output", "unchanged"),
    ]


def test_an_archive_is_named_as_one(sqlite_study, tmp_path):
    (tmp_path / "run.zip").touch()
    assert "Unpack it" in add_submissions(sqlite_study, [tmp_path / "run.zip"])[0].warnings[0]


def test_a_changed_folder_is_read_again_until_a_round_draws_from_it(study, tmp_path):
    [folder] = add_folders(study, tmp_path, "run")
    write_folder(folder, {"more.json": {"loss": 1.113}})
    assert outcomes(study, folder) == [("run", "updated")]
    assert outcomes(study, folder, reading=FolderOptions(exclude=("more.json",))) == [
        ("run", "updated")
    ]
    assert len(rows_of(study, StoredClaim)) == 10
    draw_round(study, "r")
    before = everything(study)
    [added] = add_submissions(study, [write_submission(folder, recorded=2)])
    assert "keeps it as it was" in added.warnings[0] and everything(study) == before
    assert "results.json" in list_submissions(study, verify=True)[0].problem
    with pytest.raises(StudyError, match=r"results\.json"):
        draw_round(study, "again")


@pytest.mark.parametrize("new_name", ["run", "renamed"])
def test_a_moved_folder_is_named_and_can_be_pointed_to_again(study, tmp_path, new_name):
    [folder] = add_folders(study, tmp_path, "run")
    draw_round(study, "r")
    (tmp_path / "archive").mkdir()
    moved = folder.rename(tmp_path / "archive" / new_name)
    person = make_person(study)
    screen = next_items(study, person)[0]
    assert str(folder) in list_submissions(study)[0].problem
    with pytest.raises(FolderUnavailable):
        item_materials(study, person, screen.id).folder.search("0.611")
    assert item_materials(study, person, screen.id).paper()["blocks"]
    assert give(study, person, screen).revision == 1
    other = write_submission(tmp_path / "other" / "run", recorded=2)
    assert outcomes(study, other) == [("run", "failed")]
    with pytest.raises(StudyError, match="changed"):
        relocate(study, "run", other)
    assert outcomes(study, moved) == [("run", "moved")]
    shutil.rmtree(study.folder / "indexes")
    assert item_materials(study, person, screen.id).folder.search("0.611")["total"] == 1


def test_a_folder_attaches_to_the_imported_submission_of_its_name(sqlite_study, tmp_path):
    make_round(sqlite_study, "r")
    add_folders(sqlite_study, tmp_path, "r-paper-1")
    create_round(sqlite_study, "no submission", [NewItem({})])
    [row] = list_submissions(sqlite_study)
    assert row.folder and row.rounds == ("r",)
    assert draw_round(sqlite_study, "fresh").items == 10


def test_a_study_inside_a_submission_is_no_part_of_it(tmp_path):
    folder = write_submission(tmp_path / "run")
    with open_study(folder / "study [1]") as study:
        assert outcomes(study, folder) == [("run", "added")]
        draw_round(study, "r")
        [again] = add_submissions(study, [folder])
        assert (again.outcome, again.warnings) == ("unchanged", ())


def test_rescoring_adds_a_version_and_touches_nothing_else(study, tmp_path, monkeypatch):
    add_folders(study, tmp_path, "run")
    draw_round(study, "r")
    label_next(study, make_person(study), "AB")
    before = everything(study)
    assert rescore(study, "run") == []
    monkeypatch.setitem(SCORERS, "rival", replace(SCORERS["rival"], version="next"))
    assert [rescore(study, "run") for _ in range(2)] == [["rival"], []]
    after = everything(study)
    assert {table for table in after if after[table] != before[table]} == {"scores", "events"}
    assert after["scores"][:20] == before["scores"]
    assert [row.version for row in rows_of(study, StoredScore)[20:]] == ["next"] * 10


def test_a_fault_in_the_checker_costs_only_that_folder(sqlite_study, tmp_path, monkeypatch):
    def check(folder, **options):
        return 1 / 0 if folder.name == "a" else check_submission(folder, **options)

    monkeypatch.setattr("annotator.study.submissions.intake.check_submission", check)
    first, second = add_submissions(sqlite_study, [write_submission(tmp_path / n) for n in "ab"])
    assert "ZeroDivisionError" in first.warnings[0] and second.outcome == "added"


def test_a_copy_under_another_name_is_pointed_out(study, tmp_path):
    folders = [
        write_submission(tmp_path / n, recorded=k) for n, k in (("a", 6), ("b", 5), ("c", 6))
    ]
    warnings = [" ".join(added.warnings) for added in add_submissions(study, folders)]
    assert ["the same as that of a" in text for text in warnings] == [False, False, True]
