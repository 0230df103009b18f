"""Time the annotator's evidence search on a generated submission.

Usage: python -m benchmarks.search [--mb 100] [--folder FOLDER]
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from annotator.study.blinding.folders import SubmissionFolder, fingerprint
from annotator.study.blinding.snapshots import take_snapshots
from annotator.study.submissions.stored_papers import store_paper
from checker import check_submission

QUERIES = (
    "0.8123",
    "0.5",
    "81.2%",
    "loss",
    "val acc",
    "mixup cifar mean",
    "trial 17 loss 0.41",
    "a",
)
REPEATS = 7
TARGET_MS = 200


def milliseconds(action):
    start = time.perf_counter()
    result = action()
    return 1000 * (time.perf_counter() - start), result


def measure(folder: Path, indexes: Path) -> float:
    """Print the table, and return the slowest search."""
    checked = check_submission(folder)
    paper, files = store_paper(checked.paper), fingerprint(folder, checked.files)

    def as_in_a_request():
        return SubmissionFolder(folder, files, indexes, [folder.name, *paper["secrets"]])

    building, _ = milliseconds(lambda: as_in_a_request().index)
    size = sum(path.stat().st_size for path in indexes.rglob("*") if path.is_file())
    entries = len(as_in_a_request().index.values)
    print(f"{entries:,} entries; index of {size / 1e6:.0f} MB built in {building / 1000:.1f} s\n")
    print("| Query | Hits | Median, ms | Slowest, ms | CPU, ms |\n|---|---:|---:|---:|---:|")
    slowest = 0.0
    for query in QUERIES:
        cpu_before = time.process_time()
        # Each try asks for another page, so none is answered from what the last one read.
        tries = [
            milliseconds(lambda q=query, p=page: as_in_a_request().search(q, p))
            for page in range(1, REPEATS + 1)
        ]
        times = [took for took, _ in tries]
        slowest = max(slowest, *times)
        hits = tries[0][1]["total"]
        cpu = 1000 * (time.process_time() - cpu_before) / REPEATS
        figures = " | ".join(f"{ms:.0f}" for ms in (statistics.median(times), max(times), cpu))
        print(f"| `{query}` | {hits:,} | {figures} |")
    drawn = {claim.index: [] for claim in checked.paper.claims[:22]}
    drawing, _ = milliseconds(lambda: take_snapshots(paper, as_in_a_request(), drawn))
    print(f"\nSnapshots of {len(drawn)} claims: {drawing / 1000:.1f} s")
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mb", default="100", help="size of the generated submission")
    parser.add_argument("--folder", type=Path, help="use this submission instead")
    arguments = parser.parse_args()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = arguments.folder or Path(scratch, "generated")
        if not arguments.folder:
            command = [sys.executable, "-m", "benchmarks.make_big", folder, "--mb", arguments.mb]
            subprocess.run(command, check=True, stdout=sys.stderr)
        slowest = measure(folder, Path(scratch, "indexes"))
    print(
        f"Slowest search: {slowest:.0f} ms, {slowest / TARGET_MS:.2f} of the {TARGET_MS} ms allowed"
    )


if __name__ == "__main__":
    main()
