"""Judges' files, read into one shape."""
