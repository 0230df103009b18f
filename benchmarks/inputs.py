"""Large submissions for the speed benchmark. Each is made once in a work folder."""

import itertools
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

from checker.evidence import survey

HERE = Path(__file__).parent


def generated(work: Path, mb: int) -> Path:
    folder = work / f"generated-{mb}"
    if not folder.exists():
        command = [sys.executable, HERE / "make_big.py", folder, "--mb", str(mb)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return folder


def _started(work: Path, folder: Path) -> bool:
    """Gives a new folder the generated paper and its results; False if the folder is there."""
    if folder.exists():
        return False
    shutil.copytree(generated(work, 1), folder, ignore=shutil.ignore_patterns("sweep"))
    return True


def scaled(work: Path, mb: int, times: int) -> Path:
    """The generated sweep several times over, as hard links."""
    folder = work / f"generated-{mb}-times-{times}"
    if _started(work, folder):
        for copy in range(times):
            sweep = generated(work, mb) / "sweep"
            shutil.copytree(sweep, folder / f"sweep_{copy}", copy_function=_link)
    return folder


def _link(source: str, target: str) -> None:
    Path(target).hardlink_to(source)


def single_file(work: Path, name: str, mb: int) -> Path:
    """The generated sweep's files of one name, joined and repeated."""
    folder = work / f"single-{mb}-{name}"
    if _started(work, folder):
        with (folder / name).open("wb") as joined:
            for path in itertools.cycle(sorted(generated(work, 10).glob(f"sweep/*/{name}"))):
                data = path.read_bytes()
                header = name.endswith(".csv") and joined.tell()
                joined.write((data.partition(b"\n")[2] if header else data) + b"\n")
                if joined.tell() >= mb * 1e6:
                    break
    return folder


def real_logs(work: Path, submissions: list[Path], mb: int) -> Path:
    """Every log of the submissions that counts as evidence, joined, in as many copies as needed."""
    folder = work / f"real-logs-{mb}"
    if _started(work, folder):
        logs = b"\n".join(
            (submission / file.path).read_bytes()
            for submission in submissions
            for file in survey(submission)
            if (file.role, file.format) == ("evidence", "log")
        )
        for copy in range(int(mb * 1e6 / len(logs) / 10) + 1):
            (folder / "logs" / f"copy_{copy}.log").write_bytes(logs * 10)
    return folder


def wide_table(work: Path) -> Path:
    """A result for each of 5,000 classes in each of 100 runs."""
    folder, rng = work / "wide", Random(0)
    if _started(work, folder):
        rows = [["run", *(f"accuracy_class_{n}" for n in range(5000))]]
        rows += [[f"run_{n}", *(f"{rng.random():.4f}" for _ in range(5000))] for n in range(100)]
        (folder / "results/per_class.csv").write_text("".join(",".join(r) + "\n" for r in rows))
    return folder


def with_input_data(work: Path, mb: int) -> Path:
    """A repository that includes its data set: ten tables of features."""
    folder, rng = work / f"input-data-{mb}", Random(0)
    if _started(work, folder):
        header = ",".join(["label", *(f"feature_{n}" for n in range(20))])
        cells = ([f"{rng.gauss():.5f}" for _ in range(20)] for _ in range(5000))
        rows = "".join(",".join([f"class_{n % 9}", *row]) + "\n" for n, row in enumerate(cells))
        (folder / "data").mkdir()
        (folder / "data/part_0.csv").write_text(f"{header}\n{rows * round(mb * 1e5 / len(rows))}")
        for part in range(1, 10):
            (folder / f"data/part_{part}.csv").hardlink_to(folder / "data/part_0.csv")
    return folder
