"""Lets people look through a submission's evidence: search, excerpts and pages of files."""
