"""LaTeX, Markdown and PDF papers, read into text and claims."""

from checker.paper.reading import read_paper

__all__ = ["read_paper"]
