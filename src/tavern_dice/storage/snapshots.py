"""A table's state, saved so that opening it need not replay its journal. A snapshot is only ever a cache."""

import hashlib
from functools import cache, reduce
from operator import or_
from types import GenericAlias

import msgspec
from msgspec.structs import asdict

from tavern_dice.core.events import event_kinds
from tavern_dice.core.game import Game
from tavern_dice.registry import games
from tavern_dice.table.stored.log import Note, Talk
from tavern_dice.table.stored.state import Table

SNAPSHOT_EVERY = 20
_CHECK_BYTES = 32


@cache
def _shape(kinds: tuple[type[Game], ...]) -> tuple[type[Table], bytes]:
    """Table with every game's own types, and its mark."""
    game = reduce(or_, kinds)
    event = reduce(or_, dict.fromkeys(event for kind in kinds for event in event_kinds(kind.name)))
    lists = {"outcome": event, "log": event | Note | Talk}
    tuples = [(name, GenericAlias(tuple, (of, ...))) for name, of in lists.items()]
    fields = [("game", game), ("base", game), *tuples]
    shape = msgspec.defstruct("Snapshot", fields, bases=(Table,), frozen=True, kw_only=True)
    assert issubclass(shape, Table)
    return shape, mark_of(shape)


def mark_of(shape: type) -> bytes:
    """It changes whenever any field under this type does."""
    return hashlib.sha256(msgspec.json.encode(msgspec.json.schema(shape))).digest()


def with_check(mark: bytes, body: bytes) -> bytes:
    return hashlib.sha256(mark + body).digest() + body


def checked_body(mark: bytes, snapshot: bytes | None) -> bytes | None:
    """None if the snapshot is missing, damaged, or from a release whose state has another shape."""
    body = (snapshot or b"")[_CHECK_BYTES:]
    return body if snapshot == with_check(mark, body) else None


def pack(table: Table) -> bytes:
    _, mark = _shape(tuple(games().values()))
    return with_check(mark, msgspec.json.encode(table))


def unpack(snapshot: bytes | None) -> Table | None:
    shape, mark = _shape(tuple(games().values()))
    body = checked_body(mark, snapshot)
    return None if body is None else Table(**asdict(msgspec.json.decode(body, type=shape)))
