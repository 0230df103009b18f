"""The rate limit on sign-in."""

import math
import threading
import time
from collections import Counter, deque
from collections.abc import Callable


class Throttle:
    """Counts each address's recent failures. People who sign in with a good link use none up."""

    def __init__(
        self, limit: int = 10, seconds: int = 60, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.limit, self.seconds, self.clock = limit, seconds, clock
        self._failures: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def record_failure(self, address: str) -> None:
        with self._lock:
            self._failures.append((self.clock() + self.seconds, address))
            self._counts[address] += 1

    def wait(self, address: str) -> int:
        """The seconds until this address may try again; 0 if it may now."""
        with self._lock:
            now = self.clock()
            self._forget(now)
            if self._counts[address] < self.limit:
                return 0
            return math.ceil(next(end for end, failed in self._failures if failed == address) - now)

    def _forget(self, now: float) -> None:
        while self._failures and self._failures[0][0] <= now:
            _, address = self._failures.popleft()
            self._counts[address] -= 1
            if not self._counts[address]:
                del self._counts[address]
