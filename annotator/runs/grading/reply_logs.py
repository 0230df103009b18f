"""Every raw reply about one subject, kept as it comes so that grading can be resumed."""

import json
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from annotator.runs.grading.judge_calls import JudgeAnswer, JudgeCall
from annotator.study.raters.models.refusals import CallFailed
from annotator.study.raters.models.replies import Reply, UnusableReply
from labels.judges import REPLIES


class ReplyLog:
    """A call is settled by its first usable reply. `failures` gives the others' latest causes."""

    def __init__(self, folder: Path, model: str) -> None:
        self.path, self._model = folder / REPLIES, model
        self.failures: dict[str, str] = {}
        self._replies: dict[str, list[Reply]] = {}
        for line in self.path.read_bytes().split(b"\n") if self.path.exists() else ():
            # A failed call has no reply, and a killed process can leave half a line.
            with suppress(ValueError, KeyError, TypeError):
                entry = json.loads(line)
                self._replies.setdefault(entry["call"], []).append(Reply(**entry["reply"]))

    def answers(self, call: JudgeCall) -> dict[str, JudgeAnswer] | None:
        for reply in self._replies.get(call.key(self._model), ()):
            with suppress(UnusableReply):
                return call.read(reply)
        return None

    def settled(self, call: JudgeCall) -> dict[str, JudgeAnswer] | None:
        """The answers, with those of the second try in place of any that were unsupported."""
        first = self.answers(call)
        if first is None or (again := self.second_try(call)) is None:
            return first
        second = self.answers(again)
        return None if second is None else first | second

    def second_try(self, call: JudgeCall) -> JudgeCall | None:
        names = [name for name, given in (self.answers(call) or {}).items() if given.unsupported]
        return call.once_more(names) if names else None

    def add(self, call: JudgeCall, outcome: Reply | CallFailed) -> None:
        key, failure = call.key(self._model), None
        try:
            if isinstance(outcome, CallFailed):
                raise outcome
            self._replies.setdefault(key, []).append(outcome)
            call.read(outcome)
        except (CallFailed, UnusableReply) as error:
            failure = self.failures[call.title] = str(error)
        entry = {
            "call": key,
            "about": call.title,
            "repeat": call.repeat,
            "second_try": call.second_try,
            "time": datetime.now(UTC).isoformat(timespec="seconds"),
            "judged": "model-labelled",
            "failure": failure,
            "reply": asdict(outcome) if isinstance(outcome, Reply) else None,
        }
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * torn + json.dumps(entry).encode() + b"\n")
