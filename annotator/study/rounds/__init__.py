"""Rounds: their protocol, guides, practice, team, progress and end."""
