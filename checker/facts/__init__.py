"""Entries and their aggregates, with coordinates: the home of run, seed, split and statistic."""

import lazy_loader

# The names are in __init__.pyi. Each is imported on first use, which keeps start-up light.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
