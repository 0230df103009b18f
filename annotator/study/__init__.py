"""What a study does: add, sample, assign, label, rule, report."""

from annotator.store.database import Study, open_study

__all__ = ["Study", "open_study"]
