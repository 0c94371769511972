"""The dens that game masters keep on the server."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "dens",
        sa.Column("keeper", sa.String(64), primary_key=True),
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("saved_at", sa.Double, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
