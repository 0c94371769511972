"""Receipts for calls that must have their effect only once, and a version for each den."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "receipts",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("call", sa.String(64), nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("answer", sa.LargeBinary, nullable=False),
    )
    op.add_column("dens", sa.Column("version", sa.Integer, nullable=False, server_default="1"))
