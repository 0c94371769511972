"""Opening the database: a SQLite file in the data folder, or PostgreSQL."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from tavern_dice.core.errors import TavernError, printable
from tavern_dice.storage.checkpoints import take_over_checkpoints
from tavern_dice.storage.postgres import postgres_engine
from tavern_dice.storage.upgrading import is_current, upgrade

DATABASE_FILE = "tables.sqlite3"
BUSY_SECONDS = 2
"""How long a write waits for another program's lock."""


def open_database(folder: Path, url: str | None = None) -> sa.Engine:
    """The database at `url` or else the one in `folder`, made or brought up to date if need be."""
    path = folder / DATABASE_FILE
    if not url:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # It holds the secrets of dice yet to be thrown, so other accounts may not read it.
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)
        except OSError as error:
            raise TavernError(f"Cannot keep tables in {printable(str(folder))}: {error.strerror}.") from None
    engine = postgres_engine(url, BUSY_SECONDS) if url else sqlite_engine(path)
    try:
        _prepare(engine)
    except (TavernError, sa.exc.DBAPIError) as error:
        engine.dispose()
        raise (
            error if isinstance(error, TavernError) else cannot_use_database("open", engine, error)
        ) from None
    return engine


def sqlite_engine(path: Path) -> sa.Engine:
    url = sa.URL.create("sqlite", database=str(path))
    engine = sa.create_engine(url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True)

    @sa.event.listens_for(engine, "connect")
    def durable(connection: Any, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync leaves the data in the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA foreign_keys = ON")
        take_over_checkpoints(connection)

    return engine


def is_sqlite(engine: sa.Engine) -> bool:
    return engine.dialect.name == "sqlite"


def cannot_use_database(verb: str, engine: sa.Engine, error: sa.exc.DBAPIError) -> TavernError:
    """A fault in full, for whoever runs the server."""
    name = engine.url.database if is_sqlite(engine) else f"the PostgreSQL database {engine.url.database}"
    return TavernError(printable(f"Cannot {verb} {name}: {str(error.orig).splitlines()[0].rstrip('.')}."))


def cause(error: sa.exc.DBAPIError) -> str:
    """A fault in a few words that anyone may see: no address, and nothing from a row."""
    if diagnosis := getattr(error.orig, "diag", None):
        return diagnosis.message_primary or "the database cannot be reached"
    return str(error.orig).partition(" with text")[0]


def _prepare(engine: sa.Engine) -> None:
    for tries_left in reversed(range(5)):
        try:
            with engine.connect() as connection:
                current = is_current(connection)
                if is_sqlite(engine):
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                if not current:
                    upgrade(connection)
                return
        except sa.exc.OperationalError as error:
            # Another process may be setting up the same database at this moment.
            if not tries_left or "lock" not in cause(error):
                raise
            time.sleep(0.2)
