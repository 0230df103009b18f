"""The scorer of Alfaqeeh et al., "Beyond fabrication" (arXiv 2610.38691): token overlap."""

from collections.abc import Sequence

import numpy as np

from checker.evidence.batches import Batch, Floats, Indices, intern
from checker.evidence.entries import Context, Entry
from checker.scoring.best_match import BestMatchScorer, decoy_outcome
from checker.scoring.protocol import SurveyedSubmission
from checker.scoring.scores import Trial
from checker.scoring.tokens import tokens

_MOST_CACHED = 1 << 22


class PublishedScorer(BestMatchScorer):
    """s = |C ∩ E| / √(|C ∪ E| · |C|), for the tokens C of a claim and E of an entry."""

    def __init__(self, submission: SurveyedSubmission) -> None:
        super().__init__(submission)
        self._tokens = [tokens(claim.context) for claim in self.claims]
        self._sizes = np.array(list(map(len, self._tokens)), np.intp)
        self._claims_with: dict[str, list[int]] = {}
        for claim, own in enumerate(self._tokens):
            for token in own:
                self._claims_with.setdefault(token, []).append(claim)
        self._vocabulary = frozenset(self._claims_with)
        self._overlaps: dict[frozenset[str], Indices] = {}

    def _overlap(self, shared: frozenset[str]) -> Indices:
        """How many of these tokens each claim has."""
        if shared not in self._overlaps:
            if len(self._overlaps) * len(self.claims) > _MOST_CACHED:
                self._overlaps.clear()
            claims = [claim for token in shared for claim in self._claims_with[token]]
            counts = np.bincount(np.array(claims, np.intp), minlength=len(self.claims))
            self._overlaps[shared] = counts.astype(np.int16)
        return self._overlaps[shared]

    def similarity(
        self, batch: Batch, contexts: Sequence[Context], context_ids: Indices, claim_ids: Indices
    ) -> Floats:
        path = tokens(batch.file)
        text_ids, texts = intern([context.text for context in contexts])
        sets = [tokens(text) | path for text in texts]
        shared_ids, shared = intern([own & self._vocabulary for own in sets])
        entry_ids = text_ids[context_ids]
        common = np.array(list(map(self._overlap, shared)))[shared_ids[entry_ids], claim_ids]
        common = common.astype(np.float64)
        claim_sizes = self._sizes[claim_ids]
        union = claim_sizes + np.array(list(map(len, sets)))[entry_ids] - common
        # One division of whole numbers, so that equal scores are equal floats and ties are ties.
        scores: Floats = np.sqrt(common * common / np.maximum(union * claim_sizes, 1))
        return scores

    def explain(self, claim: int, trial: Trial, entry: Entry | None) -> str:
        if entry is None:
            return super().explain(claim, trial, entry)
        shared = sorted(self._tokens[claim] & (tokens(entry.context.text) | tokens(entry.file)))
        if not shared:
            return "Entries have this value, but none shares a word with the claim."
        words = ", ".join(shared)
        return f"The entry in {entry.file} shares the words: {words}. {decoy_outcome(trial)}"
