"""The scorers by name. None is imported until it is used."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from checker.errors import CheckError
from checker.scoring.scores import OperatingPoint, Score

if TYPE_CHECKING:
    from checker.scoring.protocol import Scorer, SurveyedSubmission

DEFAULT_POINT = "strict"


@dataclass(frozen=True, slots=True)
class ScorerSpec:
    """`version` changes whenever the same folder could get other scores."""

    name: str
    version: str
    target: str
    points: Mapping[str, tuple[float, float]]

    def point(self, name: str = DEFAULT_POINT) -> OperatingPoint:
        if name not in self.points:
            raise CheckError(
                f"The scorer {self.name} has no operating point {name!r}. "
                f"Choose one of: {', '.join(self.points)}."
            )
        return OperatingPoint(name, self.name, *self.points[name])

    def build(self, submission: "SurveyedSubmission") -> "Scorer[Any, Sequence[Score]]":
        scorer: Scorer[Any, Sequence[Score]] = resolve_name(self.target)(submission)
        return scorer


_SPECS = [
    ScorerSpec(
        "published",
        "2",
        "checker.scoring.published:PublishedScorer",
        {"strict": (0.12, 0.1), "balanced": (0.0, 0.1), "broad": (0.0, 0.2)},
    ),
    ScorerSpec(
        "rival",
        "2",
        "checker.scoring.rival.scorer:RivalScorer",
        {"strict": (0.5, 0.1), "balanced": (0.25, 0.1), "broad": (0.05, 0.2)},
    ),
    # The two thresholds are those that Alfaqeeh et al. tuned, with and without the decoy test.
    ScorerSpec(
        "embedding",
        "2",
        "checker.scoring.embedding:EmbeddingScorer",
        {
            "strict": (0.45, 0.1),
            "balanced": (0.28, 0.1),
            "broad": (0.28, 0.2),
            "no-decoys": (0.45, 1.0),
        },
    ),
]
SCORERS = {spec.name: spec for spec in _SPECS}
DEFAULT_SCORER = "rival"


def find_scorer(name: str) -> ScorerSpec:
    if name not in SCORERS:
        raise CheckError(f"There is no scorer {name!r}. Choose one of: {', '.join(SCORERS)}.")
    return SCORERS[name]
