"""Scores the altered papers and counts the outcomes."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Literal, get_args

from checker.paper.claims import Claim
from checker.scoring.engine import run_scorers
from checker.scoring.protocol import Scorer, SurveyedSubmission
from checker.scoring.registry import find_scorer
from checker.scoring.rival import Reading, RivalScorer, collector_for
from checker.scoring.scores import OperatingPoint, Score
from checker.stress.plants import Fault, Variant, plan
from checker.submission import Checked

Kind = Literal["table", "prose"]
# Altered papers scored in one pass over the result files; each holds its own state in memory.
_PER_PASS = 4


@dataclass(frozen=True, slots=True)
class StressResult:
    """Of the claims `planted` with a wrong value, `kept` were certified with their own.

    Of those, `fooled` are still certified, and `named` are flagged with the right rival.
    """

    scorer: str
    point: str
    fault: Fault
    kind: Kind
    planted: int
    kept: int
    fooled: int
    named: int

    @property
    def caught(self) -> int:
        return self.kept - self.fooled


def stress_submission(
    folder: Path,
    checked: Checked,
    points: Sequence[OperatingPoint],
    *,
    run_names: Mapping[str, str] | None = None,
    workers: int | None = None,
) -> tuple[StressResult, ...]:
    """Plant the same errors for every operating point. `checked` must hold their scorers' scores.

    No file is changed, and the same submission always gets the same errors.
    """
    submission = SurveyedSubmission(folder, checked.paper, checked.files, run_names or {})
    collector = collector_for(submission)
    (facts,), _ = run_scorers(submission, [collector], workers, None)
    variants = plan(checked.paper, facts)
    counts: Counter[tuple[OperatingPoint, Fault, Kind, str]] = Counter()
    for scorer in dict.fromkeys(point.scorer for point in points):
        before = checked.scores[scorer]
        own_points = [point for point in points if point.scorer == scorer]
        build = (
            partial(RivalScorer, facts=facts) if scorer == "rival" else find_scorer(scorer).build
        )
        rescored = _rescore(submission, build, variants, workers)
        for variant, after in zip(variants, rescored, strict=True):
            for point, wrong in product(own_points, variant.claims):
                right = checked.paper.claims[wrong.index]
                outcomes = _outcomes(point, right, before[right.index], after[right.index])
                counts.update((point, variant.fault, right.kind, name) for name in outcomes)
    return tuple(
        StressResult(
            point.scorer,
            point.name,
            fault,
            kind,
            *(counts[point, fault, kind, name] for name in ("planted", "kept", "fooled", "named")),
        )
        for point, fault, kind in product(points, get_args(Fault), get_args(Kind))
        if counts[point, fault, kind, "planted"]
    )


def _rescore(
    submission: SurveyedSubmission,
    build: Callable[[SurveyedSubmission], Scorer[Any, Sequence[Score]]],
    variants: Sequence[Variant],
    workers: int | None,
) -> list[Sequence[Score]]:
    scores: list[Sequence[Score]] = []
    for start in range(0, len(variants), _PER_PASS):
        papers = (v.planted_in(submission.paper) for v in variants[start : start + _PER_PASS])
        altered = [replace(submission, paper=paper) for paper in papers]
        scorers = [build(each) for each in altered]
        scores += run_scorers(submission, scorers, workers, None)[0]
    return scores


def _outcomes(point: OperatingPoint, right: Claim, before: Score, after: Score) -> list[str]:
    if point.verdict(before.claimed) != "certified":
        return ["planted"]
    if point.verdict(after.claimed) == "certified":
        return ["planted", "kept", "fooled"]
    named = after.rival is not None and Reading(right).prints(after.rival.value)
    return ["planted", "kept", "named"] if named else ["planted", "kept"]
