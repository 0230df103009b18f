from tests.support.folders import write_folder
from tests.support.world import PAPER


def write_long_submission(folder):
    """A paper and a log that each take scrolling, and a search that takes many pages."""
    prose = "Nothing is measured in this paragraph, which only makes the paper long.\n\n" * 80
    log = "".join(f"epoch {n} validation loss {0.5 + n / 10_000:.4f}\n" for n in range(1, 451))
    results = {"logistic": {"accuracy": 0.8741}, "forest": {"accuracy": 0.9124}}
    paper = PAPER.replace(r"\end{document}", prose + r"\end{document}")
    return write_folder(folder, {"paper.tex": paper, "train.log": log, "results.json": results})
