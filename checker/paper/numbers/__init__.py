"""The numbers in a paper's text, and what their notation says."""
