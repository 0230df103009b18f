"""A large import leaves the write lock free while it is worked out, and is still all or nothing."""

import pytest
from sqlalchemy import func, select

from annotator.errors import StudyError
from annotator.store import large_changes
from annotator.store.large_changes import change_study
from annotator.store.models import Draw, Item, Round
from annotator.study.exchange.importing import imports
from annotator.study.exchange.importing.imports import import_tables
from annotator.study.exchange.importing.sources import sort_sources
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.oversight import close_round
from tests.support.factories import import_letters, label_next, make_person, make_round
from tests.support.simulated_judges import verdict_table
from tests.support.stored import everything, stored_labels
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
            make_round(study, "meanwhile", items=3)
            make_person(study, "newcomer")
            return who_said_what(copy) + who_said_what(study)

    expected = change_study(study, change, MANY)
    assert who_said_what(study) == sorted(expected) and len(expected) == 4
    label_next(study, person, "A")
    make_round(study, "afterwards", items=1)
    with study.reading() as session:
        sizes = select(Round.name, func.count()).join(Item).join(Draw).group_by(Round.name)
        counted = dict(session.execute(sizes).all())
    assert counted == {"development": 4, "large": 2, "meanwhile": 3, "afterwards": 1}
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
