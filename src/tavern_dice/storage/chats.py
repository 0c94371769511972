"""The games that are refereed from chat, each saved whole. Every function blocks."""

import time
from collections.abc import Sequence

import sqlalchemy as sa
from msgspec import Struct

from tavern_dice.storage.keepers import add_if_room
from tavern_dice.storage.receipts import Receipt
from tavern_dice.storage.schema import chats
from tavern_dice.storage.store import Store
from tavern_dice.table.keys import is_table_id
from tavern_dice.table.refusals import Refusal

STALE = "The game has moved on since this page last heard. Look again, and then try once more."


class ChatListing(Struct, frozen=True):
    id: str
    title: str
    at: float


class SavedChat(Struct, frozen=True):
    keeper: str
    version: int
    packed: bytes | None
    """None if it is still at the version that the caller has."""


def kept_by(store: Store, keepers: Sequence[str]) -> list[ChatListing]:
    """Latest first."""
    query = sa.select(chats.c.id, chats.c.title, chats.c.saved_at).where(chats.c.keeper.in_(keepers))
    with store.reading() as connection:
        return [ChatListing(*row) for row in connection.execute(query.order_by(chats.c.saved_at.desc()))]


def load(store: Store, chat_id: str, unless_at: int = 0) -> SavedChat:
    packed = sa.case((chats.c.version != unless_at, chats.c.packed))
    query = sa.select(chats.c.keeper, chats.c.version, packed).filter_by(id=chat_id)
    with store.reading() as connection:
        row = connection.execute(query).first() if is_table_id(chat_id) else None
    if row is None:
        raise Refusal("not-found", "There is no such chat game here. It may have been deleted.")
    return SavedChat(*row)


def add(
    store: Store,
    keeper: str,
    chat_id: str,
    title: str,
    packed: bytes,
    most_in_all: int,
    receipt: Receipt | None,
) -> None:
    with store.writing(receipt) as connection:
        row = {"id": chat_id, "keeper": keeper, "title": title, "packed": packed}
        if not add_if_room(connection, chats, {**row, "version": 1, "saved_at": time.time()}, most_in_all):
            raise Refusal("too-many", "There is no room for another chat game here. Delete one first.")


def change(store: Store, chat_id: str, was: int, packed: bytes, receipt: Receipt | None) -> None:
    update = chats.update().filter_by(id=chat_id, version=was)
    with store.writing(receipt) as connection:
        changed = connection.execute(update.values(version=was + 1, saved_at=time.time(), packed=packed))
        if not changed.rowcount:
            raise Refusal("stale", STALE)


def remove(store: Store, chat_id: str, receipt: Receipt | None) -> None:
    with store.writing(receipt) as connection:
        connection.execute(chats.delete().filter_by(id=chat_id))
