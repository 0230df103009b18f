"""Rows as people and programs read them: terminal, CSV, JSON, HTML and LaTeX."""
