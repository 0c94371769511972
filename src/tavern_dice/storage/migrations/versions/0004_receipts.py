"""Receipts for calls that must have their effect only once, and a version and a cover for each den."""

import tomllib
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"
_COVER = ("name", "game", "read_aloud")


def upgrade() -> None:
    op.create_table(
        "receipts",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("call", sa.String(64), nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("answer", sa.LargeBinary, nullable=False),
    )
    op.add_column("dens", sa.Column("version", sa.Integer, nullable=False, server_default="1"))
    for column in _COVER:
        op.add_column("dens", sa.Column(column, sa.Text, nullable=False, server_default=""))
    _fill_in_covers()


def _fill_in_covers() -> None:
    dens = sa.table("dens", *map(sa.column, ("id", "text", *_COVER)))
    connection = op.get_bind()
    for den_id in connection.scalars(sa.select(dens.c.id)).all():
        this_den = dens.c.id == den_id
        # A damaged den keeps a blank cover, and says what is wrong when it is opened.
        with suppress(tomllib.TOMLDecodeError):
            keys = tomllib.loads(connection.scalar(sa.select(dens.c.text).where(this_den)))
            cover = {column: str(keys.get(column, "")) for column in _COVER}
            connection.execute(dens.update().where(this_den).values(cover))
