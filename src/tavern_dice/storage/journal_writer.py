"""Writing journals. Entries that arrive while the disk is busy share its next flush, and all wait for it."""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa

from tavern_dice.storage import receipts, schema
from tavern_dice.storage.checkpoints import checkpoint_if_due
from tavern_dice.storage.database import cause, is_sqlite
from tavern_dice.storage.postgres import NOTIFY
from tavern_dice.storage.receipts import Receipt
from tavern_dice.storage.snapshots import SNAPSHOT_EVERY, pack
from tavern_dice.storage.store import SAVE_SNAPSHOT
from tavern_dice.table.actions.autoplay import due
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import Entry
from tavern_dice.table.stored.state import Table

_OPEN = sa.text(
    "INSERT INTO tables (id, game, opened_at, opening) VALUES (:table_id, :game, :at, :opening)"
    " ON CONFLICT DO NOTHING"
)
_APPEND = sa.text(
    "INSERT INTO entries (table_id, version, at, changes, awake)"
    " VALUES (:table_id, :version, :at, :changes, :awake) ON CONFLICT DO NOTHING"
)
_log = logging.getLogger(__name__)


class Write:
    """An entry, with the table that it leads to. A table's first comes with its opening record."""

    def __init__(
        self, table: Table, entry: Entry, opening: str | None = None, receipt: Receipt | None = None
    ) -> None:
        self.table_id = table.id
        self.receipt = receipt
        self.row: dict[str, Any] = {
            "table_id": table.id,
            "version": entry.version,
            "at": entry.at,
            "changes": msgspec.json.encode(entry.changes).decode(),
            "awake": due(table) is not None,
        }
        self.opening = opening and {**self.row, "game": table.game.name, "opening": opening}
        self.snapshot = pack(table) if opening or entry.version % SNAPSHOT_EVERY == 0 else None

    def is_there(self, connection: sa.Connection) -> bool:
        return connection.execute(schema.entries.select().filter_by(**self.row)).first() is not None


def append(connection: sa.Connection, *writes: Write) -> bool:
    """False if one of these versions or receipts was there already. The others must then be rolled back."""
    wanted = [write.receipt for write in writes if write.receipt]
    return receipts.add(connection, wanted) and _append_entries(connection, *writes)


def tell_other_processes(connection: sa.Connection, writes: Sequence[Write]) -> None:
    """On SQLite they look for themselves."""
    if writes and not is_sqlite(connection.engine):
        connection.execute(
            NOTIFY, {"hints": ["{table_id} {version}".format(**write.row) for write in writes]}
        )


def _append_each(connection: sa.Connection, writes: Sequence[Write]) -> list[bool]:
    """Whether each was saved. One that was not leaves nothing behind."""
    # Receipts first, and in their own order, as `append` takes its locks.
    by_receipt = sorted(writes, key=lambda write: write.receipt.id if write.receipt else "")
    repeats = [
        write for write in by_receipt if write.receipt and not receipts.add(connection, [write.receipt])
    ]
    saved = [write not in repeats and _append_entries(connection, write) for write in writes]
    for write, is_saved in zip(writes, saved, strict=True):
        if write.receipt and not is_saved and write not in repeats:
            receipts.withdraw(connection, write.receipt)
    return saved


def _append_entries(connection: sa.Connection, *writes: Write) -> bool:
    openings = [write.opening for write in writes if write.opening]
    for statement, rows in ((_OPEN, openings), (_APPEND, [write.row for write in writes])):
        if rows and connection.execute(statement, rows).rowcount < len(rows):
            return False
    if snapshots := [{"table_id": w.row["table_id"], "snapshot": w.snapshot} for w in writes if w.snapshot]:
        connection.execute(SAVE_SNAPSHOT, snapshots)
    return True


_Waiting = tuple[Write, "asyncio.Future[bool]"]


