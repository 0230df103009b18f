"""Signs that a run's results were drawn at random or typed in, and not measured."""

from collections.abc import Iterator
from itertools import islice

from checker.caveats.admissions import find_admission
from checker.caveats.caveat import MOST_QUOTED, Caveat, quoted
from checker.caveats.invented_metrics import find_invented_metric
from checker.evidence import SurveyedFile
from checker.evidence.readers import FAILURES
from checker.evidence.streams import decode, read_head
from checker.patterns import regex
from checker.scoring import SurveyedSubmission

FILE_BYTES = 1 << 18
ALL_BYTES = 1 << 23
MOST_FILES = 2_000
# A paper that speaks of simulation this often has it as its method.
SIMULATION_MENTIONS = 8

# What was asked for, planned or read, and what tests the code, is no account of the run.
_NOT_OF_THE_RUN = regex(
    r"(?:^|/)(?:(?:tests?|data|datasets?|third.party|vendor)/|test_[^/]*\.py$|conftest\.py$"
    r"|(?:tasks?|proposal|ideas?|plans?|todo|related.work|literature\w*|references?)\.\w+$)"
)


def find_simulation(submission: SurveyedSubmission) -> list[Caveat]:
    return list(islice(_signs(submission), MOST_QUOTED))


def _signs(submission: SurveyedSubmission) -> Iterator[Caveat]:
    mentions = sum(block.text.lower().count("simulat") for block in submission.paper.blocks)
    for path, text in _accounts(submission):
        if path.endswith(".py") and (invented := find_invented_metric(text)):
            number, what = invented
            line = quoted(text.split("\n")[number - 1])
            yield Caveat("simulated", f"The code writes {what} as a metric.", path, number, line)
        elif admitted := find_admission(text, simulates=mentions >= SIMULATION_MENTIONS):
            message = "The run's own files speak of results that were not measured."
            yield Caveat("simulated", message, path, *admitted)


def _accounts(submission: SurveyedSubmission) -> Iterator[tuple[str, str]]:
    """The beginning of each file in which the run tells what it did: code, logs, then the rest."""
    files = sorted(
        filter(_is_account, submission.files),
        key=lambda file: (not file.path.endswith(".py"), file.format != "log", file.size),
    )
    room = ALL_BYTES
    for file in files[:MOST_FILES]:
        try:
            head = read_head(submission.folder / file.path, FILE_BYTES)
        except FAILURES:  # The survey has named it.
            continue
        yield file.path, decode(head).replace("\r\n", "\n")
        if (room := room - len(head)) <= 0:
            return


def _is_account(file: SurveyedFile) -> bool:
    own = file.role in ("evidence", "context") or file.reason == "names the agent"
    worded = file.format in ("log", "text", "json", "yaml", "transcript")
    return own and worded and not _NOT_OF_THE_RUN.search(file.path.lower())
