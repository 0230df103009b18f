"""The scorer's face to the runner: collect while files stream past, judge at the end."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from checker.evidence.batches import Batch, Flags, Floats
from checker.evidence.entries import Entry
from checker.paper.claims import Claim
from checker.scoring.protocol import SurveyedSubmission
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
from checker.scoring.scores import Score, Trial
from checker.scoring.value_matches import STEPS, TRIAL, Targets


@dataclass
class Collected:
    """The kept series and, for each claim's trial values, whether any entry has them."""

    occurs: Flags
    matched: Flags
    pool: Pool = field(default_factory=dict)
    # For each claim, the first entry outside bulk data that has its value.
    first: dict[int, Entry] = field(default_factory=dict)


class RivalScorer:
    def __init__(self, submission: SurveyedSubmission, catalogue: Catalogue | None = None) -> None:
        """A paper that differs from another only in its numbers can reuse its `catalogue`."""
        self._catalogue = catalogue
        self._submission = submission
        self._targets = Targets(submission.paper.claims)
        self._sieve = Sieve(submission.paper)
        self.warnings: list[str] = []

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
            state.first[claim.index] = batch.entry(plain[_first_match(claim, batch.values[plain])])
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
        if self._sieve.is_full(state.pool):
            self.warnings.append(
                f"The results have over {MOST_SERIES:,} named series, and rival compared only "
                "those closest to the paper's words. Leave sweeps out with --exclude."
            )
        return [self._score(claim, judge, state) for claim in paper.claims]

    def catalogue(self, state: Collected) -> Catalogue:
        names = RunNames(self._submission.folder, self._submission.files)
        return Catalogue(build_facts(self._sieve.close(state.pool), names))

    def _score(self, claim: Claim, judge: Judge, state: Collected) -> Score:
        values = self._targets.values[claim.index].tolist()
        findings = judge.trial(claim, values[:TRIAL]) + judge.trial(claim, values[TRIAL:])
        findings = [f if f and (f.score or _is_recorded(claim, f)) else None for f in findings]
        scores = [finding.score if finding else -np.inf for finding in findings]
        own, lead, rival = findings[0], None, None
        entry = own.fact.entry if own else state.first.get(claim.index)
        if own is None or own.rank < Rank.TIED:
            lead = suspect(judge.contests[claim.index], judge.catalogue, judge.rest_of_row(claim))
        if lead and lead.source:
            scores[0], entry = 0.0, lead.source.fact.entry
            rival = replace(lead.described.entry, value=lead.described.value)
        claimed, decoy = self._trials(claim, scores, state)
        sentence = explain(claim, claimed, own, entry, lead)
        if self._sieve.is_full(state.pool) and claimed.matched and not own:
            limit = f"only the {MOST_SERIES:,} names closest to the paper's words were compared"
            sentence = f"{sentence[:-1]} ({limit})."
        return Score(claimed, decoy, entry, sentence, rival)

    def _trials(self, claim: Claim, scores: list[float], state: Collected) -> tuple[Trial, Trial]:
        """A value that any plain entry has is matched, even if that entry was not kept."""
        row = slice(claim.index * len(STEPS), (claim.index + 1) * len(STEPS))
        best = np.maximum(scores, np.where(state.matched[row], 0.0, -np.inf))
        return self._targets.trials(claim.index, best, state.occurs[row] | np.isfinite(best))


def _first_match(claim: Claim, values: Floats) -> int:
    tolerance = Reading(claim).tolerance
    matching = [abs(values - claim.value / scale) <= tolerance / scale for scale in _scales(claim)]
    return int(np.any(matching, axis=0).argmax())


def _is_recorded(claim: Claim, finding: Finding) -> bool:
    """A calculation or a change of unit that fits nothing is no trace of the value."""
    return finding.match.factor in _scales(claim) and not finding.fact.calculation


def _scales(claim: Claim) -> tuple[int, ...]:
    return (1, 100) if claim.percent else (1,)
