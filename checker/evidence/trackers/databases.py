"""The SQLite databases of MLflow and Optuna, opened so that nothing is written beside them."""

import json
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from checker.evidence import limits
from checker.evidence.batches import Batch, Warn
from checker.evidence.limits import UnreadableError
from checker.evidence.streams import Span, decode
from checker.evidence.trackers.mlflow_files import run_fields
from checker.evidence.trackers.runs import TrackedRun, parameter_fields, run_batches, varied
from checker.whole_files import scratch_folder

Runs = Callable[[sqlite3.Connection], Iterator[TrackedRun]]


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    with ExitStack() as stack:
        address, log = f"{path.resolve().as_uri()}?immutable=1", Path(f"{path}-wal")
        if log.is_file() and not log.is_symlink() and log.stat().st_size:
            # The newest rows are in the log, which SQLite reads only where it may write.
            scratch = stack.enter_context(scratch_folder())
            shutil.copyfile(log, Path(scratch, log.name))
            address = shutil.copyfile(path, Path(scratch, path.name)).as_uri()
        try:
            database = stack.enter_context(closing(sqlite3.connect(address, uri=True)))
            database.text_factory = decode
            yield database
        except (sqlite3.Error, TypeError, ValueError, LookupError, OverflowError) as error:
            raise UnreadableError(f"the database is damaged or cut off ({error})") from error


def _check_rows(database: sqlite3.Connection, table: str) -> None:
    limits.check_values(database.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def _mlflow_runs(database: sqlite3.Connection) -> Iterator[TrackedRun]:
    _check_rows(database, "metrics")
    listed = database.execute(
        "SELECT run_uuid, coalesce(nullif(runs.name, ''), tags.value, ''), experiments.name "
        "FROM runs JOIN experiments USING (experiment_id) "
        "LEFT JOIN (SELECT run_uuid, value FROM tags WHERE key = 'mlflow.runName') AS tags "
        "USING (run_uuid) "
        "WHERE 'deleted' NOT IN (runs.lifecycle_stage, experiments.lifecycle_stage) "
        "ORDER BY start_time, run_uuid"
    ).fetchall()
    runs = {run: TrackedRun((str(run),)) for run, _, _ in listed}
    for run, name, text in database.execute("SELECT run_uuid, key, value FROM params"):
        if run in runs:
            runs[run].parameters[str(name)] = str(text)
    points = "SELECT run_uuid, key, value, step FROM metrics WHERE NOT is_nan"
    for run, name, value, step in database.execute(f"{points} ORDER BY timestamp, step"):
        if run in runs:
            runs[run].log(str(name), value, step)
    experiments = defaultdict(list)
    for run, _, experiment in listed:
        experiments[experiment].append(runs[run].parameters)
    differing = {name: varied(members) for name, members in experiments.items()}
    for run, name, experiment in listed:
        parameters = parameter_fields(runs[run].parameters, differing[experiment])
        runs[run].fields = run_fields(str(name), str(experiment), parameters)
        yield runs[run]


def _optuna_trials(database: sqlite3.Connection) -> Iterator[TrackedRun]:
    _check_rows(database, "trial_params")
    complete = database.execute(
        "SELECT trial_id, study_name, number FROM trials JOIN studies USING (study_id) "
        "WHERE state = 'COMPLETE' ORDER BY trial_id"
    )
    trials = {
        trial: TrackedRun((str(study), int(n)), (("study", str(study)), ("trial", str(n))))
        for trial, study, n in complete
    }
    for trial, name, value, distribution in database.execute(
        "SELECT trial_id, param_name, param_value, distribution_json FROM trial_params"
    ):
        if trial in trials:
            # A categorical parameter is stored as its place among the choices.
            choices = json.loads(distribution)["attributes"].get("choices")
            text = str(choices[int(value)]) if choices else repr(value).removesuffix(".0")
            trials[trial].parameters[str(name)] = text
    named = "SELECT study_name, value_json FROM study_system_attributes JOIN studies "
    names = dict(database.execute(f"{named} USING (study_id) WHERE key = 'study:metric_names'"))
    for trial, objective, value in database.execute(
        "SELECT trial_id, objective, value FROM trial_values WHERE value IS NOT NULL"
    ):
        if run := trials.get(trial):
            given = json.loads(names.get(run.place[0], "[]"))
            unnamed = f"value_{objective}" if objective else "value"
            run.log(str(given[objective]) if given else unnamed, value)
    for trial, name, text in database.execute(
        "SELECT trial_id, key, value_json FROM trial_user_attributes"
    ):
        if trial in trials and type(value := json.loads(text)) in (int, float):
            trials[trial].log(str(name), value)
    for run in trials.values():
        run.fields += parameter_fields(run.parameters, frozenset(run.parameters))
        yield run


_SCHEMAS: dict[Runs, str] = {
    _mlflow_runs: "experiments runs metrics params tags",
    _optuna_trials: "studies study_system_attributes trials trial_params trial_values "
    "trial_user_attributes",
}


def _reader(database: sqlite3.Connection) -> Runs:
    # Only tables count: a view of the same name could run for ever.
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    names = {name for (name,) in tables}
    for reader, needed in _SCHEMAS.items():
        if names.issuperset(needed.split()):
            return reader
    raise UnreadableError("it is no database of MLflow or Optuna; export its results as CSV")


def check_database(path: Path) -> None:
    with _opened(path) as database:
        _reader(database)


def read_database(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    with _opened(path) as database:
        yield from run_batches(file, _reader(database)(database))
