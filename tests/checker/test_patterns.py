import pkgutil
from importlib import import_module

import checker
from checker.patterns import regex


def test_every_pattern_compiles():
    """A mistake in one would otherwise show only on the rare file that needs it."""
    names = (found.name for found in pkgutil.walk_packages(checker.__path__, "checker."))
    values = [value for name in names for value in vars(import_module(name)).values()]
    patterns = [value for value in values if type(value) is type(regex(""))]
    assert patterns and all(each.pattern for each in patterns)
