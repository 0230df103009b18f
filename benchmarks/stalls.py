"""How much a lead's heavy actions slow the saves of 50 annotators, through a real server.

python -m benchmarks.stalls [--postgres postgresql://user@host/postgres] [--only ACTION]...

Each annotator labels on a fixed beat. A save is timed from when it was due, so one long stall
counts against every save that it delayed. The three imports make a round of labelled items,
extend it, and then give its first items a submission and a score.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

import click

from annotator.study import open_study
from annotator.study.raters.people import invite
from annotator.study.raters.ratings import GivenLabel, store_labels
from annotator.study.rounds.protocols import Protocol
from annotator.study.submissions.intake import add_submissions
from benchmarks.labelling import example_snapshots, fill, row, scratch_database
from labels.schemes import CLAIMS, TRACEABLE
from tests.annotator.web.stored import stored_labels
from tests.support.callers import Caller
from tests.support.folders import write_folder
from tests.support.pages import field
from tests.support.servers import ServerProcess

ANNOTATORS, BEAT_SECONDS, RELOADS = 50, 2.0, 8
SHORTEST_SECONDS = 10
PAPERS, CLAIMS_EACH, DRAWN_EACH = 10, 200, 100
LABELLED = "The accuracy is 0.{}.,outside," + TRACEABLE


def progress(what):
    click.echo(f"{time.strftime('%X')} {what}", err=True)


def write_papers(folder):
    chance = random.Random(folder.name)
    for paper in range(PAPERS):
        results = {f"model{n}": round(chance.random(), 4) for n in range(CLAIMS_EACH)}
        text = "\n\n".join(f"The accuracy of {name} is {value}." for name, value in results.items())
        files = {"paper.md": f"# Paper\n\n{text}", "accuracy.json": json.dumps(results)}
        yield write_folder(folder / f"{folder.name}-{paper}", files)


def prepare(study, snapshots, papers, size):
    """Two earlier raters have each labelled a quarter of the items."""
    add_submissions(study, papers)
    fill(study, snapshots, size, Protocol())
    chance = random.Random(0)
    for rater in ("earlier-1", "earlier-2"):
        labels = chance.choices(CLAIMS.labels, (20, 2, 2, 1), k=size // 4)
        given = [GivenLabel(str(number), label) for number, label in enumerate(labels)]
        store_labels(study, "timed", rater, given, kind="person")


class Lead:
    def __init__(self, server, token, folder, rows):
        self.server, self.token, self.folder, self.rows = server, token, folder, rows
        self.numbers, self.imported = count(), "imported"

    def request(self, path, form=None):
        with closing(Caller(self.server.port, self.token, timeout=900)) as caller:
            form = form and {**form, "csrf_token": field(caller.request(path), "csrf_token")}
            return caller.request(path, form)

    def rest(self):
        time.sleep(2 * SHORTEST_SECONDS)

    def reports(self):
        with ThreadPoolExecutor(RELOADS) as pool:
            list(pool.map(self.request, ["/results/"] * RELOADS))

    def export(self):
        self.request("/lead/export?table=labels&format=csv")

    def command(self, *arguments):
        command = [sys.executable, "-m", "annotator", *arguments, *self.server.command[-2:]]
        done = subprocess.run(command, env=self.server.environment, capture_output=True, text=True)
        if done.returncode:
            raise click.ClickException(done.stderr)

    def add(self):
        self.command("add", *write_papers(self.folder / f"added-{next(self.numbers)}"))

    def import_rows(self, prefix, header, cells):
        lines = (f"{prefix}-{n},{cells.format(n)}\n" for n in range(self.rows))
        (table := self.folder / "table.csv").write_text(f"id,{header}\n" + "".join(lines), "utf-8")
        self.command("import", table, "--round", self.imported)

    def import_of_a_round(self):
        self.imported = f"import-{next(self.numbers)}"
        self.import_rows("first", "text,rater,label", LABELLED)

    def import_that_extends_it(self):
        self.import_rows(f"more-{next(self.numbers)}", "text,rater,label", LABELLED)

    def import_that_changes_its_items(self):
        self.import_rows("first", f"submission,scorer{next(self.numbers)}_score", "paper,0.{}")

    def draw(self):
        form = {"name": f"draw-{next(self.numbers)}", "kind": "development", "draw": "1"}
        form |= dict.fromkeys(("second", "practice", "repeats", "check_share"), 0)
        # The form that draws answers with a redirect, and a refusal with an error.
        self.request("/lead/draw", form | {"per_submission": DRAWN_EACH, "certified_share": 0.4})


ACTIONS = {
    "rest": Lead.rest,
    "reports": Lead.reports,
    "export": Lead.export,
    "draw": Lead.draw,
    "add": Lead.add,
    "import": Lead.import_of_a_round,
    "extend": Lead.import_that_extends_it,
    "change": Lead.import_that_changes_its_items,
}


def annotate(caller, first, stop, saves):
    """Notes each save's due time and its delay."""
    with closing(caller):
        for due in count(first, BEAT_SECONDS):
            if stop.wait(max(0, due - time.monotonic())):
                break
            caller.label(TRACEABLE)
            saves.append((due, 1000 * (time.monotonic() - due)))


