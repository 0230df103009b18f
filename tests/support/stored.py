"""What a study holds, read straight from its tables."""

from sqlalchemy import select

from annotator.store.models import Assignment, Base, Item, Label, Rater


def stored_labels(study):
    """Every label ever given, oldest first, with its item, rater and repeat."""
    with study.reading() as session:
        return session.execute(
            select(Item.name.label("item"), Rater.name.label("rater"), Assignment.repeat)
            .add_columns(*Label.__table__.columns)
            .join(Assignment, Assignment.item_id == Item.id)
            .join(Rater, Rater.id == Assignment.rater_id)
            .join(Label)
            .order_by(Label.id)
        ).all()


def rows_of(study, model):
    with study.reading() as session:
        return session.execute(select(model.__table__).order_by(*model.__table__.primary_key)).all()


def everything(study):
    with study.reading() as session:
        return {
            table.name: session.execute(select(table).order_by(*table.primary_key)).all()
            for table in Base.metadata.sorted_tables
        }
