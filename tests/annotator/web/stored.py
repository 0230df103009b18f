"""What the database holds, read without the services under test."""

from sqlalchemy import select

from annotator.store.models import Assignment, Item, Label, Rater


def stored_labels(study, *columns):
    """(rater, item, label, further columns of the label) for every label, oldest first."""
    extra = [getattr(Label, column) for column in columns]
    query = select(Rater.name, Item.name, Label.label, *extra).select_from(Label)
    query = query.join(Assignment).join(Item).join(Rater, Rater.id == Assignment.rater_id)
    with study.reading() as session:
        return [tuple(row) for row in session.execute(query.order_by(Label.id))]
