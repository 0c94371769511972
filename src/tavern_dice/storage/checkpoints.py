"""Copying SQLite's write-ahead log into the database file, while nobody can write.

SQLite's own automatic checkpoint lets other connections commit meanwhile. Up to 3.51.2, a commit that restarts
the log at that instant can be lost: https://sqlite.org/wal.html#walresetbug. Python brings whichever SQLite
it was built with, so every version is treated alike.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

LOG_BYTES = 4 * 2**20
"""About the 1,000 pages at which SQLite itself would do it."""


def take_over_checkpoints(connection: sqlite3.Connection) -> None:
    """The one that the last connection makes as it closes remains. That has the file to itself."""
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    # A log that restarts is cut back to this, so a longer file means that it has filled again.
    connection.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")


def checkpoint_if_due(engine: sa.Engine) -> None:
    """One that fails loses nothing, and is still due the next time."""
    with suppress(OSError, sa.exc.SQLAlchemyError):
        if beside(Path(str(engine.url.database)), "-wal").stat().st_size > LOG_BYTES:
            # Not a FULL checkpoint, which waits for every reader, and goes on without the lock if that is busy.
            with engine.connect() as locking, engine.connect() as copying:
                locking.exec_driver_sql("BEGIN IMMEDIATE")
                copying.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()


def beside(database: Path, ending: str) -> Path:
    """One of the files that SQLite keeps beside a database. It follows links to find their place."""
    return Path(f"{database.resolve()}{ending}")
