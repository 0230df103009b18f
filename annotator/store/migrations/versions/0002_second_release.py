"""What the second release adds."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_discrepancies()
    _add_corrections_and_drafts()


def _add_discrepancies() -> None:
    op.add_column("submissions", sa.Column("caveats", sa.Text()))
    op.add_column("claims", sa.Column("role", sa.Text()))
    op.add_column("scores", sa.Column("discrepancy", sa.Text(), nullable=False, server_default=""))
    op.add_column("scores", sa.Column("cause", sa.Text(), nullable=False, server_default=""))
    op.add_column("scores", sa.Column("described", sa.Text()))
    # The first release called a claim with a rival "suspected".
    op.execute(
        "UPDATE scores SET discrepancy = CASE WHEN matched THEN 'misattributed' "
        "ELSE 'contradicted' END WHERE rival IS NOT NULL"
    )


def _add_corrections_and_drafts() -> None:
    for table, name in (
        ("labels", "origin"),
        ("labels", "correct_entry"),
        ("rulings", "why_differed"),
    ):
        op.add_column(table, sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.add_column("labels", sa.Column("correct_value", sa.Double()))
    op.add_column("assignments", sa.Column("draft", sa.Text()))
    op.add_column("seats", sa.Column("recalls", sa.Text()))
