"""A large import leaves the write lock free while it is worked out, and is still all or nothing."""

import sys
from contextlib import contextmanager, nullcontext
from threading import Thread

import pytest
from sqlalchemy import func, select

from annotator.errors import StudyError
from annotator.store import large_changes, merges, pending_rows
from annotator.store.backups import opened_backup, write_backup
from annotator.store.large_changes import change_study, writing_if
from annotator.store.models import Draw, Item, Round
from annotator.study import open_study
from annotator.study.exchange.exports import export_table
from annotator.study.exchange.importing import imports
from annotator.study.exchange.importing.imports import import_tables
from annotator.study.exchange.importing.sources import sort_sources
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.oversight import close_round
from tests.support.factories import import_letters, label_next, make_person, make_round
from tests.support.simulated_judges import verdict_table
from tests.support.stored import everything, rows_of, stored_labels
from tests.support.world import run_command

MANY = large_changes.MANY_ROWS


@pytest.fixture
def person(study):
    make_round(study, items=4)
    return make_person(study)


def who_said_what(study):
    return sorted((row.item, row.rater, row.label) for row in stored_labels(study))


def test_rows_that_others_add_meanwhile_and_the_changes_own_stay_apart(study, person):
    def change(copy):
        with copy.writing():
            make_round(copy, "large", items=2)
            import_letters(copy, "model", "BC", "large", kind="model")
            import_letters(copy, "model", "D", kind="model")
            label_next(study, person, "A")
            return who_said_what(copy) + who_said_what(study)

    expected = change_study(study, change, MANY)
    assert who_said_what(study) == sorted(expected) and len(expected) == 4
    label_next(study, person, "A")
    make_round(study, "afterwards", items=1)
    with study.reading() as session:
        sizes = select(Round.name, func.count()).join(Item).join(Draw).group_by(Round.name)
        counted = dict(session.execute(sizes).all())
    assert counted == {"development": 4, "large": 2, "afterwards": 1}
    assert not list(study.folder.glob(".whichrun*"))


@pytest.mark.parametrize(
    ("rival", "refusal"),
    [
        (lambda study: create_round(study, "large", [NewItem({})]), "already a round"),
        (lambda study: close_round(study, "development", force=True), "is closed"),
    ],
)
def test_a_change_that_was_overtaken_is_judged_on_the_new_state(study, person, rival, refusal):
    after_rival = []

    def change(copy):
        create_round(copy, "large", [NewItem({})])
        import_letters(copy, "offline", "AB")
        if not after_rival:
            rival(study)
            after_rival.append(everything(study))

    with pytest.raises(StudyError, match=refusal):
        change_study(study, change, MANY)
    assert [everything(study)] == after_rival


@pytest.mark.parametrize("rater", ["rater-1", "offline"])
def test_a_change_to_what_annotators_change_is_made_under_the_lock(sqlite_study, rater):
    make_round(sqlite_study, raters=None if rater == "rater-1" else 1)
    make_person(sqlite_study)
    used = change_study(sqlite_study, lambda own: (import_letters(own, rater, "AB"), own)[1], MANY)
    assert used is sqlite_study and len(stored_labels(sqlite_study)) == 2


def imported(study, path, text):
    path.write_text(text, "utf-8")
    return import_tables(study, sort_sources([path]), round_name="old")


def test_later_imports_extend_and_change_a_round_as_they_would_under_the_lock(
    study, person, tmp_path, monkeypatch
):
    def import_all(own):
        for text in (
            "id,text,one_score,rater,label\na,It is 0.5.,0.5,one,traceable\n",
            "id,text,rater,label\nb,It is 7.,one,not-found\nc,It is 8.,two,not-found\n",
            "id,submission,weight,one_score,one_p\na,paper,2,0.5,0.3\nb,paper,3,0.2,0.4\n",
        ):
            imported(own, tmp_path / "table.csv", text)
        with own.reading() as session:
            screens = session.scalars(
                select(Item.snapshot).join(Round).where(Round.name == "old").order_by(Item.position)
            ).all()
        return export_table(own, "items", round_name="old", scores=True).rows, screens

    def on_a_copy(own, *given):
        assert own is not study
        return real(own, *given)

    with open_study(tmp_path / "direct") as direct:
        expected = import_all(direct), who_said_what(direct)
    real = imports._import
    monkeypatch.setattr(imports, "_import", on_a_copy)
    monkeypatch.setattr(large_changes, "MANY_ROWS", 1)
    assert (import_all(study), who_said_what(study)) == expected
    assert [row["weight"] for row in expected[0][0] if row["id"] == "b"] == [3]


def large_round(copy):
    make_round(copy, "large", items=5)
    import_letters(copy, "offline", "ABABA", "large")


