from collections.abc import Iterator
from contextlib import contextmanager


class StudyError(ValueError):
    """A study refuses a request. The message names the cause and the remedy."""

    def __init__(self, message: str = "", field: str | None = None) -> None:
        super().__init__(message)
        # The argument at fault, so that a form can mark it.
        self.field = field


class Missing(StudyError):
    """What was asked for does not exist, or is not this person's."""


class Forbidden(StudyError):
    """This person's role does not allow the request."""


class Sealed(Forbidden):
    """This person still has items in the round, so its verdicts and labels are hidden from them."""


class Conflict(StudyError):
    """The request rests on a state that has since changed. Sending it again will not help."""


class Unavailable(StudyError):
    """The database could not be used. Nothing was half stored, and a later try may succeed."""


@contextmanager
def concerning(field: str) -> Iterator[None]:
    """Put a refusal from within, whichever package raised it, down to one argument."""
    try:
        yield
    except Exception as error:
        vars(error)["field"] = getattr(error, "field", None) or field
        raise
