"""Journals on disk. Every method blocks, and a write has been made durable by the time it returns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
import sqlalchemy as sa

from tavern_dice.core.errors import TavernError
from tavern_dice.records.record import read_record
from tavern_dice.tables import schema
from tavern_dice.tables.autoplay import due
from tavern_dice.tables.history import History, history
from tavern_dice.tables.journal import Entry, advance, decode_changes, opened
from tavern_dice.tables.refusals import Refusal
from tavern_dice.tables.snapshots import SNAPSHOT_EVERY, pack, unpack
from tavern_dice.tables.table import Table

_tables, _entries, _settings = schema.tables.c, schema.entries.c, schema.settings.c
_APPEND = schema.entries.insert()
_SINCE = (
    sa.select(_entries.version, _entries.at, _entries.changes)
    .where(_entries.table_id == sa.bindparam("id"), _entries.version > sa.bindparam("version"))
    .order_by(_entries.version)
)


class VersionTaken(Exception):
    """Another process wrote this version of the table first."""


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine

    def create(self, table: Table, opening: str, entry: Entry) -> None:
        """`table` is what the opening record and the first entry lead to."""
        row = {"id": table.id, "game": table.game.name, "opened_at": entry.at, "opening": opening}
        with self._writing() as connection:
            connection.execute(schema.tables.insert(), {**row, "snapshot": pack(table)})
            connection.execute(_APPEND, _entry_row(table, entry))

    def append(self, table: Table, entry: Entry) -> None:
        """`table` is what the entry leads to."""
        with self._writing() as connection:
            connection.execute(_APPEND, _entry_row(table, entry))
            if entry.version % SNAPSHOT_EVERY == 0:
                connection.execute(
                    schema.tables.update().where(_tables.id == table.id), {"snapshot": pack(table)}
                )

    def load(self, table_id: str) -> Table:
        with self._reading() as connection:
            game, snapshot = self._row(connection, table_id, _tables.game, _tables.snapshot)
            table = unpack(game, snapshot)
            if table is None:
                table = opened(table_id, read_record(self._row(connection, table_id, _tables.opening)[0]))
            for entry in _since(connection, table_id, table.version):
                table, _ = advance(table, entry)
            return table

    def since(self, table_id: str, version: int) -> list[Entry]:
        with self._reading() as connection:
            return _since(connection, table_id, version)

    def history(self, table_id: str) -> History:
        with self._reading() as connection:
            opening = read_record(self._row(connection, table_id, _tables.opening)[0])
            return history(table_id, opening, _since(connection, table_id, 0))

    def latest(self, awake_only: bool = False) -> list[tuple[str, float]]:
        """Each table's id and when it last changed, newest first."""
        older = schema.entries.alias()
        newest = (
            sa.select(sa.func.max(older.c.version)).where(older.c.table_id == _tables.id).scalar_subquery()
        )
        query = sa.select(_tables.id, _entries.at).where(
            _entries.table_id == _tables.id, _entries.version == newest
        )
        if awake_only:
            query = query.where(_entries.awake)
        with self._reading() as connection:
            return [(table_id, at) for table_id, at in connection.execute(query.order_by(_entries.at.desc()))]

    def setting(self, name: str) -> str | None:
        with self._reading() as connection:
            value: str | None = connection.scalar(sa.select(_settings.value).where(_settings.name == name))
            return value

    def set_setting(self, name: str, value: str) -> None:
        with self._writing() as connection:
            connection.execute(schema.settings.delete().where(_settings.name == name))
            connection.execute(schema.settings.insert(), {"name": name, "value": value})

    @staticmethod
    def _row(connection: sa.Connection, table_id: str, *columns: sa.Column[Any]) -> Sequence[Any]:
        row = connection.execute(sa.select(*columns).where(_tables.id == table_id)).first()
        if row is None:
            raise Refusal("not-found", "There is no such table here. Check the link.")
        return row

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise VersionTaken from None
        except sa.exc.DBAPIError as error:
            raise Refusal(
                "not-saved", f"That could not be saved ({error.orig}), so it did not happen."
            ) from None

    @contextmanager
    def _reading(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except Refusal:
            raise
        except sa.exc.DBAPIError as error:
            raise Refusal("unavailable", f"The tables cannot be read just now ({error.orig}).") from None
        except (TavernError, msgspec.DecodeError) as error:
            raise Refusal("damaged", "This table's saved game is damaged, and cannot be opened.") from error


def _entry_row(table: Table, entry: Entry) -> dict[str, object]:
    changes = msgspec.json.encode(entry.changes).decode()
    awake = due(table) is not None
    return {
        "table_id": table.id,
        "version": entry.version,
        "at": entry.at,
        "changes": changes,
        "awake": awake,
    }


def _since(connection: sa.Connection, table_id: str, version: int) -> list[Entry]:
    rows = connection.execute(_SINCE, {"id": table_id, "version": version})
    entries = [Entry(number, at, decode_changes(changes)) for number, at, changes in rows]
    if entries and entries[-1].version != version + len(entries):
        raise TavernError("An entry is missing from the journal.")
    return entries
