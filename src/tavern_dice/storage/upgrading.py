"""Bringing a database up to this release's schema, and refusing one that is past it."""

from pathlib import Path

import sqlalchemy as sa

from tavern_dice.core.errors import TavernError

_MIGRATIONS = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
"""A migration's file name starts with its revision, so an ordinary start need not load Alembic."""
_FIRST_POCKET = "0003"
"""The pocket edition's first release made this revision's tables, and did not write the number down."""


def revision(connection: sa.Connection) -> str | None:
    """None for a database that holds nothing of ours."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if found not in (None, *REVISIONS):
        raise TavernError(
            "This database is from a newer Tavern Dice, and was left untouched. Update to open it."
        )
    return found


def is_current(connection: sa.Connection) -> bool:
    return revision(connection) == REVISIONS[-1]


def upgrade(connection: sa.Connection) -> None:
    """In one transaction, so that a crash leaves no half migration, and two processes take turns."""
    from alembic import command
    from alembic.config import Config

    sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else "SELECT pg_advisory_xact_lock(8555)")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    if revision(connection) is None and sa.inspect(connection).has_table("chats"):
        command.stamp(config, _FIRST_POCKET)
    command.upgrade(config, "head")
    connection.commit()
