"""Logs and receipts that end in a crash. One that the run went on from is no caveat."""

import re
from collections.abc import Sequence

from checker.caveats.caveat import MOST_QUOTED, Caveat, quoted
from checker.evidence import SurveyedFile, read_lines
from checker.evidence.readers import FAILURES
from checker.evidence.streams import decode, is_packed, read_head, read_tail
from checker.paper.discovery.receipts import run_failure
from checker.patterns import regex
from checker.scoring import SurveyedSubmission

TAIL_BYTES = 1 << 14
MOST_LOGS = 2_000
# A wrapper may say goodbye after its child has died.
PARTING_LINES = 2

_TRACEBACK = "Traceback (most recent call last)"
_EXCEPTION = regex(
    r"(?:^|\] |: )(?:\w+\.)*\w*(?:Error|Exception|Interrupt|Expired|Exhausted)(?::|$)"
)
_FATAL = regex(
    r"Segmentation fault|\(core dumped\)|^Killed\b|\d Killed\b|^Execution halted|oom[-_]kill"
    r"|CANCELLED AT .* DUE TO|^terminate called|^Fatal Python error|^ERROR: LoadError"
    r"|^thread '.*' panicked|Error: CUDA out of memory"
)
_AFTERMATH = regex(r"(?i)error|fail|abort|warn|exit|^\s|^wandb:|^srun:|^\W*$")
_WENT_ON = regex(r"(?i)success|retry|continuing|skipping|falling back|\w[:=] ?\d*\.\d+\b(?! ?s)")
_CLOCK = regex(r"\d+:\d\d(?::\d\d)?(?:[.,]\d+)?")


def find_crashes(submission: SurveyedSubmission) -> list[Caveat]:
    logs = [
        file
        for file in submission.files
        if file.format == "log" and file.role == "evidence" and not is_packed(file.path)
    ][:MOST_LOGS]
    crashed = [(log, line) for log in logs if (line := _last_words(submission, log))]
    many = f"{len(crashed)} of {len(logs)} logs end" if len(crashed) > 1 else "A log ends"
    message = f"{many} in a crash. See whether the run was repeated."
    receipt = [Caveat("crashed", said)] if (said := run_failure(submission.folder)) else []
    return receipt + [
        Caveat("crashed", message, log.path, _line_of(submission, log, line), quoted(line))
        for log, line in crashed[:MOST_QUOTED]
    ]


def _last_words(submission: SurveyedSubmission, log: SurveyedFile) -> str:
    try:
        read = read_tail if log.size > TAIL_BYTES else read_head
        tail = decode(read(submission.folder / log.path, TAIL_BYTES))
    except FAILURES:  # The reader of its numbers names the cause.
        return ""
    lines = re.sub(r"\x1b\[[\d;]*m", "", tail).splitlines()
    parting = 0
    for at in reversed(range(len(lines))):
        line = lines[at].rstrip()
        if _FATAL.search(line) or (_EXCEPTION.search(line) and _ends_traceback(lines[:at])):
            return line
        parting += not _AFTERMATH.search(line)
        if parting > PARTING_LINES or _WENT_ON.search(_CLOCK.sub("", line)):
            break
    return ""


def _ends_traceback(above: Sequence[str]) -> bool:
    """Python also prints what goes wrong while it shuts down, after the run has ended well."""
    if not any('File "' in line for line in above[-5:]):
        return False
    start = max((at for at, line in enumerate(above) if _TRACEBACK in line), default=0)
    return not (start and "Exception ignored" in above[start - 1])


def _line_of(submission: SurveyedSubmission, log: SurveyedFile, text: str) -> int | None:
    lines = enumerate(read_lines(submission.folder, log), 1)
    return max((number for number, line in lines if text in line), default=None)
