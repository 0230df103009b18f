"""Alembic's entry point. The caller owns the connection and its transaction."""

from alembic import context

from annotator.store.models import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    transactional_ddl=True,
)
context.run_migrations()
