"""One reader for each format of result file."""
