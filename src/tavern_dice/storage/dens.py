"""The dens that game masters keep, each as the text of its file. Every function blocks."""

import time

import sqlalchemy as sa

from tavern_dice.storage.schema import dens
from tavern_dice.storage.store import Store
from tavern_dice.table.keys import is_table_id
from tavern_dice.table.refusals import Refusal

MOST_EACH = 100
_NO_SUCH_DEN = "There is no such den here. It may have been deleted, or made in another browser."


def kept_by(store: Store, keeper: str) -> list[tuple[str, str]]:
    """Each id and text, latest first."""
    query = sa.select(dens.c.id, dens.c.text).filter_by(keeper=keeper).order_by(dens.c.saved_at.desc())
    with store.reading() as connection:
        return [(den_id, text) for den_id, text in connection.execute(query)]


def text_of(store: Store, keeper: str, den_id: str) -> str:
    with store.reading() as connection:
        text: str | None = connection.scalar(sa.select(dens.c.text).where(_one(keeper, den_id)))
    if text is None:
        raise Refusal("not-found", _NO_SUCH_DEN)
    return text


def has_room(connection: sa.Connection, kept: sa.Table, keeper: str, most_in_all: int) -> bool:
    count = sa.select(sa.func.count()).select_from(kept)
    own, in_all = connection.scalar(count.filter_by(keeper=keeper)) or 0, connection.scalar(count) or 0
    return own < MOST_EACH and in_all < most_in_all


def add(store: Store, keeper: str, den_id: str, text: str, most_in_all: int) -> None:
    with store.writing() as connection:
        if not has_room(connection, dens, keeper, most_in_all):
            raise Refusal(
                "too-many", "There is no room for another den here. Export one and delete it first."
            )
        connection.execute(dens.insert().values(keeper=keeper, id=den_id, saved_at=time.time(), text=text))


def change(store: Store, keeper: str, den_id: str, text: str) -> None:
    with store.writing() as connection:
        update = dens.update().where(_one(keeper, den_id)).values(saved_at=time.time(), text=text)
        if not connection.execute(update).rowcount:
            raise Refusal("not-found", _NO_SUCH_DEN)


def remove(store: Store, keeper: str, den_id: str) -> None:
    with store.writing() as connection:
        connection.execute(dens.delete().where(_one(keeper, den_id)))


def _one(keeper: str, den_id: str) -> sa.ColumnElement[bool]:
    return sa.and_(dens.c.keeper == keeper, dens.c.id == (den_id if is_table_id(den_id) else ""))
