"""Judges against people's labels on a sample of criteria."""
