"""Runs a batch to its end, starting from what an earlier try left."""

from collections.abc import Callable, Sequence
from contextlib import closing

from platformdirs import user_cache_path

from checker.batch.cluster import run_on_cluster
from checker.batch.jobs import Job, Outcome
from checker.batch.journal import Journal
from checker.batch.local import run_locally
from checker.scoring.engine import Progress


def run_batch(
    jobs: Sequence[Job], scheduler: str | None, progress: Progress, tell: Callable[[str], None]
) -> list[Outcome]:
    """An outcome for each job, in order. Submissions that failed are tried again on resuming."""
    journal = Journal(user_cache_path("whichrun", appauthor=False) / "batches")
    outcomes = {job: outcome for job in jobs if (outcome := journal.recall(job))}
    if outcomes:
        tell(f"Resuming a stopped batch: {len(outcomes)} of {len(jobs)} submissions are done.")
    waiting = [job for job in jobs if job not in outcomes]
    progress(len(outcomes), len(jobs))
    can_keep = True
    with closing(run_on_cluster(waiting, scheduler) if scheduler else run_locally(waiting)) as done:
        for job, outcome in done:
            outcomes[job] = outcome
            try:
                if can_keep and not outcome.error:
                    journal.keep(job, outcome)
            except OSError as error:
                can_keep = False
                tell(f"If this batch stops it will start over, as it cannot be saved: {error}")
            progress(len(outcomes), len(jobs))
    journal.clear()
    return [outcomes[job] for job in jobs]
