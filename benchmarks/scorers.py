"""How well each scorer, at strict, tells a right number from one in the wrong row.

python -m benchmarks.scorers ../shared/corpus [--scorer NAME]...

`embedding` needs the `embed` extra, and takes most of the time.
"""

import argparse
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks import swap_rows
from checker.scoring.registry import SCORERS
from checker.submission import Checked, check_submission


def certified(checked: Checked, scorer: str) -> set[swap_rows.Place]:
    return {
        (claim.position.file, claim.position.line, number)
        for claim, score in zip(checked.paper.claims, checked.scores[scorer], strict=True)
        if SCORERS[scorer].point().verdict(score.claimed) == "certified"
        for number in swap_rows.digits(claim.text)[:1]
    }


def count_swaps(folder: Path, tallies: dict[str, Counter[bool]]) -> None:
    """Of the cells certified in their own row, those that still are in their neighbour's."""
    checked = check_submission(folder, scorers=list(tallies))
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, folder.name)
        shutil.copytree(folder, copy, copy_function=shutil.copyfile)
        names = (name for name in checked.paper.sources if name.endswith((".tex", ".md")))
        if not (moves := [m for name in names for m in swap_rows.swap_file(copy / name, name)]):
            return
        swapped = check_submission(copy, scorers=list(tallies))
    for scorer, tally in tallies.items():
        right, wrong = certified(checked, scorer), certified(swapped, scorer)
        tally.update(new in wrong for old, new in moves if old in right)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of real submissions")
    parser.add_argument("--scorer", action="append", choices=SCORERS, help="default: all")
    args = parser.parse_args()
    tallies = {scorer: Counter[bool]() for scorer in args.scorer or SCORERS}
    for folder in sorted(filter(Path.is_dir, args.corpus.glob("*-*"))):
        count_swaps(folder, tallies)
    for scorer, tally in tallies.items():
        print(f"{scorer}: {tally[True]} of {tally.total()} cells still certified")


if __name__ == "__main__":
    main()
