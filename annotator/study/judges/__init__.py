"""Imported judges, and the rounds in which people check their verdicts."""
