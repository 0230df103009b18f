"""Traces each number in a paper to the result files of its run."""
