class CheckError(ValueError):
    """A submission cannot be checked as asked. The message names the cause and the remedy."""
