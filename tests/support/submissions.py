from annotator.study.submissions.intake import add_submissions
from tests.support.folders import write_folder

WORDS = ("forest", "logistic", "boosting", "neighbours", "bayes", "perceptron", "ridge", "lasso")


def write_submission(folder, recorded=6, unrecorded=4):
    """A paper with so many claims that its results back, then so many that they do not."""
    values = [round(0.611 + 0.037 * n, 3) for n in range(recorded)]
    rows = "".join(
        f"| {word} | {value:.3f} |\n" for word, value in zip(WORDS, values, strict=False)
    )
    prose = " ".join(f"The loss fell to {1.113 + 0.5 * n:.3f}." for n in range(unrecorded))
    paper = f"# Results\n\n{prose}\n\n| Model | Accuracy |\n|---|---|\n{rows}"
    results = {word: {"accuracy": value} for word, value in zip(WORDS, values, strict=False)}
    return write_folder(folder, {"paper.md": paper, "results.json": results})


def add_folders(study, parent, *names):
    folders = [write_submission(parent / name) for name in names]
    assert {added.outcome for added in add_submissions(study, folders)} == {"added"}
    return folders
