"""From `start` on real submissions to the lead's figures, in Chromium, with a restart midway."""

import csv
import io
import re
from collections import Counter

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect
from sqlalchemy import select

from annotator.cli import main
from annotator.store.models import Assignment, Item, StoredClaim, Submission
from annotator.study import open_study
from tests.support.browsers import label_to_the_end, ready, saved
from tests.support.servers import ServerProcess
from tests.support.world import run_command

FOLDERS = ("sakana-adaptive-dual-scale-denoising", "mlrbench-claude-wsl")
TRACEABLE, NOT_A_CLAIM = "1", "4"


class Annotator:
    """Presses keys from a fixed cycle, and remembers which key each item got."""

    def __init__(self, page, keys):
        self.page, self.keys, self.pressed = page, keys, {}

    def choose(self, page):
        key = self.keys[len(self.pressed) % len(self.keys)]
        self.pressed[page.locator("#screen").get_attribute("data-item")] = key
        return key

    def by_claim(self, study):
        query = select(Assignment.token, Submission.name, StoredClaim.number).select_from(
            Assignment
        )
        query = (
            query.join(Item)
            .join(StoredClaim)
            .join(Submission, Submission.id == StoredClaim.submission_id)
        )
        with study.reading() as session:
            claims = {token: (name, number) for token, name, number in session.execute(query)}
        return {claims[token]: key for token, key in self.pressed.items()}


def strata_by_check(folders):
    output = CliRunner().invoke(main, ["check", *map(str, folders), "--format", "csv"]).stdout
    strata, seen = {}, Counter()
    for row in csv.DictReader(io.StringIO(output)):
        certified = row["verdict"] == "certified"
        apart = "discrepancy" if row["discrepancy"] else "set aside" * (row["role"] != "result")
        strata[row["submission"], seen[row["submission"]]] = (apart or certified, certified)
        seen[row["submission"]] += 1
    return strata


def weighted_rates(keys, strata):
    stratum = {claim: (claim[0], name) for claim, (name, _) in strata.items()}
    certified = {claim: is_certified for claim, (_, is_certified) in strata.items()}
    size, drawn = Counter(stratum.values()), Counter(stratum[claim] for claim in keys)

    def total(counted):
        claims = [claim for claim, key in keys.items() if key != NOT_A_CLAIM and counted(claim)]
        return sum(size[stratum[claim]] / drawn[stratum[claim]] for claim in claims)

    hits = total(lambda claim: certified[claim] and keys[claim] == TRACEABLE)
    return {
        "precision": hits / total(certified.get),
        "recall": hits / total(lambda claim: keys[claim] == TRACEABLE),
        "coverage": total(certified.get) / total(lambda _: True),
    }


def kappa(first, second):
    observed = sum(first[claim] == second[claim] for claim in first) / len(first)
    ones, twos = Counter(first.values()), Counter(second.values())
    chance = sum(ones[key] * twos[key] for key in ones) / len(first) ** 2
    return (observed - chance) / (1 - chance)


def test_two_annotators_label_through_a_restart_and_the_lead_reads_the_result(
    corpus, tmp_path, browsers
):
    folders = [corpus / name for name in FOLDERS]
    with (
        ServerProcess(tmp_path, "start", *folders, "--no-browser") as server,
        open_study(tmp_path) as study,
    ):
        link = run_command(study, "invite", "rater-2", "--url", server.url).split()[-1]
        lead = Annotator(browsers.sign_in(server.address), "11213114")
        other = Annotator(browsers.sign_in(link), "11213124")
        for annotator in lead, other:
            ready(annotator.page)
            annotator.page.keyboard.press(annotator.choose(annotator.page))
            saved(annotator.page)
        server.stop(kill=True)
        for annotator in lead, other:
            annotator.page.keyboard.press(annotator.choose(annotator.page))
            expect(annotator.page.locator("#saving")).to_have_text("1 unsaved")
        server.start()
        for annotator in lead, other:
            saved(annotator.page)
            label_to_the_end(annotator.page, annotator.choose)

        first, second = lead.by_claim(study), other.by_claim(study)
        exported = csv.DictReader(io.StringIO(run_command(study, "export", "--format", "csv")))
        assert first.keys() == second.keys() and len(first) > 30
        assert Counter(row["rater"] for row in exported) == dict.fromkeys(
            ("lead", "rater-2"), len(first)
        )
        lead.page.goto(f"{server.url}/results/?reference=lead")
        shown = lead.page.locator("main").inner_text()
        rows = lead.page.request.get(
            f"{server.url}/results/report?reference=lead&format=json"
        ).json()

    expected = weighted_rates(first, strata_by_check(folders))
    primary = next(row["method"] for row in rows if row["table"] == "answer")
    weighted = [r for r in rows if (r.get("method"), r.get("weighting")) == (primary, "weighted")]
    for metric, value in expected.items():
        assert next(r["value"] for r in weighted if r["metric"] == metric) == pytest.approx(value)
    for metric in "precision", "recall":
        percent = re.search(rf"{metric.title()}\s+([\d.]+)%", shown)[1]
        assert float(percent) == pytest.approx(100 * expected[metric], abs=0.5)
    reported = next(row["value"] for row in rows if row["metric"] == "kappa")
    assert reported == pytest.approx(kappa(first, second))
    assert f"{reported:.3f}" in shown
