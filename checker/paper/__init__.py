"""LaTeX, Markdown and PDF papers, read into text and claims."""
