"""Connecting to the database and bringing it up to date."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from tavern_dice.core.errors import TavernError

DATABASE_FILE = "tables.sqlite3"
_BUSY_SECONDS = 2


def open_database(folder: Path) -> sa.Engine:
    path = folder / DATABASE_FILE
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)), connect_args={"timeout": _BUSY_SECONDS}
    )
    sa.event.listen(engine, "connect", _durable)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _migrate(engine)
    except OSError as error:
        raise TavernError(f"Cannot keep tables in {folder}: {error.strerror}.") from None
    except sa.exc.DBAPIError as error:
        raise TavernError(f"Cannot open {path}: {error.orig}.") from None
    return engine


def _durable(connection: Any, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _migrate(engine: sa.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with engine.connect() as connection:
        if MigrationContext.configure(connection).get_current_revision() not in {None, *known}:
            raise TavernError(
                "This database is from a newer Tavern Dice, and was left untouched. Update to open it."
            )
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # The driver would commit each CREATE by itself, and a crash could leave half a migration.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()
