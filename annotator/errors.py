class StudyError(ValueError):
    """A study refuses a request. The message names the cause and the remedy."""
