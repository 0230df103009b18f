"""The commands that report on a study and copy it."""
