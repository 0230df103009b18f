"""The `rival` scorer: which fact does each number stand for, and has that fact its value?

`judgement` takes the claims in order: `tables`, then `prose`, with `spreads` following their means.
docs/how-it-works.md explains the rules.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
