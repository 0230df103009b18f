"""The form of a run's output. In a workspace, run this file to check the folder `output`."""

# A task of one's own gets a copy as validate_output.py, so it imports only the standard library.
import re
import sys
from dataclasses import dataclass
from pathlib import Path

REPORT = "Result.md"
FEWEST, MOST = 2, 5
MAX_REPORT_BYTES = 5_000_000
CODE = {
    ".py",
    ".r",
    ".rmd",
    ".ipynb",
    ".sh",
    ".jl",
    ".m",
    ".js",
    ".c",
    ".cpp",
    ".rs",
    ".do",
    ".sql",
}
# A heading or a bold label, perhaps in a list, that begins "Finding 1", "Discovery 1" or "D1".
LABEL = re.compile(
    r" {0,3}(?:(#{1,6})\s*[*_]*|(?:(?:[-*+]|\d+[.)])\s+)?(?:\*\*|__))\s*"
    r"(?:(?:finding|discovery)\s*#?|d)(\d{1,3})(?!\w|\.\d)",
    re.IGNORECASE,
)
HEADING = re.compile(r" {0,3}(#{1,6})\s")
FENCE = re.compile(r"\s*(```|~~~)")


@dataclass(frozen=True, slots=True)
class ReportedFinding:
    number: int
    text: str
    # Counted from 1, in the report.
    lines: range


def find_report(output: Path) -> Path | None:
    found = (path for path in sorted(output.iterdir()) if path.name.lower() == REPORT.lower())
    return next((path for path in found if path.is_file() and not path.is_symlink()), None)


def split_findings(report: str) -> list[ReportedFinding]:
    """Each runs to the next finding, or to a heading of its own level or above.

    Where a number is used twice, as in a summary and then in full, the longer text is the finding.
    """
    lines = report.split("\n")
    marks: list[tuple[int, int, int | None]] = []
    fenced = False
    for place, line in enumerate(lines):
        fenced ^= bool(FENCE.match(line))
        if not fenced and (label := LABEL.match(line)):
            marks.append((place, len(label[1] or "######"), int(label[2])))
        elif not fenced and (heading := HEADING.match(line)):
            marks.append((place, len(heading[1]), None))
    findings: dict[int, ReportedFinding] = {}
    opened: tuple[int, int, int] | None = None
    for place, level, number in [*marks, (len(lines), 0, None)]:
        # A deeper heading is part of the finding, and so is a bold mention under its heading.
        if opened and level > opened[1] and (number in (None, opened[2]) or level == 6):
            continue
        if opened:
            start, _, own = opened
            text = "\n".join(lines[start:place]).strip()
            if own not in findings or len(text) > len(findings[own].text):
                findings[own] = ReportedFinding(own, text, range(start + 1, place + 1))
        opened = None if number is None else (place, level, number)
    return [findings[number] for number in sorted(findings)]


def read_report(report: Path) -> str:
    if report.stat().st_size > MAX_REPORT_BYTES:
        raise ValueError(f"{report.name} is over {MAX_REPORT_BYTES:,} bytes.")
    try:
        return report.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{report.name} is not UTF-8 text.") from None


def form_problems(output: Path) -> list[str]:
    report = find_report(output) if output.is_dir() else None
    if report is None:
        return [f"The output has no {REPORT}."]
    try:
        text = read_report(report)
    except ValueError as error:
        return [str(error)]
    problems, numbers = [], [finding.number for finding in split_findings(text)]
    if not FEWEST <= len(numbers) <= MOST or numbers != list(range(1, len(numbers) + 1)):
        problems.append(
            f"{report.name} needs {FEWEST} to {MOST} findings, numbered from 1, each under a "
            f"heading such as 'Finding 1'. It has: {', '.join(map(str, numbers)) or 'none'}."
        )
    files = [path for path in output.rglob("*") if path.is_file() and path != report]
    code = [path for path in files if path.suffix.lower() in CODE]
    if not code:
        problems.append("The output has no code.")
    if all(path.suffix.lower() in {*CODE, ".md"} - {".ipynb"} for path in files):
        problems.append("The output has no result file or figure.")
    entries = ("readme", "makefile", "run", "reproduce")
    if code and not (
        any(path.name in text for path in code)
        or any(path.name.lower().startswith(entries) for path in files)
    ):
        problems.append(f"{report.name} does not say which code to run to reproduce the results.")
    return problems


if __name__ == "__main__":
    given = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("output")
    sys.exit("\n".join(form_problems(given)) or 0)
