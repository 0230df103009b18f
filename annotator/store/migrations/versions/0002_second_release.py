"""What the second release adds."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_discrepancies()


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
