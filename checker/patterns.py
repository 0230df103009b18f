"""Regular expressions that are compiled on first use.

The readers have some 250. Compiling them all takes a fifth of a typical check, which needs half.
"""

import re
from typing import Any, AnyStr, cast


class _Deferred:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        # From now on the compiled pattern's own method is found, and costs no call to this one.
        found = self.__dict__[name] = getattr(re.compile(self._source, self._flags), name)
        return found


def regex(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`, for use through the pattern's methods."""
    return cast(re.Pattern[AnyStr], _Deferred(source, flags))
