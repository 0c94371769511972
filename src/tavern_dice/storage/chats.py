"""The games that are refereed from chat, each with its journal. Every function blocks."""

import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict

from tavern_dice.storage.database import is_sqlite
from tavern_dice.storage.keepers import add_if_room
from tavern_dice.storage.postgres import NOTIFY
from tavern_dice.storage.receipts import Receipt
from tavern_dice.storage.schema import chat_entries, chat_snapshots, chats
from tavern_dice.storage.store import Store
from tavern_dice.table.keys import is_table_id
from tavern_dice.table.refusals import Refusal

STALE = "The game has moved on since this page last heard. Look again, and then try once more."
MOST_JOURNAL_BYTES = 32 * 2**20


class ChatListing(Struct, frozen=True):
    id: str
    title: str
    at: float


class ChatHead(Struct, frozen=True):
    keeper: str
    version: int


class ChatEntry(Struct, frozen=True):
    """One version's changes, packed: those to the record, and all the others."""

    record: bytes
    chat: bytes = b""

    def __len__(self) -> int:
        return len(self.record) + len(self.chat)


class ChatVersion(Struct, frozen=True):
    """What is saved for one change."""

    version: int
    title: str
    entry: ChatEntry
    snapshot: bytes | None


class StoredChat(Struct, frozen=True):
    version: int
    snapshot: bytes | None = None
    entries: Sequence[ChatEntry] = ()
    """Those since the snapshot, or all of them if there is none."""
    saved_whole: bytes = b""
    """The game as an earlier release saved it, until its first change begins a journal."""


def kept_by(store: Store, keepers: Sequence[str]) -> list[ChatListing]:
    """Latest first."""
    query = sa.select(chats.c.id, chats.c.title, chats.c.saved_at).where(chats.c.keeper.in_(keepers))
    with store.reading() as connection:
        return [ChatListing(*row) for row in connection.execute(query.order_by(chats.c.saved_at.desc()))]


def head(store: Store, chat_id: str) -> ChatHead:
    with store.reading() as connection:
        return ChatHead(*_row(connection, chat_id, chats.c.keeper, chats.c.version))


def load_recent(store: Store, chat_id: str) -> StoredChat | None:
    """None if it has no snapshot."""
    with store.reading() as connection:
        query = sa.select(chat_snapshots.c.version, chat_snapshots.c.snapshot).filter_by(chat_id=chat_id)
        if (row := connection.execute(query).first()) is None:
            return None
        entries = _entries(connection, chat_id, row.version, chat_entries.c.record, chat_entries.c.chat)
    return StoredChat(row.version + len(entries), row.snapshot, entries)


def load_whole(store: Store, chat_id: str, record_only: bool = False) -> StoredChat:
    columns = (chat_entries.c.record,) if record_only else (chat_entries.c.record, chat_entries.c.chat)
    with store.reading() as connection:
        version, saved_whole = _row(connection, chat_id, chats.c.version, chats.c.packed)
        entries = [] if saved_whole else _entries(connection, chat_id, 0, *columns, upto=version)
    return StoredChat(version, None, entries, saved_whole)


def _row(connection: sa.Connection, chat_id: str, *columns: sa.Column[Any]) -> Sequence[Any]:
    row = (
        connection.execute(sa.select(*columns).filter_by(id=chat_id)).first()
        if is_table_id(chat_id)
        else None
    )
    if row is None:
        raise no_such_game()
    return row


def no_such_game() -> Refusal:
    return Refusal("not-found", "There is no such chat game here. It may have been deleted.")


def _entries(
    connection: sa.Connection, chat_id: str, after: int, *columns: sa.Column[Any], upto: int = 2**31 - 1
) -> list[ChatEntry]:
    version = chat_entries.c.version
    query = sa.select(*columns).filter_by(chat_id=chat_id).where(version.between(after + 1, upto))
    return [ChatEntry(**row) for row in connection.execute(query.order_by(version)).mappings()]


def add(
    store: Store, keeper: str, chat_id: str, first: ChatVersion, most_in_all: int, receipt: Receipt | None
) -> None:
    row = {**_changed(first), "id": chat_id, "keeper": keeper, "journal_bytes": len(first.entry)}
    with store.writing(receipt) as connection:
        if not add_if_room(connection, chats, row, most_in_all):
            raise Refusal("too-many", "There is no room for another chat game here. Delete one first.")
        _add_entry(connection, chat_id, first)


def append(store: Store, chat_id: str, new: ChatVersion, receipt: Receipt | None) -> None:
    """Refused as stale if another process has written this version."""
    size = chats.c.journal_bytes
    update = chats.update().filter_by(id=chat_id, version=new.version - 1)
    with store.writing(receipt) as connection:
        if not connection.execute(
            update.values(**_changed(new), journal_bytes=size + len(new.entry))
        ).rowcount:
            raise Refusal("stale", STALE)
        if (connection.scalar(sa.select(size).filter_by(id=chat_id)) or 0) > MOST_JOURNAL_BYTES:
            raise Refusal("too-large", "This game's history is full. Download its record, and start another.")
        _add_entry(connection, chat_id, new)
        _hint(connection, chat_id, new.version)


def remove(store: Store, chat_id: str, receipt: Receipt | None) -> None:
    with store.writing(receipt) as connection:
        # This locks its row, so that no entry is added meanwhile.
        connection.execute(chats.update().filter_by(id=chat_id).values(version=0))
        for table in (chat_entries, chat_snapshots):
            connection.execute(table.delete().filter_by(chat_id=chat_id))
        connection.execute(chats.delete().filter_by(id=chat_id))
        _hint(connection, chat_id, 0)


def _changed(new: ChatVersion) -> dict[str, object]:
    return {"version": new.version, "saved_at": time.time(), "title": new.title, "packed": b""}


def _add_entry(connection: sa.Connection, chat_id: str, new: ChatVersion) -> None:
    row = {"chat_id": chat_id, "version": new.version}
    connection.execute(chat_entries.insert().values(**row, at=time.time(), **asdict(new.entry)))
    if new.snapshot:
        connection.execute(chat_snapshots.delete().filter_by(chat_id=chat_id))
        connection.execute(chat_snapshots.insert().values(**row, snapshot=new.snapshot))


def _hint(connection: sa.Connection, chat_id: str, version: int) -> None:
    if not is_sqlite(connection.engine):
        connection.execute(NOTIFY, {"hints": [f"{chat_id} {version}"]})
