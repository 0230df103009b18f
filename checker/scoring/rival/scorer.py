"""The scorer's face to the runner: collect while files stream past, judge at the end."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from checker.evidence.batches import Batch, Flags
from checker.evidence.entries import Entry
from checker.paper.claims import Claim
from checker.scoring.matching import STEPS, TRIAL, Targets
from checker.scoring.protocol import Submission
from checker.scoring.rival.building import build_facts
from checker.scoring.rival.catalogue import Catalogue
from checker.scoring.rival.contest import Rank
from checker.scoring.rival.explanations import explain
from checker.scoring.rival.findings import Finding
from checker.scoring.rival.judging import Judge
from checker.scoring.rival.run_names import RunNames
from checker.scoring.rival.series import MOST_SERIES, Pool, Sieve
from checker.scoring.rival.suspects import suspect
from checker.scoring.rival.values import Reading
from checker.scoring.scores import Score


@dataclass
class Collected:
    """The kept series and, for each claim's trial values, whether any entry has them."""

    occurs: Flags
    matched: Flags
    pool: Pool = field(default_factory=dict)
    # For each claim, the first entry outside bulk data that has its value.
    first: dict[int, Entry] = field(default_factory=dict)


class RivalScorer:
    def __init__(self, submission: Submission, catalogue: Catalogue | None = None) -> None:
        """A paper that differs from another only in its numbers can reuse its `catalogue`."""
        self._catalogue = catalogue
        self._submission = submission
        self._targets = Targets(submission.paper.claims)
        self._sieve = Sieve(submission.paper)

    def start(self) -> Collected:
        size = len(self._submission.paper.claims) * len(STEPS)
        return Collected(np.zeros(size, bool), np.zeros(size, bool))

    def collect(self, state: Collected, batch: Batch) -> None:
        if self._catalogue is None:
            self._sieve.add(state.pool, batch)
        state.occurs[self._targets.occurring(batch.values[batch.bulk])] = True
        plain = np.flatnonzero(~batch.bulk)
        found = self._targets.occurring(batch.values[plain])
        for target in found[~state.matched[found] & (found % len(STEPS) == 0)].tolist():
            claim = self._submission.paper.claims[target // len(STEPS)]
            tolerance = Reading(claim).tolerance
            gaps = [abs(batch.values[plain] * scale - claim.value) for scale in _scales(claim)]
            state.first[claim.index] = batch.entry(
                int(plain[(np.min(gaps, axis=0) <= tolerance).argmax()])
            )
        state.matched[found] = state.occurs[found] = True

    def merge(self, earlier: Collected, later: Collected) -> Collected:
        return Collected(
            earlier.occurs | later.occurs,
            earlier.matched | later.matched,
            self._sieve.merge(earlier.pool, later.pool),
            later.first | earlier.first,
        )

    def finish(self, state: Collected) -> Sequence[Score]:
        paper = self._submission.paper
        judge = Judge(paper, self._catalogue or self.catalogue(state))
        return [self._score(claim, judge, state) for claim in paper.claims]

    def catalogue(self, state: Collected) -> Catalogue:
        names = RunNames(self._submission.folder, self._submission.files)
        return Catalogue(build_facts(self._sieve.close(state.pool), names))

    def _score(self, claim: Claim, judge: Judge, state: Collected) -> Score:
        contest = judge.contests[claim.index]
        row = slice(claim.index * len(STEPS), (claim.index + 1) * len(STEPS))
        values = self._targets.values[claim.index].tolist()
        findings = judge.trial(claim, values[:TRIAL]) + judge.trial(claim, values[TRIAL:])
        findings = [f if f and (f.score or _is_recorded(claim, f)) else None for f in findings]
        own = findings[STEPS.index(0)]
        certain = own is not None and own.rank >= Rank.TIED
        lead = None if certain else suspect(contest, judge.catalogue, judge.rest_of_row(claim))
        scores = np.where(state.matched[row], 0.0, -np.inf)
        for step, finding in enumerate(findings):
            if finding:
                scores[step] = finding.score
        if lead and lead.source:
            scores[STEPS.index(0)] = 0.0
        occurs = state.occurs[row] | np.isfinite(scores)
        claimed, decoy = self._targets.trials(claim.index, scores, occurs)
        entry = own.fact.entry if own else state.first.get(claim.index)
        rival = None
        if lead and lead.source:
            entry = lead.source.fact.entry
            rival = replace(lead.described.entry, value=lead.described.value)
        sentence = explain(claim, claimed, own, entry, lead)
        if self._sieve.is_full(state.pool) and claimed.matched and not own:
            sentence = (
                f"{sentence[:-1]} among the {MOST_SERIES:,} names closest to the paper's words."
            )
        return Score(claimed, decoy, entry, sentence, rival)


def _is_recorded(claim: Claim, finding: Finding) -> bool:
    """A calculation or a change of unit that fits nothing is no trace of the value."""
    return finding.match.factor in _scales(claim) and not finding.fact.calculation


def _scales(claim: Claim) -> tuple[int, ...]:
    return (1, 100) if claim.percent else (1,)
