"""Weighted shares from a sample of submissions, with their intervals."""
