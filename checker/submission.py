"""Checks one submission: its paper's claims against its result files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.caveats import Caveat, find_caveats
from checker.errors import CheckError
from checker.evidence import PaperFiles, SurveyedFile, survey, unread_warnings
from checker.evidence.classify.folder_survey import matches_glob
from checker.paper import read_paper
from checker.paper.claims import Paper
from checker.paper.discovery.receipts import run_output
from checker.scoring.engine import Progress, run_scorers
from checker.scoring.protocol import SurveyedSubmission
from checker.scoring.registry import DEFAULT_SCORER, find_scorer
from checker.scoring.scores import Score


@dataclass(frozen=True, slots=True)
class Checked:
    """`scores[scorer][n]` belongs to `paper.claims[n]`. `warnings` includes the paper's."""

    folder: Path
    paper: Paper
    files: tuple[SurveyedFile, ...]
    scores: Mapping[str, tuple[Score, ...]]
    warnings: tuple[str, ...]
    caveats: tuple[Caveat, ...] = ()


def survey_submission(
    folder: Path, paper: Paper, include: Sequence[str] = (), exclude: Sequence[str] = ()
) -> tuple[SurveyedFile, ...]:
    """The part that each file plays, with the paper and its copies withheld."""
    text = " ".join(block.text for block in paper.blocks)
    own = PaperFiles((paper.file, *paper.sources), text, run_output(folder.resolve()))
    return survey(folder, own, include, exclude)


def _survey_warnings(files: Sequence[SurveyedFile], globs: Sequence[str]) -> list[str]:
    warnings = unread_warnings(files)
    for glob in globs:
        if not any(matches_glob(file.path, [glob]) for file in files):
            warnings.append(f"No file matches {glob!r}. Give paths relative to the submission.")
    if not any(file.role == "evidence" for file in files):
        warnings.append(
            "No result files were found, so every claim is untraced. "
            "Use --include for a file that was left out."
        )
    return warnings


def score_submission(
    submission: SurveyedSubmission,
    scorers: Sequence[str],
    workers: int | None = None,
    progress: Progress | None = None,
) -> tuple[dict[str, tuple[Score, ...]], list[str]]:
    """The scores by scorer of a paper that is already read, and the readers' warnings."""
    names = list(dict.fromkeys(scorers))
    built = [find_scorer(name).build(submission) for name in names]
    results, warnings = run_scorers(submission, built, workers, progress)
    warnings += [warning for scorer in built for warning in getattr(scorer, "warnings", ())]
    return dict(zip(names, map(tuple, results), strict=True)), warnings


def check_submission(
    folder: Path | str,
    *,
    paper: Path | str | None = None,
    scorers: Sequence[str] = (DEFAULT_SCORER,),
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    run_names: Mapping[str, str] | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Checked:
    """Score every claim of the paper in `folder` with each of the named scorers.

    `include` and `exclude` are globs that overrule which files are evidence, and `run_names` says
    what the paper calls runs. The folder's whichrun.toml is not read. A large submission is read
    by several processes unless `workers` is 1, so a script must call this under
    `if __name__ == "__main__":`. `progress` is called with the bytes read and the bytes in all.
    """
    folder = Path(folder)
    for name in scorers:
        find_scorer(name)
    if not folder.is_dir():
        raise CheckError(f"{folder} is not a folder. Give the folder with the paper and results.")
    read = read_paper(folder, None if paper is None else Path(paper))
    files = survey_submission(folder, read, include, exclude)
    submission = SurveyedSubmission(folder, read, files, run_names or {})
    scores, problems = score_submission(submission, scorers, workers, progress)
    warnings = (
        *read.warnings,
        *_survey_warnings(submission.files, [*include, *exclude]),
        *problems,
    )
    return Checked(folder, read, submission.files, scores, warnings, find_caveats(submission))
