"""The dens that game masters keep, each as the text of its file. Every function blocks."""

import time
from collections.abc import Sequence

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict

from tavern_dice.storage.keepers import add_if_room
from tavern_dice.storage.receipts import Receipt
from tavern_dice.storage.schema import dens
from tavern_dice.storage.store import Store
from tavern_dice.table.keys import is_table_id
from tavern_dice.table.refusals import Refusal

_NO_SUCH_DEN = "There is no such den here. It may have been deleted, or made in another browser."
_STALE = "That den has been saved from somewhere else since you opened it. Open it again first."


class Cover(Struct, frozen=True):
    """What a list shows of a den. It is kept beside the text, so that a list need read none."""

    name: str
    game: str
    read_aloud: str


class Contents(Struct, frozen=True):
    text: str
    cover: Cover

    def row(self) -> dict[str, object]:
        return {"text": self.text, **asdict(self.cover), "saved_at": time.time()}


class SavedDen(Struct, frozen=True):
    version: int
    text: str


def kept_by(store: Store, keepers: Sequence[str]) -> list[tuple[str, Cover]]:
    """By id, latest first."""
    covers = sa.select(dens.c.id, dens.c.name, dens.c.game, dens.c.read_aloud)
    query = covers.where(dens.c.keeper.in_(keepers)).order_by(dens.c.saved_at.desc())
    with store.reading() as connection:
        return [(den_id, Cover(*cover)) for den_id, *cover in connection.execute(query)]


def with_this_text(store: Store, keepers: Sequence[str], text: str) -> str | None:
    """The id of a den of theirs that is just the same."""
    query = sa.select(dens.c.id).where(dens.c.keeper.in_(keepers), dens.c.text == text)
    with store.reading() as connection:
        found: str | None = connection.scalar(query.limit(1))
        return found


def load(store: Store, keepers: Sequence[str], den_id: str) -> SavedDen:
    with store.reading() as connection:
        row = connection.execute(sa.select(dens.c.version, dens.c.text).where(_one(keepers, den_id))).first()
    if row is None:
        raise Refusal("not-found", _NO_SUCH_DEN)
    return SavedDen(*row)


def add(
    store: Store, keeper: str, den_id: str, contents: Contents, most_in_all: int, receipt: Receipt | None
) -> None:
    with store.writing(receipt) as connection:
        if not add_if_room(connection, dens, {"keeper": keeper, "id": den_id, **contents.row()}, most_in_all):
            raise Refusal(
                "too-many", "There is no room for another den here. Export one and delete it first."
            )


def change(
    store: Store,
    keepers: Sequence[str],
    den_id: str,
    seen: int | None,
    contents: Contents,
    receipt: Receipt | None,
) -> None:
    """It is refused if the den is no longer at the version `seen`."""
    this_den = _one(keepers, den_id)
    update = dens.update().where(this_den).values(version=dens.c.version + 1, **contents.row())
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
