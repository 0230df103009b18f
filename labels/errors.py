class InputError(ValueError):
    """A table or setting cannot be used. The message names the place, the cause and the remedy."""
