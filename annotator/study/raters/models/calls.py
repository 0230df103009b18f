"""Puts many questions to an endpoint: several at once, at a pace, until a fault stops them."""

import queue
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Generic, TypeVar

from annotator.study.raters.models.chat import Chat, Messages, Schema
from annotator.study.raters.models.endpoint import KEY_SETTING, Endpoint
from annotator.study.raters.models.refusals import CallFailed
from annotator.study.raters.models.replies import Reply

Key = TypeVar("Key")

MAX_FAILED_IN_A_ROW = 10


@dataclass(frozen=True, slots=True)
class Pace:
    concurrency: int = 4
    per_minute: float | None = None


class Calls(Generic[Key]):
    """`stopped` says why the calls ended early, and what to do."""

    def __init__(self, endpoint: Endpoint, pace: Pace) -> None:
        self._endpoint, self._pace = endpoint, pace
        self._failed_in_a_row = 0
        self.stopped: str | None = None

    def ask_each(
        self, questions: Iterable[tuple[Key, Messages, Schema]]
    ) -> Iterator[tuple[Key, Reply | CallFailed]]:
        """Outcomes as they come. The threads are daemons, so Ctrl-C does not wait for a reply."""
        outcomes: queue.SimpleQueue[tuple[Key, Reply | Exception]] = queue.SimpleQueue()

        def ask(key: Key, messages: Messages, schema: Schema) -> None:
            try:
                outcomes.put((key, chat.ask(messages, schema)))
            except Exception as error:
                outcomes.put((key, error))

        running, next_start = 0, time.monotonic()
        gap = 60 / self._pace.per_minute if self._pace.per_minute else 0
        with closing(Chat(self._endpoint)) as chat:
            for question in questions:
                if self.stopped:
                    break
                time.sleep(max(0, next_start - time.monotonic()))
                next_start = time.monotonic() + gap
                threading.Thread(target=ask, args=question, daemon=True).start()
                running += 1
                while running >= self._pace.concurrency or not outcomes.empty():
                    running -= 1
                    yield self._counted(*outcomes.get())
            for _ in range(running):
                yield self._counted(*outcomes.get())

    def _counted(self, key: Key, outcome: Reply | Exception) -> tuple[Key, Reply | CallFailed]:
        if isinstance(outcome, Reply):
            self._failed_in_a_row = 0
        elif not isinstance(outcome, CallFailed):
            raise outcome
        elif not (outcome.item_only or self.stopped):
            self._failed_in_a_row += 1
            if outcome.remedy:
                self.stopped = f"{outcome} {outcome.remedy}"
            elif self._failed_in_a_row >= MAX_FAILED_IN_A_ROW:
                self.stopped = (
                    f"{outcome} {MAX_FAILED_IN_A_ROW} calls in a row have failed. Check the "
                    f"server, and that the key in {KEY_SETTING} may use this model."
                )
        return key, outcome
