"""Tells results from settings, cited figures and other numbers, by the paper alone."""
