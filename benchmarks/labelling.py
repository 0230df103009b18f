"""How fast labelling is, through a real server and a real browser.

python -m benchmarks.labelling [--postgres postgresql://user@host/postgres]
"""

import shutil
import statistics
import tempfile
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from urllib.request import urlopen

import click
from playwright.sync_api import sync_playwright
from sqlalchemy import make_url, select

from annotator.resources import resource_folder
from annotator.store.columns import encoded
from annotator.store.models import Item
from annotator.study import open_study
from annotator.study.raters.people import invite
from annotator.study.raters.ratings import GivenLabel, store_labels
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.protocols import Protocol
from annotator.study.sampling.draw import draw_round
from annotator.study.submissions.intake import add_submissions
from labels.schemes import TRACEABLE
from tests.annotator.web.stored import stored_labels
from tests.support.callers import Caller
from tests.support.servers import ServerProcess

SAVES, PRESSES, STARTS = 300, 50, 5
CROWD, CROWD_ITEMS, OVERLAP = 50, 500, 2

# From the key's own timestamp to the end of the first frame that shows another item.
TIME_A_PRESS = """() => {
    const before = document.getElementById("screen").dataset.item;
    window.timed = new Promise(resolve => addEventListener("keydown", ({timeStamp}) => {
        const look = () => requestAnimationFrame(() => {
            const item = document.getElementById("screen").dataset.item;
            if (!item || item === before) look();
            else setTimeout(() => resolve(performance.now() - timeStamp));
        });
        look();
    }, {once: true}));
}"""


def example_snapshots(folder):
    with open_study(folder) as study:
        add_submissions(study, sorted((resource_folder("examples") / "submissions").iterdir()))
        draw_round(study, "examples")
        with study.reading() as session:
            return list(session.scalars(select(Item.snapshot)))


def fill(study, snapshots, size, protocol):
    shown = islice(cycle(map(encoded, snapshots)), size)
    items = [NewItem(snapshot, str(number)) for number, snapshot in enumerate(shown)]
    create_round(study, "timed", items, protocol, shuffle=False)


def half_labelled(folder, snapshots, size):
    """Make a study in which rater-1 has labelled the first half, and return their token."""
    with open_study(folder) as study:
        fill(study, snapshots, size, Protocol())
        token = invite(study, "rater-1").token
        given = [GivenLabel(str(number), TRACEABLE) for number in range(size // 2)]
        store_labels(study, "timed", "rater-1", given, kind="person")
        return token


def time_saves(callers):
    """The studies take turns, so that a busy moment slows all of them alike."""
    times = [[] for _ in callers]
    for caller in callers:
        caller.fetch_queue()
    for _ in range(SAVES):
        for caller, own in zip(callers, times, strict=True):
            began = time.perf_counter()
            caller.label(TRACEABLE)
            own.append(1000 * (time.perf_counter() - began))
    return times


def time_presses(link):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(link)
        page.locator("main button").click()
        page.wait_for_load_state("networkidle")
        times = []
        for _ in range(PRESSES):
            page.evaluate(TIME_A_PRESS)
            page.keyboard.press("1")
            times.append(page.evaluate("window.timed"))
            page.wait_for_timeout(200)
        browser.close()
        return times


def time_start(folder):
    began = time.perf_counter()
    with ServerProcess(folder) as server, urlopen(server.url) as page:
        page.read()
        return time.perf_counter() - began


def crowd(folder, snapshots, database_url):
    def work(token):
        with closing(Caller(server.port, token)) as caller:
            labelled = []
            while caller.queue or caller.fetch_queue():
                labelled.append(caller.label(TRACEABLE, note=caller.queue[0]))
            return labelled

    with open_study(folder, database_url) as study:
        fill(study, snapshots, CROWD_ITEMS, Protocol(raters=OVERLAP))
        tokens = [invite(study, f"rater-{number}").token for number in range(CROWD)]
        with ServerProcess(folder, database_url=database_url) as server:
            began = time.perf_counter()
            with ThreadPoolExecutor(CROWD) as pool:
                workers = [pool.submit(work, token) for token in tokens]
            seconds = time.perf_counter() - began
        stored = stored_labels(study, "note")
    sent = {item for worker in workers if not worker.exception() for item in worker.result()}
    notes, raters = Counter(row[3] for row in stored), Counter(row[1] for row in stored)
    return (
        f"{len(stored):,} labels, {len(stored) / seconds:.0f} a second; "
        f"{sum(bool(worker.exception()) for worker in workers)} errors, "
        f"{len(sent - notes.keys())} lost, {len(stored) - len(notes)} doubled, "
        f"{sum(count > OVERLAP for count in raters.values())} over-assigned"
    )


@contextmanager
def scratch_database(server):
    import psycopg

    name = f"whichrun_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def spread(times):
    high = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times):.1f} ms, 95th percentile {high:.1f} ms"


def row(*cells):
    click.echo(f"| {' | '.join(cells)} |")


def report_speed(folder, snapshots, sizes):
    tokens = [half_labelled(folder / str(size), snapshots, size) for size in sizes]
    with ExitStack() as stack:
        servers = [stack.enter_context(ServerProcess(folder / str(size))) for size in sizes]
        pairs = zip(servers, tokens, strict=True)
        times = time_saves([stack.enter_context(closing(Caller(s.port, t))) for s, t in pairs])
        for size, own in zip(sizes, times, strict=True):
            row(f"Save and next, {size:,} items", spread(own), "under 20 ms and 50 ms")
        ratio = statistics.median(times[1]) / statistics.median(times[0])
        row("The larger against the smaller", f"{ratio:.2f} ×", "within 1.5 ×")
        presses = time_presses(f"{servers[1].url}/sign-in/{tokens[1]}")
        row("Key press to next claim on screen", spread(presses), "under 50 ms")
    seconds = statistics.median(time_start(folder / str(sizes[1])) for _ in range(STARTS))
    row("Start of `serve` to first page", f"median {seconds:.2f} s", "under 2 s")


@click.command(help=__doc__)
@click.option("--items", type=click.IntRange(2000), default=100_000, help="In the larger study.")
@click.option("--postgres", envvar="WHICHRUN_TEST_POSTGRES", help="A server to make a database on.")
def main(items, postgres):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        snapshots = example_snapshots(folder / "examples")
        row("Measure", "Measured", "Target")
        row("---", "---", "---")
        report_speed(folder, snapshots, (1000, items))
        title = f"{CROWD} annotators at once"
        row(f"{title}, SQLite", crowd(folder / "sqlite", snapshots, None), "no fault")
        if postgres:
            with scratch_database(postgres) as url:
                row(f"{title}, PostgreSQL", crowd(folder / "postgres", snapshots, url), "no fault")


if __name__ == "__main__":
    main()
