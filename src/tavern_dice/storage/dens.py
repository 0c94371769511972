"""The dens that game masters keep, each as the text of its file. Every function blocks."""

import time
from collections.abc import Sequence

import sqlalchemy as sa
from msgspec import Struct

from tavern_dice.storage.keepers import has_room
from tavern_dice.storage.receipts import Receipt
from tavern_dice.storage.schema import dens
from tavern_dice.storage.store import Store
from tavern_dice.table.keys import is_table_id
from tavern_dice.table.refusals import Refusal

_NO_SUCH_DEN = "There is no such den here. It may have been deleted, or made in another browser."
_STALE = "That den has been saved from somewhere else since you opened it. Open it again first."
_SAVED = sa.select(dens.c.id, dens.c.version, dens.c.text)


class SavedDen(Struct, frozen=True):
    id: str
    version: int
    text: str


def kept_by(store: Store, keepers: Sequence[str]) -> list[SavedDen]:
    """Latest first."""
    query = _SAVED.where(dens.c.keeper.in_(keepers)).order_by(dens.c.saved_at.desc())
    with store.reading() as connection:
        return [SavedDen(*row) for row in connection.execute(query)]


def load(store: Store, keepers: Sequence[str], den_id: str) -> SavedDen:
    with store.reading() as connection:
        row = connection.execute(_SAVED.where(_one(keepers, den_id))).first()
    if row is None:
        raise Refusal("not-found", _NO_SUCH_DEN)
    return SavedDen(*row)


def add(store: Store, keeper: str, den_id: str, text: str, most_in_all: int, receipt: Receipt | None) -> None:
    with store.writing(receipt) as connection:
        if not has_room(connection, dens, keeper, most_in_all):
            raise Refusal(
                "too-many", "There is no room for another den here. Export one and delete it first."
            )
        connection.execute(dens.insert().values(keeper=keeper, id=den_id, saved_at=time.time(), text=text))


def change(
    store: Store, keepers: Sequence[str], den_id: str, seen: int | None, text: str, receipt: Receipt | None
) -> None:
    """It is refused if the den is no longer at the version `seen`."""
    this_den = _one(keepers, den_id)
    update = dens.update().where(this_den).values(version=dens.c.version + 1, saved_at=time.time(), text=text)
    with store.writing(receipt) as connection:
        connection.execute(update)
        version = connection.scalar(sa.select(dens.c.version).where(this_den))
        if version is None:
            raise Refusal("not-found", _NO_SUCH_DEN)
        if seen not in (None, version - 1):
            raise Refusal("stale", _STALE)


def remove(
    store: Store, keepers: Sequence[str], den_id: str, seen: int | None, receipt: Receipt | None
) -> None:
    this_den = _one(keepers, den_id)
    with store.writing(receipt) as connection:
        version = connection.scalar(sa.select(dens.c.version).where(this_den).with_for_update())
        if version and seen not in (None, version):
            raise Refusal("stale", _STALE)
        connection.execute(dens.delete().where(this_den))


def _one(keepers: Sequence[str], den_id: str) -> sa.ColumnElement[bool]:
    return sa.and_(dens.c.keeper.in_(keepers), dens.c.id == (den_id if is_table_id(den_id) else ""))
