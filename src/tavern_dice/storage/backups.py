"""Backups. Whichever database they come from or go back to, each is one SQLite file."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from tavern_dice.core.errors import TavernError, counted, printable
from tavern_dice.storage import database, schema
from tavern_dice.storage.checkpoints import beside
from tavern_dice.storage.database import (
    DATABASE_FILE,
    cannot_use_database,
    cause,
    is_sqlite,
    open_database,
    sqlite_engine,
)
from tavern_dice.storage.journal_writer import Write, append
from tavern_dice.storage.postgres import postgres_engine
from tavern_dice.storage.store import Store
from tavern_dice.storage.upgrading import REVISIONS, revision
from tavern_dice.table.actions.opening import mark_restored
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Draft
from tavern_dice.table.refusals import Refusal

_ROWS_AT_ONCE = 500


def back_up(folder: Path, url: str | None, target: Path) -> int:
    """Copy the database as it stands at one moment, changing nothing in it. Returns how many tables."""
    name = printable(str(target))
    if not url:
        _check_readable(folder)
    source = postgres_engine(url, database.BUSY_SECONDS) if url else sqlite_engine(folder / DATABASE_FILE)
    try:
        if target.exists():
            raise TavernError(f"{name} is there already, and a backup replaces nothing. Give another name.")
        target.parent.mkdir(parents=True, exist_ok=True)
        # Made under another name, so that a backup cut short never passes for a whole one.
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=target.parent) as scratch:
            copy = Path(scratch, DATABASE_FILE)
            twin = Path(scratch, "twin")
            if not url and _copy_at_rest(folder / DATABASE_FILE, twin):
                with _disposing(sqlite_engine(twin)) as unshared:
                    _copy_out(unshared, copy)
            else:
                _copy_out(source, copy)
            count = _inspect(copy, "The copy")
            with copy.open("r+b") as file:
                os.fsync(file.fileno())
            copy.replace(target)
    except OSError as error:
        raise TavernError(f"Cannot save {name}: {error.strerror}.") from None
    except sa.exc.DBAPIError as error:
        raise cannot_use_database("back up", source, error) from None
    finally:
        source.dispose()
    return count


def restore(backup: Path, folder: Path, url: str | None) -> int:
    """Put a backup into a database that has no tables, wholly or not at all. Returns how many tables."""
    name = printable(str(backup))
    with tempfile.TemporaryDirectory() as scratch:
        try:
            shutil.copyfile(backup, Path(scratch, DATABASE_FILE))
        except OSError as error:
            raise TavernError(f"Cannot read {name}: {error.strerror or 'it is not a plain file'}.") from None
        count = _inspect(Path(scratch, DATABASE_FILE), name)
        with (
            _disposing(open_database(Path(scratch))) as source,
            _disposing(open_database(folder, url)) as target,
        ):
            if held := Store(target).count():
                raise TavernError(
                    f"That database holds {counted(held, 'table')} already, and restoring replaces "
                    "nothing. Give an empty folder with --data, or an empty database with --database."
                )
            try:
                _seal_afresh(source)
                with source.connect() as reading, target.begin() as writing:
                    writing.execute(schema.settings.delete())
                    _copy_rows(reading, writing)
            except sa.exc.DBAPIError as error:
                raise cannot_use_database("restore into", target, error) from None
    return count


def _check_readable(folder: Path) -> None:
    name = printable(str(folder))
    try:
        found = (folder / DATABASE_FILE).is_file()
    except OSError as error:
        raise TavernError(f"Cannot read {name}: {error.strerror}.") from None
    if not found:
        raise TavernError(f"No tables are kept in {name}. Give the server's folder with --data.")


def _copy_at_rest(path: Path, twin: Path) -> bool:
    """Copy a database's files as they are, or return False if a program may be using them.

    Even to read a database that nobody has open, SQLite must make files beside it, which a read-only folder
    forbids. One that is open has those files already.
    """

    def present() -> dict[str, tuple[int, int]]:
        found = {}
        for ending in ("", "-wal", "-shm", "-journal"):
            with suppress(FileNotFoundError):
                status = beside(path, ending).stat()
                found[ending] = status.st_size, status.st_mtime_ns
        return found

    before = present()
    if before.keys() >= {"-wal", "-shm"}:
        return False
    try:
        for ending in before:
            shutil.copyfile(beside(path, ending), beside(twin, ending))
    except (FileNotFoundError, PermissionError):
        return False
    return present() == before


def _copy_out(source: sa.Engine, copy: Path) -> None:
    with source.connect() as reading:
        if not is_sqlite(source):
            reading.execution_options(isolation_level="REPEATABLE READ")
        found = revision(reading)
        if found is None:
            raise TavernError("That database holds nothing of Tavern Dice's.")
        if is_sqlite(source):
            copy.touch(0o600)
            reading.exec_driver_sql("VACUUM INTO ?", (str(copy),))
            return
        if found != REVISIONS[-1]:
            raise TavernError(
                "That database is from an older Tavern Dice. Back it up with that, or with pg_dump."
            )
        with _disposing(open_database(copy.parent)) as target, target.connect() as writing:
            _copy_rows(reading, writing)
            writing.commit()
            writing.exec_driver_sql("PRAGMA journal_mode = DELETE")


def _copy_rows(reading: sa.Connection, writing: sa.Connection) -> None:
    for table in schema.metadata.sorted_tables:
        rows = reading.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
        for some in rows.mappings().partitions():
            writing.execute(table.insert(), [dict(row) for row in some])


def _inspect(path: Path, name: str) -> int:
    """How many tables a backup holds, if it is sound."""
    try:
        with _disposing(sqlite_engine(path)) as engine, engine.connect() as connection:
            if revision(connection) is None:
                raise TavernError(f"{name} is not a backup of Tavern Dice.")
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise TavernError(f"{name} is damaged.")
            return connection.scalar(sa.select(sa.func.count()).select_from(schema.tables)) or 0
    except sa.exc.DBAPIError as error:
        raise TavernError(f"{name} is damaged, or is not a backup: {cause(error)}.") from None


def _seal_afresh(engine: sa.Engine) -> None:
    store = Store(engine)
    for table_id, _ in store.latest():
        with suppress(Refusal):
            draft = Draft(store.load(table_id), time.time())
            mark_restored(draft)
            settle(draft)
            with engine.begin() as connection:
                # This is a scratch copy. The database that is restored into is flushed.
                connection.exec_driver_sql("PRAGMA synchronous = OFF")
                append(connection, Write(draft.table, draft.entry))


@contextmanager
def _disposing(engine: sa.Engine) -> Iterator[sa.Engine]:
    try:
        yield engine
    finally:
        engine.dispose()
