"""What a scorer is given, and what it must do so that it can run on every core."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar

from checker.evidence import Batch, SurveyedFile
from checker.paper.claims import Paper

State = TypeVar("State")
Result_co = TypeVar("Result_co", covariant=True)


@dataclass(frozen=True, slots=True)
class SurveyedSubmission:
    folder: Path
    paper: Paper
    files: tuple[SurveyedFile, ...]
    # What the author calls the runs, such as {"run_3": "Mixup"}.
    run_names: Mapping[str, str] = field(default_factory=dict)


class Scorer(Protocol[State, Result_co]):
    """One pass over all entries. A registered scorer finishes with one `Score` for each claim.

    The scorer and its states are pickled between processes. Its result must not depend on where
    the files were cut into batches and tasks. One that met a limit of its own says so in a list
    called `warnings`.
    """

    def start(self) -> State: ...

    def collect(self, state: State, batch: Batch) -> None: ...

    def merge(self, earlier: State, later: State) -> State:
        """Join the states of two stretches of the files, in reading order."""

    def finish(self, state: State) -> Result_co: ...
