"""Small submissions for the scorer's tests."""

from dataclasses import dataclass

from checker import check_submission
from checker.scoring.registry import find_scorer
from checker.scoring.scores import Score
from tests.support.folders import write_folder


@dataclass
class Outcome:
    text: str
    verdict: str
    score: Score

    @property
    def rival(self):
        return self.score.rival and self.score.rival.value


def table(*rows, caption=""):
    """A LaTeX table from rows written as "a & b"."""
    header, *body = rows
    columns = "l" * (header.count("&") + 1)
    lines = " \\\\\n".join(body)
    return (
        f"\\begin{{table}}\\caption{{{caption}}}\n\\begin{{tabular}}{{{columns}}}\n"
        f"{header} \\\\ \\midrule\n{lines} \\\\\n\\end{{tabular}}\\end{{table}}\n"
    )


def submission(folder, body, files):
    paper = f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    return write_folder(folder, {"paper.tex": paper, **files})


def outcomes(folder, point="strict"):
    checked = check_submission(folder, scorers=("rival",), workers=1)
    at = find_scorer("rival").point(point)
    return [
        Outcome(claim.text, at.verdict(score.claimed), score)
        for claim, score in zip(checked.paper.claims, checked.scores["rival"], strict=True)
    ]


def check(folder, body, files, point="strict"):
    return outcomes(submission(folder, body, files), point)


def certified(found):
    return [outcome.text for outcome in found if outcome.verdict == "certified"]
