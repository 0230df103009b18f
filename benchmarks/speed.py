"""Time and memory of whichrun, beside its first release and beside parsing alone.

    python -m benchmarks.speed [--only WORD]... [--shared FOLDER] [--keep FOLDER] [--mb 100]

Prints a Markdown table. Each figure is of whole processes, with start-up and workers. The first
release comes from git. Times are processor time, but beside `floor.py`, which uses one core, they
are wall time, and need idle cores. The rows are real, wide, input, study, floor, logs, memory and
single; the last, one file of each format, runs only on request.
"""

import argparse
import contextlib
import io
import platform
import resource
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import psutil

from benchmarks import inputs
from checker.scoring.engine import usable_cores

PROJECT = Path(__file__).resolve().parents[1]
FIRST_RELEASE = "63f2825"
SINGLE_FILES = {"JSONL": "predictions.jsonl", "CSV": "curve.csv", "log": "train.log"}
ROWS = ("real", "wide", "input", "study", "floor", "logs", "memory")


@dataclass(frozen=True)
class Measured:
    seconds: float
    wall_seconds: float
    mib: float


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(tree: Path, *arguments: str | Path, memory: bool = False) -> Measured:
    """The times and, on request, the peak resident memory of a process and its children."""
    start, wall_start, peak = _children_seconds(), time.perf_counter(), 0
    with tempfile.TemporaryFile() as errors:
        process = psutil.Popen(
            [sys.executable, *arguments], cwd=tree, stdout=subprocess.DEVNULL, stderr=errors
        )
        while memory and process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(0.25)
        if process.wait():
            errors.seek(0)
            sys.exit(f"{arguments} failed:\n{errors.read().decode()}")
    return Measured(_children_seconds() - start, time.perf_counter() - wall_start, peak / 2**20)


def check(tree: Path, folder: Path, *options: str, memory: bool = False) -> Measured:
    command = ["-m", "annotator", "check", folder, "--format", "csv", *options]
    return measure(tree, *command, memory=memory)


def row(name: str, now: float, beside: float, what: str = "first release", unit: str = "s") -> str:
    return f"| {name} | {now:.1f} {unit} | {beside:.1f} {unit}, {what} | {now / beside:.2f} |"


@dataclass
class Benchmark:
    work: Path
    shared: Path
    mb: int
    every: int

    @cached_property
    def trees(self) -> tuple[Path, Path]:
        """This tree and the first release, both compiled, as an installed package is."""
        first = self.work / "first-release"
        if not first.exists():
            archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=PROJECT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(first, filter="data")
        for tree in (PROJECT, first):
            measure(tree, "-m", "compileall", "annotator", "checker", "labels")
        return PROJECT, first

    def submissions(self, *places: str) -> list[Path]:
        found = [path for place in places for path in (self.shared / place).glob("*-*")]
        if not found:
            sys.exit(f"{self.shared} holds no real submissions. Give --shared, or use --only.")
        return sorted(filter(Path.is_dir, found))

    def _compared(self, name: str, folder: Path) -> str:
        now, before = (check(tree, folder).seconds for tree in self.trees)
        return row(name, now, before)

    def real(self) -> Iterator[str]:
        folders = self.submissions("corpus", "audit/submissions")[:: self.every]
        pairs = [[check(tree, folder).seconds for tree in self.trees] for folder in folders]
        now, before = zip(*pairs, strict=True)
        yield row(f"{len(folders)} real submissions, one command each", sum(now), sum(before))
        yield row("The slowest of them, in each version", max(now), max(before))

    def wide(self) -> Iterator[str]:
        yield self._compared("A CSV of 5,000 columns", inputs.wide_table(self.work))

    def input(self) -> Iterator[str]:
        folder = inputs.with_input_data(self.work, 5 * self.mb)
        yield self._compared(f"A folder with {5 * self.mb} MB of input data", folder)

    def study(self) -> Iterator[str]:
        folders, seconds = self.submissions("corpus", "audit/submissions")[:: self.every], []
        for tree in self.trees:
            with tempfile.TemporaryDirectory() as scratch:
                command, study = ["-m", "annotator"], ["--study", scratch]
                steps = (["add", *folders], ["sample", "first"])
                seconds.append([measure(tree, *command, *step, *study).seconds for step in steps])
        yield row(f"`add` and `sample` on the {len(folders)}", *map(sum, seconds))
        for step, now, before in zip(("add", "sample"), *seconds, strict=True):
            yield row(f"Of that, `{step}`", now, before)

    def _over_floor(self, name: str, folder: Path) -> Iterator[str]:
        floor = measure(PROJECT, "benchmarks/floor.py", folder).wall_seconds
        for scorer in ("rival", "published"):
            now, before = (check(tree, folder, "--scorer", scorer) for tree in self.trees)
            yield row(f"`{scorer}` on {name}, wall time", now.wall_seconds, floor, "`floor.py`")
            yield row("The same in the first release", before.wall_seconds, floor, "`floor.py`")
            yield row(f"`{scorer}` on {name}, processor time", now.seconds, before.seconds)

    def floor(self) -> Iterator[str]:
        yield from self._over_floor(
            f"{self.mb} MB, generated", inputs.generated(self.work, self.mb)
        )

    def logs(self) -> Iterator[str]:
        logs = inputs.real_logs(self.work, self.submissions("corpus"), self.mb)
        yield from self._over_floor(f"{self.mb} MB of real logs", logs)

    def memory(self) -> Iterator[str]:
        folder = inputs.scaled(self.work, self.mb, 10)
        now, before = (check(tree, folder, memory=True) for tree in self.trees)
        yield row(f"Time at {10 * self.mb:,} MB", now.seconds, before.seconds)
        yield row(f"Memory at {10 * self.mb:,} MB", now.mib, before.mib, unit="MiB")

    def single(self) -> Iterator[str]:
        for kind, name in SINGLE_FILES.items():
            folder = inputs.single_file(self.work, name, self.mb)
            yield from self._over_floor(f"one {kind} file of {self.mb} MB", folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=[*ROWS, "single"])
    parser.add_argument("--shared", type=Path, default=PROJECT.parent / "shared")
    parser.add_argument("--keep", type=Path, help="keep the inputs here for the next run")
    parser.add_argument("--mb", type=int, default=100, help="size of the generated submission")
    parser.add_argument("--every", type=int, default=1, help="take every Nth real submission")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = (args.keep or Path(scratch)).resolve()
        benchmark = Benchmark(work, args.shared.resolve(), args.mb, args.every)
        print("| Measure | Now | Beside | Ratio |\n| --- | ---: | ---: | ---: |")
        for name in args.only or ROWS:
            for line in getattr(benchmark, name)():
                print(line, flush=True)
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    print(f"\nMeasured on {usable_cores()} cores, {system}.")


if __name__ == "__main__":
    main()
