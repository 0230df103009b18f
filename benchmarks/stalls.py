"""How much a lead's heavy actions slow the saves of 50 annotators, through a real server.

python -m benchmarks.stalls [--postgres postgresql://user@host/postgres]

Each annotator labels on a fixed beat. A save is timed from when it was due, so one long stall
counts against every save that it delayed.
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


def write_papers(folder):
    chance = random.Random(0)
    for paper in range(PAPERS):
        results = {f"model{n}": round(chance.random(), 4) for n in range(CLAIMS_EACH)}
        text = "\n\n".join(f"The accuracy of {name} is {value}." for name, value in results.items())
        files = {"paper.md": f"# Paper\n\n{text}", "accuracy.json": json.dumps(results)}
        yield write_folder(folder / f"paper-{paper}", files)


def write_table(path, size):
    lines = (f"{n},earlier,The accuracy is 0.{n}.,outside,{TRACEABLE}\n" for n in range(size))
    path.write_text("id,round,text,rater,label\n" + "".join(lines), "utf-8")
    return path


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
    def __init__(self, server, token, table):
        self.server, self.token, self.table, self.numbers = server, token, table, count()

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

    def import_(self):
        study = self.server.command[-2:]
        arguments = ["import", self.table, "--round", f"import-{next(self.numbers)}", *study]
        command = [sys.executable, "-m", "annotator", *arguments]
        subprocess.run(command, env=self.server.environment, check=True, capture_output=True)

    def draw(self):
        form = {"name": f"draw-{next(self.numbers)}", "kind": "development", "draw": "1"}
        form |= dict.fromkeys(("second", "practice", "repeats", "check_share"), 0)
        # The form that draws answers with a redirect, and a refusal with an error.
        self.request("/lead/draw", form | {"per_submission": DRAWN_EACH, "certified_share": 0.4})


def annotate(port, token, first, stop):
    """Each save's due time and its delay."""
    saves = []
    with closing(Caller(port, token)) as caller:
        caller.fetch_queue()
        for due in count(first, BEAT_SECONDS):
            if stop.wait(max(0, due - time.monotonic())):
                break
            caller.label(TRACEABLE)
            saves.append((due, 1000 * (time.monotonic() - due)))
    return saves


def measure(title, study, database_url, table):
    tokens = [invite(study, f"rater-{number}").token for number in range(ANNOTATORS)]
    stop, spans = threading.Event(), {}
    with (
        ServerProcess(study.folder, database_url=database_url) as server,
        ThreadPoolExecutor(ANNOTATORS) as pool,
    ):
        lead = Lead(server, invite(study, "lead", "lead", annotates=False).token, table)
        first = time.monotonic() + 3
        annotators = [
            pool.submit(annotate, server.port, token, first + n * BEAT_SECONDS / ANNOTATORS, stop)
            for n, token in enumerate(tokens)
        ]
        try:
            time.sleep(3 + 2 * BEAT_SECONDS)
            for action in (lead.rest, lead.reports, lead.export, lead.draw, lead.import_):
                began = time.monotonic()
                while time.monotonic() < began + SHORTEST_SECONDS:
                    action()
                spans[action.__name__.strip("_")] = began, time.monotonic(), os.getloadavg()[0]
            time.sleep(BEAT_SECONDS)
        finally:
            stop.set()
        saves = [save for annotator in annotators for save in annotator.result()]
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


@click.command(help=__doc__)
@click.option(
    "--items", type=click.IntRange(2000), default=100_000, help="Half as many are imported."
)
@click.option("--postgres", envvar="WHICHRUN_TEST_POSTGRES", help="A server to make a database on.")
def main(items, postgres):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        snapshots, papers = example_snapshots(folder / "examples"), list(write_papers(folder))
        table = write_table(folder / "labels.csv", items // 2)

        def run(title, database_url):
            with open_study(folder / title, database_url) as study:
                prepare(study, snapshots, papers, items)
                measure(title, study, database_url, table)

        row("Database", "During", "Lasted", "95th percentile", "Against rest", "Longest", "Load")
        row(*["---"] * 7)
        run("SQLite", None)
        if postgres:
            with scratch_database(postgres) as url:
                run("PostgreSQL", url)


if __name__ == "__main__":
    main()
