"""The check of one submission as a unit of work that can travel to another process."""

from dataclasses import dataclass
from pathlib import Path

from checker.caveats import Caveat, configured
from checker.config import Acceptance, Config, read_config
from checker.errors import CheckError
from checker.evidence import SurveyedFile
from checker.locations import opened_folder
from checker.paper.claims import Paper
from checker.scoring.engine import Progress
from checker.scoring.scores import OperatingPoint, Score
from checker.stress import StressResult, stress_submission
from checker.submission import check_submission


@dataclass(frozen=True, slots=True)
class Job:
    """Paths are absolute. `folder` may be an archive, and `paper` relative to the folder."""

    folder: Path
    point: OperatingPoint
    paper: Path | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    # The points to put to the stress test, if one is wanted.
    stress: tuple[OperatingPoint, ...] = ()
    use_config: bool = True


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
    acceptances: tuple[Acceptance, ...] = ()


def run_job(job: Job, workers: int | None = None, progress: Progress | None = None) -> Outcome:
    """Never raises, since one broken submission must not stop the others."""
    try:
        with opened_folder(job.folder) as folder:
            return _check(job, folder, workers, progress)
    except (CheckError, OSError) as error:
        return Outcome(error=str(error))
    except MemoryError:
        return Outcome(error="Memory ran out. Leave out the largest files with --exclude.")
    except Exception as error:
        return Outcome(error=f"whichrun failed on it ({error!r}). Please report this as a bug.")


def _check(job: Job, folder: Path, workers: int | None, progress: Progress | None) -> Outcome:
    found = read_config(folder) if job.use_config else None
    config = found or Config()
    checked = check_submission(
        folder,
        paper=job.paper or config.paper,
        scorers=tuple(dict.fromkeys(point.scorer for point in (job.point, *job.stress))),
        include=(*job.include, *config.include),
        exclude=(*job.exclude, *config.exclude),
        run_names=config.run_names,
        workers=workers,
        progress=progress,
    )
    return Outcome(
        checked.paper,
        checked.scores[job.point.scorer],
        checked.files,
        stress_submission(folder, checked, job.stress, run_names=config.run_names)
        if job.stress
        else (),
        checked.warnings,
        caveats=(*checked.caveats, *([configured(config, checked.files)] if found else [])),
        acceptances=config.acceptances,
    )
