from tests.support import stored


def stored_labels(study, *columns):
    """(rater, item, label, further columns of the label) for every label, oldest first."""
    names = ("rater", "item", "label", *columns)
    return [tuple(getattr(row, name) for name in names) for row in stored.stored_labels(study)]
