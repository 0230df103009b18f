"""The commands that set up a study and serve it."""