def settle(study):
    """Finish the writing that the set-up left to the system and to the database."""
    if study.database_url:
        with study.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")
    os.sync()


def measure(title, study, actions, rows):
    tokens = [invite(study, f"rater-{number}").token for number in range(ANNOTATORS)]
    stop, spans = threading.Event(), {}
    with (
        ServerProcess(study.folder, database_url=study.database_url) as server,
        ThreadPoolExecutor(ANNOTATORS) as pool,
    ):
        token = invite(study, "lead", "lead", annotates=False).token
        lead = Lead(server, token, study.folder.with_suffix(".files"), rows)
        lead.folder.mkdir()
        callers = [Caller(server.port, token) for token in tokens]
        for caller in callers:
            caller.fetch_queue()
        settle(study)
        first, timed = time.monotonic(), [[] for _ in callers]
        annotators = [
            pool.submit(annotate, caller, first + n * BEAT_SECONDS / ANNOTATORS, stop, timed[n])
            for n, caller in enumerate(callers)
        ]

        def catch_up():
            """Wait for the saves that are due, so that each counts against its own action."""
            now = time.monotonic()
            for annotator, own in zip(annotators, timed, strict=True):
                while not (annotator.done() or (own and own[-1][0] > now)):
                    time.sleep(0.1)

        try:
            catch_up()
            for name in ("rest", *actions):
                time.sleep(BEAT_SECONDS)
                progress(f"{title}: {name}")
                began = time.monotonic()
                while time.monotonic() < began + SHORTEST_SECONDS:
                    ACTIONS[name](lead)
                spans[name] = began, time.monotonic(), os.getloadavg()[0]
                catch_up()
        finally:
            stop.set()
        for annotator in annotators:
            annotator.result()
    saves = [save for own in timed for save in own]
    stored = sum(label[0].startswith("rater-") for label in stored_labels(study))
    if stored != len(saves):
        raise click.ClickException(f"{len(saves)} saves were acknowledged and {stored} stored.")
    at_rest = None
    for name, (began, ended, load) in spans.items():
        delays = [delay for due, delay in saves if began <= due < ended]
        high = statistics.quantiles(delays, n=20, method="inclusive")[-1]
        at_rest = at_rest or high
        figures = (f"{high:.0f} ms", f"{high / at_rest:.1f} ×", f"{max(delays):.0f} ms")
        row(title, name, f"{ended - began:.0f} s", *figures, f"{load:.1f}")
    if at_rest > 1000 * BEAT_SECONDS / 4:
        progress("Saves were slow even at rest. Run this on a quiet machine.")


@click.command(help=__doc__)
@click.option(
    "--items", type=click.IntRange(2000), default=100_000, help="Half as many are imported."
)
@click.option("--postgres", envvar="WHICHRUN_TEST_POSTGRES", help="A server to make a database on.")
@click.option("--only", multiple=True, type=click.Choice(list(ACTIONS)[1:]))
@click.option("--sqlite/--no-sqlite", default=True)
def main(items, postgres, only, sqlite):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        snapshots = example_snapshots(folder / "examples")
        papers = list(write_papers(folder / "paper"))

        def run(title, database_url):
            progress(f"{title}: making a study of {items:,} items")
            with open_study(folder / title, database_url) as study:
                prepare(study, snapshots, papers, items)
                measure(title, study, only or list(ACTIONS)[1:], items // 2)

        row("Database", "During", "Lasted", "95th percentile", "Against rest", "Longest", "Load")
        row(*["---"] * 7)
        if sqlite:
            run("SQLite", None)
        if postgres:
            with scratch_database(postgres) as url:
                run("PostgreSQL", url)


if __name__ == "__main__":
    main()
