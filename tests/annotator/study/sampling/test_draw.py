"""Drawing rounds from real folders."""

from collections import Counter
from itertools import count

import pytest
from sqlalchemy import event, select, update

from annotator.errors import Conflict, StudyError
from annotator.store.models import Draw, Item, Round, StoredClaim, StoredScore
from annotator.study.rounds.protocols import Protocol
from annotator.study.sampling.draw import Sampling, draw_round, preview_round
from annotator.study.sampling.eligibility import reserve, undrawn_submissions
from annotator.study.submissions.catalogue import record_metadata
from annotator.study.submissions.intake import add_submissions
from annotator.study.submissions.points import freeze_point, list_points
from checker.scoring.registry import SCORERS
from tests.support.factories import label_next, make_person, make_round
from tests.support.stored import everything, rows_of
from tests.support.submissions import add_folders, write_submission

CONFIRMATION = Protocol(kind="confirmation", point="chosen", target=0.9, reference="adjudicated")


def test_a_draw_is_its_preview_and_stores_n_over_n(study, tmp_path):
    add_folders(study, tmp_path, "a", "b")
    sampling = Sampling(per_submission=5, scorer="published", practice=2, split="alternate")
    before, plan = everything(study), preview_round(study, sampling)
    assert everything(study) == before
    assert draw_round(study, "r", sampling) == plan
    items, draws = rows_of(study, Item), rows_of(study, Draw)
    assert [item.practice for item in items] == [True] * 2 + [False] * 10
    assert len({item.claim_id for item in items}) == 12
    assert Counter((d.stratum, d.stratum_size, d.weight) for d in draws) == {
        (None, None, None): 2,
        ("certified", 6, 6 / 2): 4,
        ("uncertified", 4, 4 / 3): 6,
    }
    assert [draw.split for draw in draws[2:]] == ["tune", "test"] * 5
    for item, draw in zip(items[2:], draws[2:], strict=True):
        has_value = [not entry["other_value"] for entry in item.snapshot["entries"]]
        assert has_value
        assert any(has_value) == (draw.stratum == "certified")
    assert preview_round(study, Sampling(5, seed=0)) != preview_round(study, Sampling(5, seed=1))


def test_confirmation_draws_only_reserved_submissions_that_no_round_used(study, tmp_path):
    add_folders(study, tmp_path, "a1", "a2", "b1", "b2")
    record_metadata(study, {name: {"agent": name[0]} for name in ("a1", "a2", "b1", "b2")})
    reserved = reserve(study, 1, per_agent=True)
    assert [name[0] for name in reserved] == ["a", "b"]
    with pytest.raises(StudyError, match="not reserved"):
        draw_round(study, "development", Sampling(submissions=(reserved[0],)))
    used = draw_round(study, "development", Sampling(2)).submissions
    assert len(used) == 2 and not set(used) & set(reserved)
    label_next(study, make_person(study), "A")
    with pytest.raises(StudyError, match="before any labelling"):
        reserve(study, 1)
    with pytest.raises(StudyError, match="Freeze it first"):
        draw_round(study, "confirmation", protocol=CONFIRMATION)
    freeze_point(study, "chosen", "published", 0.99, 0.1)
    with pytest.raises(StudyError, match="states beforehand"):
        draw_round(study, "confirmation", protocol=Protocol(kind="confirmation", point="chosen"))
    with pytest.raises(StudyError, match="no earlier round used"):
        draw_round(study, "confirmation", Sampling(submissions=used), CONFIRMATION)
    add_folders(study, tmp_path, "late")
    plan = draw_round(study, "confirmation", Sampling(2), CONFIRMATION)
    assert list(plan.submissions) == reserved
    assert {stratum.name for stratum in plan.strata} == {"uncertified"}
    stated = rows_of(study, Round)[1]
    assert (stated.point_id, stated.precision_target, stated.reference) == (1, 0.9, "adjudicated")
    assert undrawn_submissions(study) == ["late"]


@pytest.mark.parametrize("names", ["a", "ab"])
def test_a_confirmation_from_one_submission_is_warned_of(sqlite_study, tmp_path, names):
    add_folders(sqlite_study, tmp_path, *names)
    freeze_point(sqlite_study, "chosen", "published")
    warnings = preview_round(sqlite_study, protocol=CONFIRMATION).warnings
    assert any("Only one submission" in warning for warning in warnings) == (len(names) == 1)


def test_a_frozen_point_cannot_be_edited(study):
    point = freeze_point(study, "broad", "published")
    assert (point.tau, point.rho, point.version) == (0, 0.2, SCORERS["published"].version)
    assert freeze_point(study, "broad", "published") == point
    with pytest.raises(Conflict, match="cannot be edited"):
        freeze_point(study, "broad", "published", tau=0.5)
    with pytest.raises(StudyError):
        freeze_point(study, "other", "published", tau=float("nan"))
    assert list_points(study) == [point]


def test_confirmation_needs_scores_of_the_frozen_version(sqlite_study, tmp_path):
    add_folders(sqlite_study, tmp_path, "a")
    freeze_point(sqlite_study, "chosen", "published", version="older")
    with pytest.raises(StudyError, match="version older of published"):
        draw_round(sqlite_study, "confirmation", protocol=CONFIRMATION)


def test_a_point_is_not_frozen_at_the_version_of_imported_scores(sqlite_study, tmp_path):
    add_folders(sqlite_study, tmp_path, "a")
    make_round(sqlite_study, "imported")
    with sqlite_study.writing() as session:
        imported = select(StoredClaim.id).where(StoredClaim.number.is_(None))
        session.execute(
            update(StoredScore).where(StoredScore.claim_id.in_(imported)).values(version="old")
        )
    freeze_point(sqlite_study, "chosen", "published")
    assert draw_round(sqlite_study, "confirmation", protocol=CONFIRMATION).submissions == ("a",)


@pytest.mark.parametrize("reference", ["lead", "rater-2"])
def test_the_reference_is_someone_who_will_label_the_round(sqlite_study, tmp_path, reference):
    add_folders(sqlite_study, tmp_path, "a")
    make_person(sqlite_study, "lead", "lead")
    make_person(sqlite_study, "rater-2")
    protocol = Protocol(second=1, second_rater="rater-2", reference=reference)
    with pytest.raises(StudyError, match="cannot be its reference"):
        draw_round(sqlite_study, "r", protocol=protocol)


def interrupt_at_each_write(study, action):
    """Press Ctrl-C at the action's first write, then its second, and so on until it finishes."""
    before = everything(study)
    for fatal in count():
        writes = count()

        def interrupt(connection, cursor, statement, *_, fatal=fatal, writes=writes):
            if statement.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) == fatal:
                raise KeyboardInterrupt

        event.listen(study.engine, "after_cursor_execute", interrupt)
        try:
            action()
            break
        except KeyboardInterrupt:
            assert everything(study) == before
        finally:
            event.remove(study.engine, "after_cursor_execute", interrupt)
    return fatal


def test_ctrl_c_in_the_middle_of_add_or_sample_leaves_the_study_whole(study, tmp_path):
    folder = write_submission(tmp_path / "a")
    assert interrupt_at_each_write(study, lambda: add_submissions(study, [folder])) >= 4
    assert interrupt_at_each_write(study, lambda: draw_round(study, "r")) >= 4
    assert len(rows_of(study, Item)) == 10
