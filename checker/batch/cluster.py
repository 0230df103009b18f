"""Runs jobs on a Dask cluster whose workers see the same files."""

from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError

from checker.batch.jobs import Job, Outcome, run_job
from checker.errors import CheckError

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60


def run_on_cluster(jobs: Sequence[Job], address: str) -> Generator[tuple[Job, Outcome]]:
    """Yield outcomes as they arrive. The scheduler itself reruns the jobs of a worker that dies."""
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise CheckError("--scheduler needs Dask. Install whichrun's `cluster` extra.") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise CheckError(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler` "
            "and give the address that it prints."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise CheckError(
                f"The scheduler has no workers. Start some with `dask worker {address}`."
            ) from None
        # A Dask worker is a daemon process, and those may not start processes of their own.
        futures = {client.submit(run_job, job, 1, pure=False): job for job in jobs}
        for future in as_completed(futures, loop=client.loop):  # type: ignore[no-untyped-call]
            job = futures.pop(future)
            try:
                yield job, future.result()
            except KilledWorker:
                yield job, Outcome(error="Each worker that tried it died. Give them more memory.")
            except (CancelledError, OSError):
                raise CheckError(
                    f"The scheduler at {address} went away. Run the same command again to resume."
                ) from None
            except Exception as error:  # A job never raises, so it could not be loaded.
                raise CheckError(
                    f"The cluster at {address} cannot run whichrun's jobs. Install this version of "
                    "whichrun, with its `cluster` extra, for the scheduler and every worker. "
                    f"It said: {str(error).partition(chr(10))[0]}"
                ) from None
