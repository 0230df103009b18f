"""Rounds: their draw, guides, practice, progress and end."""
