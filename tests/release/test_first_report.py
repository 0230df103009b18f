"""A study that the first release stored keeps its frozen points and every figure of its report.

Both files were written by commit 63f2825. The study has the bundled examples, simulated labels, a
development round and a confirmation round. The report is its `report --format json`, less notes.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from annotator.study import open_study
from annotator.study.backups import restore
from annotator.study.submissions.points import list_points
from tests.support.world import run_command

STORED = Path(__file__).with_name("stored")
FIGURES = ("value", "low", "high", "numerator", "denominator")


def unpacked(name):
    return gzip.decompress((STORED / name).read_bytes()).decode()


def figures(rows):
    """Each number, under the words that say what it is."""
    found = {}
    for row in rows:
        words = sorted(
            pair for pair in row.items() if pair[0] not in (*FIGURES, "note", "interval")
        )
        found |= {(*words, name): row.get(name) for name in FIGURES}
    return found


def test_its_points_and_figures_are_unchanged(tmp_path, database_url):
    with closing(sqlite3.connect(tmp_path / "study.sqlite")) as database:
        database.executescript(unpacked("confirmed.sql.gz"))
    if database_url:
        restore(tmp_path, tmp_path, database_url)
    with open_study(tmp_path, database_url) as study:
        points = [(p.name, p.scorer, p.version, p.tau, p.rho) for p in list_points(study)]
        today = figures(json.loads(run_command(study, "report", "--format", "json")))
    assert points == [("ours", "rival", "1", 0.5, 0.1), ("theirs", "published", "1", 0.2, 0.3)]
    then = figures(json.loads(unpacked("confirmed-report.json.gz")))
    assert len(then) == 1979 * len(FIGURES)
    assert {key: today.get(key, "missing") for key in then} == pytest.approx(then)
