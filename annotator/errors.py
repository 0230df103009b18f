class StudyError(ValueError):
    """A study refuses a request. The message names the cause and the remedy."""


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
