"""A paper's text on its way from the sources to blocks, traced to where it is written."""
