"""Which file of a folder is the paper, and whether the folder is one submission."""
