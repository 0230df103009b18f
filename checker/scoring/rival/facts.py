"""Facts: recorded values with their identity worked out."""

from dataclasses import dataclass
from functools import cached_property

from checker.evidence.entries import Entry

Terms = frozenset[str]
NO_TERMS: Terms = frozenset()


@dataclass(eq=False)
class Fact:
    """A recorded value, or a statistic of recorded values. Compared by identity."""

    value: float
    entry: Entry
    # What was measured: the innermost key that says so. Empty if none does.
    quantity: Terms
    quantity_spellings: Terms
    # Where it comes from: the terms of the path, the outer keys and the record's fields.
    origin: Terms
    # The spellings of each key, field and folder. Many facts share each of these sets.
    names: tuple[Terms, ...]
    # "mean", "std", "median", or "" for a plain value.
    statistic: str = ""
    split: str = ""
    # The terms that make it one seed or fold among several.
    replicate: Terms = NO_TERMS
    # 0 for a lone value, 1 for the last of a list, 2 for its other members.
    listed: int = 0
    setting: bool = False
    from_log: bool = False
    # For a statistic that no file stores: how it was worked out.
    calculation: str = ""
    # A statistic over numbered runs, which may be different methods: only for claims that ask.
    on_request: bool = False
    run_name: str = ""

    @cached_property
    def spellings(self) -> Terms:
        """Every term that a paper could call it by."""
        return NO_TERMS.union(*self.names)


def are_kin(one: Fact, other: Fact) -> bool:
    """Whether two facts are the same quantity of two runs, or two quantities of one run."""
    return one.quantity == other.quantity or one.origin == other.origin
