"""Scorers that give a claim the best similarity of any entry with its value."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from checker.evidence.batches import Batch, Flags, Floats, Indices
from checker.evidence.entries import Context, Entry
from checker.scoring.protocol import SurveyedSubmission
from checker.scoring.scores import Score, Trial
from checker.scoring.value_matches import STEPS, Targets


@dataclass(slots=True)
class Best:
    """For each target its best score and whether bulk data has it; for each claim, its entry."""

    scores: Floats
    occurs: Flags
    entries: dict[int, Entry] = field(default_factory=dict)


class BestMatchScorer(ABC):
    """Bulk entries never score. Among equals, the entry read first is the source."""

    def __init__(self, submission: SurveyedSubmission) -> None:
        self.claims = submission.paper.claims
        self.targets = Targets(self.claims)

    @abstractmethod
    def similarity(
        self, batch: Batch, contexts: Sequence[Context], context_ids: Indices, claim_ids: Indices
    ) -> Floats:
        """A score for each pair of `contexts[context_ids[n]]` and claim `claim_ids[n]`."""

    def start(self) -> Best:
        size = self.targets.values.size
        return Best(np.full(size, -np.inf), np.zeros(size, bool))

    def collect(self, state: Best, batch: Batch) -> None:
        state.occurs[self.targets.occurring(batch.values[batch.bulk], state.occurs)] = True
        eligible = np.flatnonzero(~batch.bulk)
        if not len(eligible):
            return
        winners: dict[int, tuple[float, int]] = {}
        before = state.scores[:: len(STEPS)].copy()
        for targets, positions in self.targets.pairs(batch.values[eligible]):
            matched = np.bincount(positions, minlength=len(eligible)) > 0
            ids, contexts = batch.describe(eligible[matched])
            context_ids = ids[(np.cumsum(matched) - 1)[positions]]
            claims, steps = np.divmod(targets, len(STEPS))
            scores = self.similarity(batch, contexts, context_ids, claims)
            np.maximum.at(state.scores, targets, scores)
            own = np.flatnonzero(steps == 0)
            own = own[
                (scores[own] > before[claims[own]]) & (scores[own] == state.scores[targets[own]])
            ]
            for claim, score, index in zip(
                claims[own].tolist(),
                scores[own].tolist(),
                eligible[positions[own]].tolist(),
                strict=True,
            ):
                winners[claim] = min(winners.get(claim, (np.inf, 0)), (-score, index))
        if winners:
            entries = batch.entries([index for _, index in winners.values()])
            state.entries.update(zip(winners, entries, strict=True))

    def merge(self, earlier: Best, later: Best) -> Best:
        better = (later.scores > earlier.scores)[:: len(STEPS)]
        entries = earlier.entries | {n: entry for n, entry in later.entries.items() if better[n]}
        return Best(
            np.maximum(earlier.scores, later.scores), earlier.occurs | later.occurs, entries
        )

    def finish(self, state: Best) -> Sequence[Score]:
        scores, occurs = (a.reshape(self.targets.shape) for a in (state.scores, state.occurs))
        results = []
        for index in range(len(self.claims)):
            claimed, decoy = self.targets.trials(index, scores[index], occurs[index])
            entry = state.entries.get(index)
            results.append(Score(claimed, decoy, entry, self.explain(index, claimed, entry)))
        return results

    def explain(self, claim: int, trial: Trial, entry: Entry | None) -> str:
        if entry is None:
            where = "only in bulk data" if trial.occurs else "in no result file"
            return f"The value occurs {where}."
        return f"The closest entry with this value is in {entry.file}. {decoy_outcome(trial)}"


def decoy_outcome(trial: Trial) -> str:
    if trial.p <= 0.1:
        return "No nearby value fits as well."
    return "That does not set it apart from enough nearby values."
