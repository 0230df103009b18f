"""A paper's tables as grids with labels, whatever the format."""
