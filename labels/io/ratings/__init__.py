"""Raters' labels, in the layouts that people and labelling tools give them."""
