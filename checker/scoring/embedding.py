"""The embedding baseline: the cosine of two contexts' sentence embeddings."""

from collections.abc import Sequence

import numpy as np

from checker.evidence.batches import Batch, Floats, Indices, intern
from checker.evidence.entries import Context, Entry
from checker.scoring.best_match import BestMatchScorer, decoy_outcome
from checker.scoring.embedding_model import DIMENSION_STEP, find_model, load_model
from checker.scoring.protocol import SurveyedSubmission
from checker.scoring.scores import Trial


class EmbeddingScorer(BestMatchScorer):
    def __init__(self, submission: SurveyedSubmission) -> None:
        super().__init__(submission)
        self._model = find_model()
        self._claim_vectors = self._embed([claim.context for claim in self.claims])

    def _embed(self, texts: Sequence[str]) -> Floats:
        return np.array([load_model(self._model).embed(text) for text in texts], np.float64)

    def similarity(
        self, batch: Batch, contexts: Sequence[Context], context_ids: Indices, claim_ids: Indices
    ) -> Floats:
        text_ids, texts = intern([context.text for context in contexts])
        vectors = self._embed([f"{batch.file} {text}" for text in texts])
        products = vectors @ self._claim_vectors.T
        cosines: Floats = products[text_ids[context_ids], claim_ids] * DIMENSION_STEP**2
        return cosines.round(4)

    def explain(self, claim: int, trial: Trial, entry: Entry | None) -> str:
        if entry is None:
            return super().explain(claim, trial, entry)
        return (
            f"The entry in {entry.file} has a cosine of {trial.score:.2f} with the claim. "
            f"{decoy_outcome(trial)}"
        )
