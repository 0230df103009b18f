"""Checks many submissions, here or on a cluster, and takes up a batch where it stopped."""
