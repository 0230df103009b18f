"""Scorers, decoys and operating points."""