@pytest.fixture
def between_slices(monkeypatch):
    """Calls a function after each slice of two rows that a merge writes."""

    def install(call):
        @contextmanager
        def giving_way():
            yield
            call()

        monkeypatch.setattr(merges, "giving_way", giving_way)
        monkeypatch.setattr(pending_rows, "SLICE", 2)

    return install


def test_during_a_merge_annotators_save_and_nobody_sees_half_of_it(
    sqlite_study, between_slices, tmp_path
):
    def look():
        label_next(sqlite_study, person, "A")
        seen.append((len(rows_of(sqlite_study, Item)), len(stored_labels(sqlite_study))))
        if len(seen) == 3:
            write_backup(sqlite_study, tmp_path / "backup")

    make_round(sqlite_study, items=20)
    person, seen = make_person(sqlite_study), []
    between_slices(look)
    change_study(sqlite_study, large_round, MANY)
    assert len(seen) > 4 and seen == [(20, n) for n in range(1, len(seen) + 1)]
    assert len(stored_labels(sqlite_study)) == len(seen) + 5
    with opened_backup(tmp_path / "backup") as backup:
        assert (len(rows_of(backup, Item)), len(stored_labels(backup))) == (20, 3)


def test_a_leads_change_waits_for_the_merge(sqlite_study, between_slices):
    make_person(sqlite_study)
    lead = Thread(target=make_round, args=(sqlite_study, "later"), kwargs={"items": 2})
    between_slices(lambda: lead.ident or (lead.start(), lead.join(0.2)))
    change_study(sqlite_study, large_round, MANY)
    lead.join()
    assert [(r.name, r.size) for r in rows_of(sqlite_study, Round)] == [("large", 5), ("later", 2)]


def test_the_rows_of_a_merge_that_was_killed_are_never_seen_and_then_removed(
    sqlite_study, between_slices, monkeypatch
):
    make_round(sqlite_study, items=4)
    person = make_person(sqlite_study)
    before = everything(sqlite_study)
    between_slices(sys.exit)
    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(sqlite_study, "merging", nullcontext)
        change_study(sqlite_study, large_round, MANY)
    assert everything(sqlite_study) | {"settings": before["settings"]} == before
    assert sqlite_study.first_row(select(func.count(Item.id)), {})[0] > 4
    label_next(sqlite_study, person, "A")
    make_round(sqlite_study, "large", items=1)
    assert sqlite_study.first_row(select(func.count(Item.id)), {})[0] == 5
    assert len(stored_labels(sqlite_study)) == 1


def test_a_plan_is_checked_again_without_the_lock_and_only_after_a_leads_change(study):
    def store(changes, still_holds):
        with writing_if(study, changes, still_holds):
            return "stored"

    assert store(0, pytest.fail) == "stored"
    make_person(study)
    assert store(0, lambda: not study.is_writing) == "stored"
    with pytest.raises(StudyError, match="changed meanwhile"):
        store(0, lambda: False)


def test_an_import_by_way_of_a_copy_is_found_whole_by_the_next(
    study, person, tmp_path, monkeypatch
):
    monkeypatch.setattr(large_changes, "MANY_ROWS", 1)
    path = tmp_path / "labels.csv"
    path.write_text(
        "id,round,text,weight,rater,label,note\n"
        'a,old,It is 0.5.,2.5,one,traceable,"tab\t\\N ±\nline"\nb,old,It is 7.,1,one,not-found,\n',
        "utf-8",
    )
    first, again = (import_tables(study, sort_sources([path])) for _ in range(2))
    assert (first.items, first.labels, again.items, again.labels) == (2, 2, 0, 0)
    assert [row.note for row in stored_labels(study)] == ["tab\t\\N ±\nline", ""]


def test_tables_and_verdicts_together_are_worked_out_on_a_copy(sqlite_study, tmp_path, monkeypatch):
    def import_judges(own, *given):
        assert own.folder != sqlite_study.folder
        return real(own, *given)

    real = imports.import_judges
    monkeypatch.setattr(imports, "import_judges", import_judges)
    monkeypatch.setattr(large_changes, "MANY_ROWS", 1)
    make_person(sqlite_study)
    table, verdicts = tmp_path / "labels.csv", tmp_path / "verdicts.csv"
    table.write_text("id,round,text,rater,label\na,old,It is 0.5.,one,traceable\n", "utf-8")
    verdict_table(llm="PF").to_csv(verdicts, index=False)
    said = run_command(sqlite_study, "import", str(table), str(verdicts))
    assert "llm: 2 new verdicts" in said and len(stored_labels(sqlite_study)) == 1
    assert "llm: 0 new verdicts" in run_command(sqlite_study, "import", str(verdicts))
