"""The database's tables. Any change here needs a migration beside it."""

import sqlalchemy as sa

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("game", sa.String(32), nullable=False),
    sa.Column("opened_at", sa.Double, nullable=False),
    sa.Column("opening", sa.Text, nullable=False),
    sa.Column("snapshot", sa.LargeBinary),
)

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("changes", sa.Text, nullable=False),
    # Whether the table owes a step of its own after this entry, and so must wake when a server starts.
    sa.Column("awake", sa.Boolean, nullable=False),
    sqlite_with_rowid=False,
)

settings = sa.Table(
    "settings",
    metadata,
    sa.Column("name", sa.String(100), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

dens = sa.Table(
    "dens",
    metadata,
    sa.Column("keeper", sa.String(64), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("saved_at", sa.Double, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False, server_default="1"),
    sa.Column("name", sa.Text, nullable=False, server_default=""),
    sa.Column("game", sa.Text, nullable=False, server_default=""),
    sa.Column("read_aloud", sa.Text, nullable=False, server_default=""),
)

chats = sa.Table(
    "chats",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("keeper", sa.String(64), nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("saved_at", sa.Double, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    # The game as an earlier release saved it, or nothing once it has a journal.
    sa.Column("packed", sa.LargeBinary, nullable=False),
    sa.Column("journal_bytes", sa.Integer, nullable=False, server_default="0"),
)

chat_entries = sa.Table(
    "chat_entries",
    metadata,
    sa.Column("chat_id", sa.String(32), sa.ForeignKey("chats.id"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("record", sa.LargeBinary, nullable=False),
    sa.Column("chat", sa.LargeBinary, nullable=False),
)

chat_snapshots = sa.Table(
    "chat_snapshots",
    metadata,
    sa.Column("chat_id", sa.String(32), sa.ForeignKey("chats.id"), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("snapshot", sa.LargeBinary, nullable=False),
)

receipts = sa.Table(
    "receipts",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("call", sa.String(64), nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("answer", sa.LargeBinary, nullable=False),
)

campaigns = sa.Table(
    "campaigns",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("saved_at", sa.Double, nullable=False),
    sa.Column("snapshot", sa.LargeBinary, nullable=False),
)

campaign_entries = sa.Table(
    "campaign_entries",
    metadata,
    sa.Column("campaign_id", sa.String(32), sa.ForeignKey("campaigns.id"), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("changes", sa.Text, nullable=False),
)

evenings = sa.Table(
    "evenings",
    metadata,
    sa.Column("campaign_id", sa.String(32), sa.ForeignKey("campaigns.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("facts", sa.Text, nullable=False),
    sa.Column("story", sa.Text),
    sa.Column("record", sa.LargeBinary),
)
