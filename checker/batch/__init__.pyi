from .jobs import Job as Job, Outcome as Outcome, run_job as run_job
from .runner import run_batch as run_batch
