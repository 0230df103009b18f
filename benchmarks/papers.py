"""Measures the paper readers on a corpus: python -m benchmarks.papers ../shared/corpus"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from pylatexenc.latexwalker import LatexWalker

from checker.paper import read_paper
from checker.paper.claims import Paper


def cpu_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def parse_with_pylatexenc(folder: Path, paper: Paper) -> None:
    for name in paper.sources:
        LatexWalker((folder / name).read_text("utf-8"), tolerant_parsing=True).get_latex_nodes()


def growth(name: str, text: str) -> float:
    """How much longer ten times the text takes."""
    with tempfile.TemporaryDirectory() as folder:
        times = []
        for copies in (2, 20):
            Path(folder, name).write_text(text * copies, "utf-8")
            times.append(cpu_seconds(partial(read_paper, Path(folder))))
    return times[1] / times[0]


def main(corpus: Path) -> None:
    papers = {folder: read_paper(folder) for folder in sorted(corpus.glob("*-*/"))}
    claims = [claim for paper in papers.values() for claim in paper.claims]
    places = [claim.table for claim in claims if claim.table]
    labelled = sum(bool(place.row_labels and place.column_labels) for place in places)
    print(f"{len(papers)} papers, {len(claims)} claims")
    print(f"table claims with both labels: {labelled} of {len(places)}")

    times = {folder: cpu_seconds(partial(read_paper, folder)) for folder in papers}
    print(
        f"CPU seconds a paper: median {median(times.values()):.3f}, most {max(times.values()):.3f}"
    )
    latex = {folder: paper for folder, paper in papers.items() if paper.format == "latex"}
    parsing = sum(cpu_seconds(partial(parse_with_pylatexenc, *each)) for each in latex.items())
    print(f"all of reading LaTeX / pylatexenc's parse: {sum(map(times.get, latex)) / parsing:.2f}")

    for name, kind in (("paper.tex", "latex"), ("paper.md", "markdown")):
        folder = max(
            (f for f in papers if papers[f].format == kind), key=lambda f: len(papers[f].claims)
        )
        text = (folder / papers[folder].file).read_text("utf-8")
        body = text.split("\\begin{document}")[-1].split("\\end{document}")[0]
        print(f"ten times the {kind} takes {growth(name, body):.1f} times as long")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
