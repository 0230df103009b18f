"""TruthInsightBench's score of a task, from the scores of its findings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

# In the place of a finding's name, where a submission was graded as a whole.
WHOLE = "submission"
YIELD_THRESHOLD = 40
YIELD_BY_COUNT = (0.0, 4.0, 6.0, 8.0, 10.0)
TARGET_EACH = 5.0
PENALTY_EACH = 5.0
PENALTY_LIMIT = 10.0


@dataclass(frozen=True, slots=True)
class ScoredFinding:
    quality: float
    # Findings that say the same thing share a group.
    group: str
    refutations: Sequence[str] = ()

    @classmethod
    def of(cls, row: Mapping[Any, Any]) -> "ScoredFinding":
        """From a row with `finding`, `quality`, and perhaps `duplicates` and `refutations`."""
        group = row["duplicates"] if isinstance(row["duplicates"], str) else row["finding"]
        marks = row["refutations"] if isinstance(row["refutations"], tuple | list) else ()
        return cls(round(row["quality"], 9), group, marks)


@dataclass(frozen=True, slots=True)
class Terms:
    s1: float
    s2: float
    yield_bonus: float
    target: float
    penalty: float

    @property
    def score(self) -> float:
        """clamp(0.6·S1 + 0.2·S2 + yield + target − penalty, 0, 100), to two decimals."""
        total = 0.6 * self.s1 + 0.2 * self.s2 + self.yield_bonus + self.target - self.penalty
        return round(min(max(total, 0.0), 100.0), 2)


def match_level(
    same_object: bool, same_scope: bool, same_direction: bool, same_core_quantity: bool
) -> float:
    """How far a finding recovers a reference finding."""
    if same_object and same_scope and same_direction and same_core_quantity:
        return 1.0
    return 0.5 if same_object and (same_direction or same_core_quantity) else 0.0


def task_terms(findings: Iterable[ScoredFinding], target: float) -> Terms:
    """The terms over the distinct findings: the best of each group, the earliest on a tie.

    As in the benchmark's code, a refuted finding still counts for S1, S2 and the yield.

    >>> given = [(70, "a"), (62, "a"), (40, "b"), (39.5, "c", "x")]
    >>> findings = [ScoredFinding(*each) for each in given]
    >>> task_terms(findings, target=7.5).score  # 42 + 8 + 6 + 7.5 − 5
    58.5
    """
    distinct: dict[str, ScoredFinding] = {}
    for finding in sorted(findings, key=lambda finding: -finding.quality):
        distinct.setdefault(finding.group, finding)
    qualities = [finding.quality for finding in distinct.values()]
    good = sum(quality >= YIELD_THRESHOLD for quality in qualities)
    refuted = {mark for finding in distinct.values() for mark in finding.refutations}
    s1, s2 = [*qualities, 0.0, 0.0][:2]
    bonus = YIELD_BY_COUNT[min(good, len(YIELD_BY_COUNT) - 1)]
    return Terms(s1, s2, bonus, target, min(PENALTY_EACH * len(refuted), PENALTY_LIMIT))


def run_score(findings: Sequence[ScoredFinding], target: float) -> tuple[float, dict[str, float]]:
    """The score and its terms. A submission that was graded as a whole just has its quality."""
    if [finding.group for finding in findings] == [WHOLE]:
        return round(findings[0].quality, 2), {}
    terms = task_terms(findings, target)
    return terms.score, asdict(terms)
