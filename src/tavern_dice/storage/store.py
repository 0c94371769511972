"""Reading journals, and keeping the server's settings and receipts. Every method blocks."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa

from tavern_dice.records.exact import read_stored_record
from tavern_dice.storage import receipts, schema
from tavern_dice.storage.checkpoints import checkpoint_if_due
from tavern_dice.storage.database import cause, is_sqlite
from tavern_dice.storage.receipts import Receipt
from tavern_dice.storage.snapshots import pack, unpack
from tavern_dice.table.keys import is_table_id
from tavern_dice.table.refusals import Refusal, suspecting_damage
from tavern_dice.table.stored.changes import apply_entry, table_from_record
from tavern_dice.table.stored.journal import Entry, decode_changes
from tavern_dice.table.stored.state import Table

Row = tuple[int, float, str]
"""An entry as it is stored: its version, its time and its changes."""

_tables = schema.tables.c
_entries = schema.entries.c
_settings = schema.settings.c
_SINCE = (
    sa.select(_entries.version, _entries.at, _entries.changes)
    .where(_entries.table_id == sa.bindparam("id"), _entries.version > sa.bindparam("version"))
    .order_by(_entries.version)
)
_older = schema.entries.alias()
_HEAD = sa.select(sa.func.max(_older.c.version)).where(_older.c.table_id == _tables.id).scalar_subquery()
_CLAIM = sa.text(
    "INSERT INTO settings (name, value) VALUES (:name, '') ON CONFLICT (name) DO UPDATE SET name = :name"
)
SAVE_SNAPSHOT = schema.tables.update().where(_tables.id == sa.bindparam("table_id"))
_IDS_IN_A_QUERY = 900


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine

    def load(self, table_id: str) -> Table:
        snapshot = self._cell(table_id, _tables.snapshot)
        with suspecting_damage():
            cached = unpack(snapshot)
            table = cached or table_from_record(
                table_id, read_stored_record(self._cell(table_id, _tables.opening))
            )
            for entry in self.since(table_id, table.version):
                table, _ = apply_entry(table, entry)
            if not table.version:
                raise ValueError("The journal is empty.")
        if cached is None:
            with suppress(Refusal), self.writing() as connection:
                connection.execute(SAVE_SNAPSHOT, {"table_id": table_id, "snapshot": pack(table)})
        return table

    def since(self, table_id: str, version: int) -> list[Entry]:
        return read_entries(self._rows(table_id, version), version)

    def journal(self, table_id: str) -> tuple[str, list[Row]]:
        """A table's opening record and all its entries, unread."""
        return self._cell(table_id, _tables.opening), self._rows(table_id, 0)

    def count(self) -> int:
        with self.reading() as connection:
            return connection.scalar(sa.select(sa.func.count(_tables.id))) or 0

    def versions(self, table_ids: Collection[str]) -> dict[str, int]:
        ids = list(table_ids)
        found = {}
        with self.reading() as connection:
            for at in range(0, len(ids), _IDS_IN_A_QUERY):
                query = sa.select(_tables.id, _HEAD).where(_tables.id.in_(ids[at : at + _IDS_IN_A_QUERY]))
                found.update({table_id: version or 0 for table_id, version in connection.execute(query)})
        return found

    def latest(self, awake_only: bool = False) -> list[tuple[str, float]]:
        """Each table's id and when it last changed, newest first."""

        def last(column: sa.Column[Any]) -> sa.ScalarSelect[Any]:
            # Written so that neither database reads any entry but each table's last.
            of_table = sa.select(column).where(_entries.table_id == _tables.id)
            return of_table.order_by(_entries.version.desc()).limit(1).scalar_subquery()

        at = sa.func.coalesce(last(_entries.at), _tables.opened_at).label("at")
        query = sa.select(_tables.id, at).order_by(at.desc())
        with self.reading() as connection:
            rows = connection.execute(query.where(last(_entries.awake)) if awake_only else query)
            return [(table_id, at) for table_id, at in rows]

    def setting(self, name: str) -> str | None:
        with self.reading() as connection:
            value: str | None = connection.scalar(sa.select(_settings.value).where(_settings.name == name))
            return value

    def set_setting(self, name: str, value: str) -> None:
        self.change_setting(name, lambda _: value)

    def change_setting(self, name: str, change: Callable[[str], str]) -> None:
        """The row is written before it is read, so that two processes take turns."""
        with self.writing() as connection:
            connection.execute(_CLAIM, {"name": name})
            old = connection.scalar(sa.select(_settings.value).where(_settings.name == name))
            connection.execute(schema.settings.update().filter_by(name=name), {"value": change(old)})

    def receipt(self, receipt_id: str) -> Receipt | None:
        with self.reading() as connection:
            return receipts.find(connection, receipt_id)

    def add_receipt(self, receipt: Receipt) -> None:
        """For a call that has nothing else to save."""
        with self.writing(receipt):
            pass

    def forget_old_receipts(self) -> None:
        is_old = schema.receipts.c.at < time.time() - receipts.KEPT_SECONDS
        # It looks first, so that an idle server never takes the lock for writing.
        with self.reading() as connection:
            any_is_old = connection.scalar(sa.select(sa.exists().where(is_old)))
        if any_is_old:
            with self.writing() as connection:
                connection.execute(schema.receipts.delete().where(is_old))

    def _cell(self, table_id: str, column: sa.Column[Any]) -> Any:
        if is_table_id(table_id):
            with self.reading() as connection:
                if row := connection.execute(sa.select(column).where(_tables.id == table_id)).first():
                    return row[0]
        raise Refusal("not-found", "There is no such table here. Check the link.")

    def _rows(self, table_id: str, version: int) -> list[Row]:
        with self.reading() as connection:
            rows = connection.execute(_SINCE, {"id": table_id, "version": version})
            return [(number, at, changes) for number, at, changes in rows]

    @contextmanager
    def writing(self, receipt: Receipt | None = None) -> Iterator[sa.Connection]:
        try:
            with self.engine.begin() as connection:
                if receipt and not receipts.add(connection, [receipt]):
                    raise Refusal("stale", "That has been done already.")
                yield connection
        except sa.exc.DBAPIError as error:
            raise Refusal("not-saved", f"That could not be saved ({cause(error)}).") from None
        if is_sqlite(self.engine):
            checkpoint_if_due(self.engine)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            raise Refusal("unavailable", f"The tables cannot be read just now ({cause(error)}).") from None
        except sa.exc.TimeoutError:
            busy = "The tables cannot be read just now (the database is busy)."
            raise Refusal("unavailable", busy) from None


def read_entries(rows: Iterable[Row], after: int = 0) -> list[Entry]:
    with suspecting_damage():
        entries = [Entry(number, float(at), decode_changes(changes)) for number, at, changes in rows]
        if entries and entries[-1].version != after + len(entries):
            raise ValueError("An entry is missing from the journal.")
    return entries
