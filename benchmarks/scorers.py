"""How well each scorer tells a right number from a misplaced one.

    python -m benchmarks.scorers [--scorer NAME]... [--corpus FOLDER] [--mb N]...

Prints Markdown tables. `embedding` needs the `embed` extra and takes most of the time.
"""

import argparse
import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks import speed, swap_rows
from checker.scoring.registry import SCORERS
from checker.scoring.scores import OperatingPoint
from checker.stress import stress_submission
from checker.submission import Checked, check_submission

# Seeds 0 and 1 were looked at while the rules were written.
KEY_SEEDS = (101, 102, 103)
KEY_MB = 5
Tally = Counter[str]
Tallies = dict[OperatingPoint, Tally]


def share(part: str, whole: str) -> Callable[[Tally], str]:
    def cell(tally: Tally) -> str:
        if not tally[whole]:
            return "–"
        return f"{tally[part]} / {tally[whole]} ({tally[part] / tally[whole]:.1%})"

    return cell


CORPUS_MEASURES = {
    "Row swap: fooled / kept": share("swap fooled", "swap kept"),
    "Another column: still certified": share("column table fooled", "column table kept"),
    "Another run or seed, tables: still certified": share("run table fooled", "run table kept"),
    "Another run or seed, prose: still certified": share("run prose fooled", "run prose kept"),
    "Spread for mean: still certified": share("spread fooled", "spread kept"),
    "Certified, tables": share("table certified", "table"),
    "Certified, prose": share("prose certified", "prose"),
    "Decoy acceptance": share("decoy", "claims"),
    "Planted errors named with the right rival": share("named", "kept"),
    "Suspected misattributions, unswapped": lambda tally: str(tally["suspected"]),
}
KEY_MEASURES = {
    "Answer key: precision": share("right", "certified"),
    "Answer key: recall": share("right", "traceable"),
}


def certified(checked: Checked, point: OperatingPoint) -> set[swap_rows.Place]:
    return {
        (claim.position.file, claim.position.line, number)
        for claim, score in zip(checked.paper.claims, checked.scores[point.scorer], strict=True)
        if point.verdict(score.claimed) == "certified"
        for number in swap_rows.digits(claim.text)[:1]
    }


def count_verdicts(checked: Checked, tallies: Tallies) -> None:
    for point, tally in tallies.items():
        for claim, score in zip(checked.paper.claims, checked.scores[point.scorer], strict=True):
            tally.update(["claims", claim.kind])
            tally[f"{claim.kind} certified"] += point.verdict(score.claimed) == "certified"
            tally["decoy"] += point.verdict(score.decoy) == "certified"
            tally["suspected"] += score.rival is not None


