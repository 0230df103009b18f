"""Time and memory of `whichrun check`, whole process, against parsing alone (floor.py).

    python -m benchmarks.speed [--scorer NAME]... [--mb 100] [--corpus FOLDER] [--keep FOLDER]

Prints a Markdown table. The large cases are ten times --mb and need four times that on disk.
"""

import argparse
import contextlib
import itertools
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil

from checker.evidence import survey
from checker.scoring.engine import usable_cores

HERE = Path(__file__).parent
CORPUS = HERE.parents[1] / "shared" / "corpus"
SINGLE_FILES = {"JSONL": "predictions.jsonl", "CSV": "curve.csv", "log": "train.log"}


@dataclass(frozen=True)
class Measured:
    seconds: float
    mib: float


def measure(*arguments: str | Path) -> Measured:
    """Wall time, and the peak of the resident memory of a process and all its children."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as errors:
        process = psutil.Popen(
            [sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=errors
        )
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(0.1)
        seconds = time.perf_counter() - start
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{arguments} failed:\n{errors.read().decode()}")
    return Measured(seconds, peak / 2**20)


def check(folder: Path, scorer: str) -> Measured:
    return measure("-m", "annotator", "check", folder, "--scorer", scorer, "--format", "csv")


def generated(work: Path, mb: int) -> Path:
    folder = work / f"generated-{mb}"
    if not folder.exists():
        measure(HERE / "make_big.py", folder, "--mb", str(mb))
    return folder


def single_file(work: Path, source: Path, name: str, mb: int) -> Path:
    """The paper and results of `source`, and its sweep's files of one name joined and repeated."""
    folder = work / f"single-{mb}-{name}"
    if not folder.exists():
        shutil.copytree(source, folder, ignore=shutil.ignore_patterns("sweep"))
        with (folder / name).open("wb") as joined:
            for path in itertools.cycle(sorted(source.glob(f"sweep/*/{name}"))):
                data = path.read_bytes()
                header = name.endswith(".csv") and joined.tell()
                joined.write(data.partition(b"\n")[2] if header else data)
                if joined.tell() >= mb * 1e6:
                    break
    return folder


def real_logs(work: Path, source: Path, corpus: Path, mb: int) -> Path:
    """Every log of the corpus that counts as evidence, joined, in as many copies as it takes."""
    folder = work / f"real-logs-{mb}"
    if not folder.exists():
        shutil.copytree(source, folder, ignore=shutil.ignore_patterns("sweep"))
        logs = b"\n".join(
            (submission / file.path).read_bytes()
            for submission in submissions(corpus)
            for file in survey(submission)
            if (file.role, file.format) == ("evidence", "log")
        )
        for copy in range(int(mb * 1e6 / len(logs) / 10) + 1):
            (folder / "logs" / f"copy_{copy}.log").write_bytes(logs * 10)
    return folder


def submissions(corpus: Path) -> list[Path]:
    return sorted(path for path in corpus.glob("*-*") if path.is_dir())


def cases(work: Path, corpus: Path, mb: int) -> Iterator[tuple[str, Callable[[], Path], bool]]:
    """Each case's name, how to make its folder, and whether to time the floor on it."""
    small = generated(work, mb)
    for size in (mb, 10 * mb):
        yield f"Generated, {size:,} MB", partial(generated, work, size), True
    if corpus.is_dir():
        yield f"Corpus logs repeated, {mb:,} MB", partial(real_logs, work, small, corpus, mb), True
    for (kind, name), size in itertools.product(SINGLE_FILES.items(), (mb, 10 * mb)):
        make = partial(single_file, work, small, name, size)
        yield f"One {kind} file, {size:,} MB", make, size == mb


def report(work: Path, corpus: Path, mb: int, scorers: list[str], only: str) -> Iterator[str]:
    yield "| Input | Scorer | Time | `floor.py` | Ratio | Peak memory |"
    yield "| --- | --- | ---: | ---: | ---: | ---: |"
    times: dict[str, list[float]] = {scorer: [] for scorer in scorers}
    for name, make, compared in cases(work, corpus, mb):
        if only.lower() not in name.lower():
            continue
        folder = make()
        floor = measure(HERE / "floor.py", folder).seconds if compared else 0
        for scorer in scorers:
            run = check(folder, scorer)
            times[scorer] += [run.seconds] * name.startswith("Generated")
            ratio = f"{floor:.1f} s | {run.seconds / floor:.2f}" if floor else " | "
            yield f"| {name} | `{scorer}` | {run.seconds:.1f} s | {ratio} | {run.mib:.0f} MiB |"
    yield ""
    for scorer in scorers:
        if len(times[scorer]) == 2:
            growth = times[scorer][1] / times[scorer][0]
            yield f"`{scorer}`: ten times the size takes {growth:.1f} times the time."
        if corpus.is_dir() and only.lower() in "corpus":
            seconds = [check(folder, scorer).seconds for folder in submissions(corpus)]
            yield (
                f"`{scorer}`: a corpus submission takes {statistics.median(seconds):.2f} s at the "
                f"median and {max(seconds):.2f} s at most, start-up included."
            )
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    yield f"Measured on {usable_cores()} cores, {system}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scorer", action="append", help="default: published")
    parser.add_argument("--mb", type=int, default=100, help="size of the small cases")
    parser.add_argument("--corpus", type=Path, default=CORPUS, help="real submissions")
    parser.add_argument("--keep", type=Path, help="keep the inputs here for the next run")
    parser.add_argument("--only", default="", help="run only the cases with this in their name")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = (args.keep or Path(scratch)).resolve()
        for line in report(work, args.corpus, args.mb, args.scorer or ["published"], args.only):
            print(line, flush=True)


if __name__ == "__main__":
    main()
