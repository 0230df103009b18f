"""The scorer's face to the engine: collect while files stream past, judge at the end."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from checker.evidence.batches import Batch, Flags
from checker.evidence.entries import Entry
from checker.facts import Collector, Fact, Facts
from checker.facts.collector import Pool
from checker.paper.claims import Claim
from checker.scoring.protocol import SurveyedSubmission
from checker.scoring.rival.findings import TIED, Finding, name
from checker.scoring.rival.judgement import judge
from checker.scoring.rival.readings import Reading
from checker.scoring.scores import Score
from checker.scoring.value_matches import STEPS, Targets, last_digit, matches


@dataclass
class Collected:
    """The facts' series and, for each claim's trial values, whether any entry has them."""

    pool: Pool
    occurs: Flags
    matched: Flags
    # For each claim, the first entry outside bulk data that has its value.
    first: dict[int, Entry] = field(default_factory=dict)


def collector_for(submission: SurveyedSubmission) -> Collector:
    blocks = submission.paper.blocks
    cells = [cell.text for block in blocks for row in block.rows for cell in row]
    words = [word for block in blocks for word in block.text.split()]
    return Collector(submission.folder, submission.files, submission.run_names, cells + words)


class RivalScorer:
    def __init__(self, submission: SurveyedSubmission, facts: Facts | None = None) -> None:
        """Papers that differ only in their numbers can share their `facts`."""
        self._facts = facts
        self._paper = submission.paper
        self._targets = Targets(submission.paper.claims)
        self._collector = collector_for(submission)
        self.warnings: list[str] = []

    def start(self) -> Collected:
        size = len(self._paper.claims) * len(STEPS)
        return Collected(self._collector.start(), np.zeros(size, bool), np.zeros(size, bool))

    def collect(self, state: Collected, batch: Batch) -> None:
        if self._facts is None:
            self._collector.collect(state.pool, batch)
        state.occurs[self._targets.occurring(batch.values[batch.bulk], state.occurs)] = True
        plain = np.flatnonzero(~batch.bulk)
        found = self._targets.occurring(batch.values[plain], state.matched)
        state.matched[found] = state.occurs[found] = True
        claims = np.unique(found[found % len(STEPS) == 0] // len(STEPS)).tolist()
        readings = (Reading(self._paper.claims[index]) for index in claims)
        with np.errstate(all="ignore"):
            firsts = [plain[reading.printing(batch.values[plain]).argmax()] for reading in readings]
        state.first.update(zip(claims, batch.entries(firsts) if firsts else (), strict=True))

    def merge(self, earlier: Collected, later: Collected) -> Collected:
        return Collected(
            self._collector.merge(earlier.pool, later.pool),
            earlier.occurs | later.occurs,
            earlier.matched | later.matched,
            later.first | earlier.first,
        )

    def finish(self, state: Collected) -> Sequence[Score]:
        facts = self._collector.finish(state.pool) if self._facts is None else self._facts
        if facts.left_out:
            self.warnings.append(
                f"The results are too many to align, so {len(facts.left_out):,} of the largest and "
                f"deepest files, such as {facts.left_out[0]}, were only searched for the paper's "
                "values. Leave sweeps out with --exclude."
            )
        with np.errstate(all="ignore"):
            findings = judge(self._paper, facts)
        return list(map(self._score, self._paper.claims, findings, [state] * len(findings)))

    def _score(self, claim: Claim, finding: Finding, state: Collected) -> Score:
        row = slice(claim.index * len(STEPS), (claim.index + 1) * len(STEPS))
        gaps = abs(np.subtract.outer(self._targets.values[claim.index], finding.freedom))
        step = last_digit(claim)
        free = (gaps < step / 2).any(axis=1) & (Reading(claim).step == step)
        best = np.where(free, finding.score, np.where(state.matched[row], 0.0, -np.inf))
        # A calculation or a change of unit that fits nothing is no trace of the value.
        source = finding.source
        if (
            source
            and finding.score < TIED
            and (source.computed or not matches(claim, source.value))
        ):
            source = source if finding.discrepancy else None
        best[0] = finding.score if source else 0.0 if state.matched[row][0] else -np.inf
        claimed, decoy = self._targets.trials(
            claim.index, best, state.occurs[row] | np.isfinite(best)
        )
        entry = source.entry if source else state.first.get(claim.index)
        described = finding.described.entry if finding.described else None
        if finding.reason and (source or not finding.source):
            reason = finding.reason
        elif entry:
            reason = f"occurs as {name(Fact(entry.value, entry, ()))}, which nothing ties to it"
        elif claimed.occurs:
            reason = "occurs only in bulk data, where almost any value does"
        else:
            reason = "is not the rounded value of any entry in the result files"
        if finding.score >= TIED and claimed.p > 0.1:
            reason += "; nearby values would pass too, so the match may be chance"
        rival = described if finding.discrepancy else None
        sentence = f"{claim.text} {reason}."
        return Score(
            claimed, decoy, entry, sentence, rival, finding.discrepancy, finding.cause, described
        )