def count_swaps(checked: Checked, tallies: Tallies) -> None:
    """What swap_rows.py counts, with one check for all scorers."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, checked.folder.name)
        shutil.copytree(checked.folder, copy, copy_function=shutil.copyfile)
        papers = sorted(path for path in copy.rglob("*") if path.suffix in (".tex", ".md"))
        moves = [m for p in papers for m in swap_rows.swap_file(p, p.relative_to(copy).as_posix())]
        swapped = check_submission(copy, scorers=list(checked.scores))
    for point, tally in tallies.items():
        right, wrong = certified(checked, point), certified(swapped, point)
        kept = [new for old, new in moves if old in right]
        tally["swap kept"] += len(kept)
        tally["swap fooled"] += sum(new in wrong for new in kept)


def count_plants(checked: Checked, tallies: Tallies) -> None:
    for result in stress_submission(checked.folder, checked, list(tallies)):
        tally = tallies[SCORERS[result.scorer].point(result.point)]
        for prefix in ("", f"{result.fault} ", f"{result.fault} {result.kind} "):
            for name in ("kept", "fooled", "named"):
                tally[prefix + name] += getattr(result, name)


def measure_corpus(corpus: Path, points: Sequence[OperatingPoint]) -> dict[str, Tallies]:
    """Tallies for the whole corpus, its halves and its formats."""
    names = ("Whole corpus", "Tune half", "Held-out half", "LaTeX", "Markdown")
    groups = {name: {point: Tally() for point in points} for name in names}
    for position, folder in enumerate(speed.submissions(corpus), 1):
        checked = check_submission(folder, scorers=[point.scorer for point in points])
        tallies = {point: Tally() for point in points}
        for count in (count_verdicts, count_swaps, count_plants):
            count(checked, tallies)
        half = "Held-out half" if position % 2 else "Tune half"
        for name in names[0], half, "LaTeX" if checked.paper.format == "latex" else "Markdown":
            for point, tally in tallies.items():
                groups[name][point].update(tally)
    return groups


def count_answer_keys(work: Path, tallies: Tallies) -> None:
    for seed in KEY_SEEDS:
        folder = work / f"seed-{seed}"
        speed.measure(speed.HERE / "make_big.py", folder, "--mb", str(KEY_MB), "--seed", str(seed))
        key = json.loads(folder.with_suffix(".claims.json").read_text(encoding="utf-8"))
        checked = check_submission(folder, scorers=[point.scorer for point in tallies])
        for point, tally in tallies.items():
            for answer, score in zip(key, checked.scores[point.scorer], strict=True):
                traceable = answer["truth"] == "traceable"
                accepted = point.verdict(score.claimed) == "certified"
                tally.update(traceable=traceable, certified=accepted, right=traceable and accepted)


def time_rows(work: Path, sizes: Sequence[int], scorers: Sequence[str]) -> Iterator[list[str]]:
    for mb in sizes:
        folder = speed.generated(work, mb)
        floor = speed.measure(speed.HERE / "floor.py", folder).seconds
        # Embedding every distinct context of a sweep is too slow to be worth timing.
        runs = [None if name == "embedding" else speed.check(folder, name) for name in scorers]
        cells = (f"{r.seconds / floor:.2f} ×, {r.mib:.0f} MiB" if r else "not run" for r in runs)
        yield [f"{mb:,} MB: time / `floor.py`, memory", *cells]


def print_table(title: str, headers: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    lines = [[title, *headers], ["---", *("---:" for _ in headers)], *rows]
    print("\n".join(f"| {' | '.join(line)} |" for line in lines), end="\n\n", flush=True)


def rows_of(
    measures: dict[str, Callable[[Tally], str]], columns: Sequence[Tally]
) -> list[list[str]]:
    return [[name, *map(cell, columns)] for name, cell in measures.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scorer", action="append", choices=SCORERS, help="default: all")
    parser.add_argument("--corpus", type=Path, default=speed.CORPUS, help="real submissions")
    parser.add_argument("--mb", type=int, action="append", help="sizes to time; default: 100, 1000")
    parser.add_argument("--no-timing", action="store_true")
    args = parser.parse_args()
    if not speed.submissions(args.corpus):
        parser.error(f"no submissions in {args.corpus}; name their folder with --corpus")
    scorers = args.scorer or list(SCORERS)
    strict = [SCORERS[name].point() for name in scorers]
    rival = [SCORERS["rival"].point(name) for name in SCORERS["rival"].points if "rival" in scorers]
    # The errors are planted beside the entries of the first point that certifies a claim.
    groups = measure_corpus(args.corpus, list(dict.fromkeys(rival[:1] + strict + rival)))
    headers = [f"`{name}`" for name in scorers]
    whole = groups["Whole corpus"]
    with tempfile.TemporaryDirectory() as scratch:
        count_answer_keys(Path(scratch), whole)
        for title, tallies in groups.items():
            measures = CORPUS_MEASURES | (KEY_MEASURES if tallies is whole else {})
            print_table(title, headers, rows_of(measures, [tallies[point] for point in strict]))
        if rival:
            rows = rows_of(CORPUS_MEASURES | KEY_MEASURES, [whole[point] for point in rival])
            print_table("`rival`, whole corpus", [point.name for point in rival], rows)
        if not args.no_timing:
            rows = list(time_rows(Path(scratch), args.mb or (100, 1000), scorers))
            print_table("Generated submission", headers, rows)


if __name__ == "__main__":
    main()