class JournalWriter:
    """One thread and one connection: SQLite takes one writer, and a queue is quicker than its busy-waiting."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "journal writer")
        self._connection: sa.Connection | None = None
        self._waiting: deque[_Waiting] = deque()
        self._data_version: object = None
        self._called = self._failing = False

    async def write(self, write: Write) -> bool:
        """True once the entry is durable, or False if its version or its receipt was taken."""
        loop = asyncio.get_running_loop()
        saved = loop.create_future()
        self._waiting.append((write, saved))
        if not self._called:
            self._called = True
            # After the other moves that are ready in this turn of the loop, so that they go together.
            loop.call_soon(loop.run_in_executor, self._thread, self._write_waiting)
        return bool(await saved)

    async def others_wrote(self) -> bool:
        """Whether any other connection has committed to the SQLite file since the last time of asking."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._others_wrote)

    def close(self) -> None:
        self._thread.submit(self._hang_up)
        self._thread.shutdown()

    def _others_wrote(self) -> bool:
        before = self._data_version
        try:
            self._data_version = self._connected().exec_driver_sql("PRAGMA data_version").scalar()
            self._connected().rollback()
        except sa.exc.DBAPIError:
            self._hang_up()
        return self._data_version != before

    def _write_waiting(self) -> None:
        # Cleared before the queue is emptied, so that whatever comes later calls again.
        self._called = False
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if batch:
            # In one order everywhere, so that two processes' batches cannot deadlock.
            batch.sort(key=lambda waiting: waiting[0].row["table_id"])
            outcomes = self._outcomes([write for write, _ in batch])
            batch[0][1].get_loop().call_soon_threadsafe(_answer, batch, outcomes)
            if is_sqlite(self._engine) and not self._failing:
                checkpoint_if_due(self._engine)

    def _outcomes(self, writes: list[Write]) -> Sequence[bool | Exception]:
        try:
            saved = self._commit_or_retry(writes)
        except sa.exc.DBAPIError as error:
            if len(writes) > 1 and not isinstance(error, sa.exc.OperationalError):
                # The fault may lie with one table, which must not take the others with it.
                return [self._outcomes([write])[0] for write in writes]
            if not self._failing:
                _log.warning("Moves are refused until they can be saved again: %s.", cause(error))
            self._failing = True
            words = f"That could not be saved ({cause(error)}), so it did not happen. Try again in a moment."
            return [Refusal("not-saved", words) for _ in writes]
        except Exception as error:
            return [error] * len(writes)
        if self._failing:
            _log.warning("Moves are being saved again.")
        self._failing = False
        return saved

    def _commit_or_retry(self, writes: list[Write]) -> list[bool]:
        """A lost connection is tried again once. If it went during the commit, the entries may be there."""
        try:
            return self._commit(writes)
        except sa.exc.DBAPIError as error:
            if not error.connection_invalidated:
                raise
            in_doubt = error.statement is None
        try:
            return self._commit(writes, in_doubt)
        except sa.exc.DBAPIError as error:
            if not (in_doubt or (error.connection_invalidated and error.statement is None)):
                raise
            words = "The database went away as that was being saved. Look whether it happened."
            raise Refusal("unavailable", words) from None

    def _commit(self, writes: list[Write], in_doubt: bool = False) -> list[bool]:
        try:
            connection = self._connected()
            saved = [True] * len(writes)
            if not append(connection, *writes):
                connection.rollback()
                saved = _append_each(connection, writes)
            if in_doubt:
                saved = [write.is_there(connection) for write in writes]
            tell_other_processes(connection, writes)
            connection.commit()
        except Exception:
            self._hang_up()
            if not is_sqlite(self._engine):
                # Its other connections too may lead to a server that has become a read-only standby.
                self._engine.dispose()
            raise
        return saved

    def _connected(self) -> sa.Connection:
        self._connection = self._connection or self._engine.connect()
        return self._connection

    def _hang_up(self) -> None:
        connection = self._connection
        self._connection = None
        self._data_version = None
        if connection:
            with suppress(sa.exc.SQLAlchemyError):
                connection.close()


def _answer(batch: list[_Waiting], outcomes: Sequence[bool | Exception]) -> None:
    for (_, saved), outcome in zip(batch, outcomes, strict=True):
        if saved.cancelled():
            continue
        if isinstance(outcome, Exception):
            saved.set_exception(outcome)
        else:
            saved.set_result(outcome)
