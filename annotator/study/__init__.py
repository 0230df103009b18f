"""What a study does. Pages and commands both call these functions."""
