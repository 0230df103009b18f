"""Prints the tree of an expanded document as blocks of text and tables."""
