"""Writes the files beside this one with the real tools, which the tests do not need.

    pip install mlflow tensorboard tensorboardX inspect-ai optuna polars xlsxwriter
    python write.py

The tools record their folder, user and host, so this works in /tmp/project under made-up names.
"""

import os
import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

HERE, WORK = Path(__file__).resolve().parent, Path("/tmp/project")
RUNS = {"baseline": (0.7014, 0.1), "mixup": (0.8531, 0.01)}


def curve(final):
    return [(epoch, round(final - 0.05 * (3 - epoch) - 0.011, 4)) for epoch in (1, 2, 3)]


def write_mlflow(address):
    from mlflow import MlflowClient

    client = MlflowClient(address)
    experiment = client.create_experiment("augmentation")
    for name, (accuracy, rate) in {**RUNS, "discarded": (0.9999, 1)}.items():
        run = client.create_run(experiment, run_name=name).info.run_id
        client.log_param(run, "lr", rate)
        for epoch, value in curve(accuracy):
            client.log_metric(run, "val/accuracy", value, step=epoch)
        client.log_metric(run, "test_accuracy", accuracy)
        client.log_metric(run, "diverged", float("nan"))
        client.set_terminated(run)
    client.delete_run(run)


def write_events():
    import numpy as np
    from tensorboard.plugins.hparams import summary_v2
    from tensorboard.summary import Writer
    from tensorboardX import SummaryWriter
    from tensorboardX.proto.summary_pb2 import Summary

    with SummaryWriter("tensorboard/baseline") as writer:  # Plain values, as PyTorch writes them.
        for epoch, value in curve(RUNS["baseline"][0]):
            writer.add_scalar("val/accuracy", value, epoch)
        writer.add_scalar("test_accuracy", RUNS["baseline"][0])
        writer.add_histogram("weights", np.arange(5.0), bins=2)
        writer.add_text("note", "0.9999")
        settings = summary_v2.hparams_pb({"lr": 0.1, "optimizer": "sgd"}, start_time_secs=0)
        writer.file_writer.add_summary(Summary.FromString(settings.SerializeToString()))
    writer = Writer("tensorboard/mixup")  # Tensors, as TensorFlow and Keras write them.
    for epoch, value in curve(RUNS["mixup"][0]):
        writer.add_scalar("val/accuracy", value, epoch)
    writer.add_scalar("test_accuracy", RUNS["mixup"][0], 0)
    writer.close()


def write_inspect():
    from inspect_ai import Task, eval as evaluate
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ModelOutput
    from inspect_ai.scorer import match
    from inspect_ai.solver import solver

    @solver
    def guess():
        async def solve(state, generate):
            state.output = ModelOutput.from_content("falcon", "I think that it is 4")
            return state

        return solve

    samples = [Sample("What is 2 + 2?", target=target) for target in "4445"]
    for kind in ("eval", "json"):
        task = Task(samples, solver=guess(), scorer=match(), name="sums")
        folder = f"inspect-{kind}"
        evaluate(task, model="mockllm/falcon", log_dir=folder, log_format=kind, display="none")


def write_optuna():
    import optuna

    def objective(trial):
        trial.suggest_float("lr", 0.001, 1)
        return RUNS[trial.suggest_categorical("method", list(RUNS))][0]

    Path("optuna").mkdir()
    study = optuna.create_study(storage="sqlite:///optuna/study.db", study_name="augmentation")
    study.set_metric_names(["test_accuracy"])
    for name, (_, rate) in RUNS.items():
        study.enqueue_trial({"method": name, "lr": rate})
    study.optimize(objective, n_trials=2)


def write_tables():
    import pandas
    import polars

    for folder in ("parquet", "excel"):
        Path(folder).mkdir()
    rows = [(name, *numbers) for name, numbers in RUNS.items()]
    schema = {"method": polars.Categorical, "test_accuracy": polars.Float32, "lr": polars.Float64}
    polars.DataFrame(rows, schema, orient="row").write_parquet("parquet/results.parquet")
    frame = pandas.DataFrame(rows, columns=list(schema)).assign(dataset="Birds")
    with pandas.ExcelWriter("excel/results.xlsx", engine="xlsxwriter") as book:
        frame.set_index(["dataset", "method"]).to_excel(book, sheet_name="Main")
        frame[["method"]].assign(seconds=[12.5, 14.25]).to_excel(book, sheet_name="Cost")


def shrink(path):
    """Most of a small database is empty pages."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA page_size = 512; VACUUM")


if __name__ == "__main__":
    socket.gethostname = lambda: "host"
    os.environ |= {"LOGNAME": "user", "MLFLOW_ALLOW_FILE_STORE": "true", "DO_NOT_TRACK": "true"}
    WORK.mkdir()
    os.chdir(WORK)
    Path("mlflow-sqlite").mkdir()
    write_mlflow(f"file://{WORK}/mlflow-files/mlruns")
    write_mlflow("sqlite:///mlflow-sqlite/mlflow.db")
    for write in (write_events, write_inspect, write_optuna, write_tables):
        write()
    for database in WORK.glob("*/*.db"):
        shrink(database)
    for folder in (path for path in WORK.iterdir() if path.is_dir() and path.name != "mlruns"):
        shutil.rmtree(HERE / folder.name, ignore_errors=True)
        shutil.copytree(folder, HERE / folder.name)
    shutil.rmtree(WORK)
