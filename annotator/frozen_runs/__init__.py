"""Runs whose receipt records a hash of their inputs and of their output."""
