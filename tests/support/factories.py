"""Small studies, built through the real services. A test names only what it is about."""

import os
import tempfile
import uuid
from functools import cache
from pathlib import Path

import pytest

from annotator.store.database import DATABASE_FILE
from annotator.store.models import StoredClaim, StoredScore, Submission
from annotator.study import open_study
from annotator.study.blinding.screens import next_items
from annotator.study.blinding.snapshots import text_snapshot
from annotator.study.labelling.answers import Answer, save_label
from annotator.study.raters.people import invite
from annotator.study.raters.ratings import GivenLabel, store_labels
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.protocols import Protocol
from labels.schemes import CLAIMS
from tests.support.folders import write_folder

LETTERS = dict(zip("ABCD", CLAIMS.labels, strict=True))
A, B, C, D = CLAIMS.labels


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        open_study(folder).close()
        return Path(folder, DATABASE_FILE).read_bytes()


def _open_empty(folder, database_url=None):
    # Copying is far quicker than migrating.
    if database_url is None:
        write_folder(folder, {DATABASE_FILE: _empty_database()})
    return open_study(folder, database_url)


@pytest.fixture
def study(tmp_path, database_url):
    """An empty study, on each database in turn."""
    with _open_empty(tmp_path / "study", database_url) as opened:
        yield opened


@pytest.fixture
def sqlite_study(tmp_path):
    with _open_empty(tmp_path / "study") as opened:
        yield opened


@pytest.fixture
def one_study(request, tmp_path):
    """For a long test in which the database hardly matters: on PostgreSQL if there is one."""
    on_postgres = os.environ.get("WHICHRUN_TEST_POSTGRES")
    url = request.getfixturevalue("postgres_url") if on_postgres else None
    with _open_empty(tmp_path / "study", url) as opened:
        yield opened


def make_person(study, name="rater-1", role="annotator", annotates=None):
    return invite(study, name, role, annotates=annotates).person


def make_snapshot(number):
    """A claim that differs from every other number's."""
    value = f"0.{number:03}"
    text = f"Model {number} reaches an accuracy of {value} on the test split."
    return text_snapshot(text, text.index(value), text.index(value) + len(value))


def make_round(study, name="development", items=3, *, submissions=1, practice=0, **protocol):
    """A round of claims "1", "2", ... in that order, after practice items "p1", ... answered A.

    Odd items are certified by `published`. Other keywords are those of `Protocol`.
    """
    with study.writing() as session:
        papers = [Submission(name=f"{name}-paper-{n + 1}") for n in range(submissions)]
        session.add_all(papers)
        session.flush()
        claims = [StoredClaim(submission_id=papers[n % submissions].id) for n in range(items)]
        session.add_all(claims)
        session.flush()
        new = [
            NewItem(make_snapshot(900 + n), f"p{n}", practice=True, answer=A, explanation="Why.")
            for n in range(1, practice + 1)
        ]
        for n, claim in enumerate(claims, 1):
            trial = {"score": 0.5 * (n % 2), "p": 1 / 11, "matched": True, "occurs": True}
            session.add(StoredScore(claim_id=claim.id, scorer="published", version="1", **trial))
            stratum = "certified" if n % 2 else "uncertified"
            origin = {"submission_id": claim.submission_id, "claim_id": claim.id}
            new.append(NewItem(make_snapshot(n), str(n), stratum=stratum, weight=1.0, **origin))
        create_round(study, name, new, Protocol(**protocol), shuffle=False)
    return name


def give(study, person, screen, label=A, **answer):
    """Save a label on a screen, as its page would."""
    answer = {"key": uuid.uuid4().hex, "replaces": screen.revision, **answer}
    return save_label(study, person, screen.id, Answer(LETTERS.get(label, label), **answer))


def label_next(study, person, letters, **answer):
    """Label the person's next items, one letter each, and return their screens."""
    screens = []
    for letter in letters:
        screens.append(next_items(study, person, 1)[0])
        give(study, person, screens[-1], letter, **answer)
    return screens


def label_all(study, person, label=A, prefetch=3):
    screens = []
    while queue := next_items(study, person, prefetch):
        give(study, person, queue[0], label)
        screens.append(queue[0])
    return screens


def import_letters(study, rater, letters, round_name="development", kind="person"):
    """Store labels such as "AB.D" on items "1", "2", ...; a dot is a missing rating."""
    given = [GivenLabel(str(n), LETTERS[c]) for n, c in enumerate(letters, 1) if c != "."]
    return store_labels(study, round_name, rater, given, kind=kind)
