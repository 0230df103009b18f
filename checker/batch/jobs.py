"""The check of one submission as a unit of work that can travel to another process."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from checker.caveats import Caveat
from checker.errors import CheckError
from checker.evidence import SurveyedFile
from checker.paper.claims import Paper
from checker.scoring.scores import OperatingPoint, Score
from checker.stress import StressResult, stress_submission
from checker.submission import check_submission

Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Job:
    """Paths are absolute. `paper` may also be relative to the folder."""

    folder: Path
    point: OperatingPoint
    paper: Path | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    # The points to put to the stress test, if one is wanted.
    stress: tuple[OperatingPoint, ...] = ()


@dataclass(frozen=True, slots=True)
class Outcome:
    """A paper with a score for each claim, or else the reason why there is none."""

    paper: Paper | None = None
    scores: tuple[Score, ...] = ()
    files: tuple[SurveyedFile, ...] = ()
    stress: tuple[StressResult, ...] = ()
    warnings: tuple[str, ...] = ()
    error: str = ""
    caveats: tuple[Caveat, ...] = ()


def run_job(job: Job, workers: int | None = None, progress: Progress | None = None) -> Outcome:
    """Never raises, since one broken submission must not stop the others."""
    try:
        checked = check_submission(
            job.folder,
            paper=job.paper,
            scorers=tuple(dict.fromkeys(point.scorer for point in (job.point, *job.stress))),
            include=job.include,
            exclude=job.exclude,
            workers=workers,
            progress=progress,
        )
        stress = stress_submission(job.folder, checked, job.stress) if job.stress else ()
    except (CheckError, OSError) as error:
        return Outcome(error=str(error))
    except MemoryError:
        return Outcome(error="Memory ran out. Leave out the largest files with --exclude.")
    except Exception as error:
        return Outcome(error=f"whichrun failed on it ({error!r}). Please report this as a bug.")
    scores = checked.scores[job.point.scorer]
    return Outcome(
        checked.paper, scores, checked.files, stress, checked.warnings, caveats=checked.caveats
    )
