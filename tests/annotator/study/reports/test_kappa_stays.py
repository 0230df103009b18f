"""What a lead does to a running study leaves its ratings, and the reported κ, as they were."""

import pandas as pd
import pytest

from annotator.study.blinding.screens import show_item
from annotator.study.exchange.exports import export_table
from annotator.study.labelling.adjudication import rule
from annotator.study.labelling.cases import adjudication_queue
from annotator.study.raters.people import deactivate
from annotator.study.rounds.oversight import rename_label
from labels import agree
from tests.support.factories import B, C, give, import_letters, label_next, make_person, make_round


@pytest.fixture
def second_rater(sqlite_study):
    make_round(sqlite_study, items=4)
    import_letters(sqlite_study, "rater-1", "ABBB")
    person = make_person(sqlite_study, "rater-2")
    return person, label_next(sqlite_study, person, "AABB")


def ratings_and_kappas(study):
    """How many ratings are exported, and κ of the first pass and of any revised one."""
    export = export_table(study)
    rows = agree(pd.DataFrame(export.rows)).query("table == 'agreement' and metric == 'kappa'")
    return len(export.rows), list(rows.drop_duplicates("pass")["value"])


def test_removing_a_rater(sqlite_study, second_rater):
    deactivate(sqlite_study, "rater-2")
    assert ratings_and_kappas(sqlite_study) == (8, [0.5])


def test_rewording_a_label(sqlite_study, second_rater):
    rename_label(sqlite_study, "development", B, "Misattributed")
    assert ratings_and_kappas(sqlite_study) == (8, [0.5])


def test_a_ruling_and_a_revision_under_it(sqlite_study, second_rater):
    study, (person, screens) = sqlite_study, second_rater
    adjudicator = make_person(study, "adjudicator", "adjudicator")
    rule(study, adjudicator, adjudication_queue(study, adjudicator)[0].id, C)
    give(study, person, show_item(study, person, screens[1].id), B)
    assert ratings_and_kappas(study) == (8, [0.5, 1.0])
