"""A journal for each chat game. One that was saved whole stays so until its next change."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("chats", sa.Column("journal_bytes", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "chat_entries",
        sa.Column("chat_id", sa.String(32), sa.ForeignKey("chats.id"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("record", sa.LargeBinary, nullable=False),
        sa.Column("chat", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "chat_snapshots",
        sa.Column("chat_id", sa.String(32), sa.ForeignKey("chats.id"), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
    )
