"""Rubrics, and the scores that follow from a judge's levels."""
