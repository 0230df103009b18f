"""Keeps results, so that each is computed once for each state of the study."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import func, select

from annotator.store.database import Study
from annotator.store.models import Event, Label, Ruling
from annotator.study.raters.roles import Person

T = TypeVar("T")

KEPT = 8


@dataclass(frozen=True, slots=True)
class _Computed(Generic[T]):
    value: T
    state: tuple[Any, ...]
    began: float


class RecentResults(Generic[T]):
    def __init__(self, study: Study) -> None:
        self._study, self._lock = study, threading.Lock()
        self._kept: dict[Hashable, _Computed[T]] = {}

    def get(self, question: Hashable, by: Person, compute: Callable[[], T], asked_at: float) -> T:
        """While people label, all who asked before a computation began share it."""
        with self._lock:
            began, state = time.time(), self._state(by)
            known = self._kept.pop((question, by.id), None)
            if known is None or (known.state != state and known.began <= asked_at):
                known = _Computed(compute(), state, began)
            self._kept[question, by.id] = known
            if len(self._kept) > KEPT:
                del self._kept[next(iter(self._kept))]
            return known.value

    def _state(self, by: Person) -> tuple[Any, ...]:
        """Labels and rulings are only added, and any other change that a report shows is logged."""
        # The person's own look at the results is a consequence of asking, and no news.
        news = (Event.action != "report") | Event.rater_id.is_distinct_from(by.id)
        marks = [select(func.max(model.id)) for model in (Label, Ruling)]
        marks.append(select(func.count()).where(news))
        with self._study.reading() as session:
            return tuple(session.scalar(mark) for mark in marks)
