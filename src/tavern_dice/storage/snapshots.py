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


@cache
def _shape(kinds: tuple[type[Game], ...]) -> tuple[type[Table], bytes]:
    """Table with every game's own types, and a mark that changes whenever any field under it does."""
    game = reduce(or_, kinds)
    event = reduce(or_, dict.fromkeys(event for kind in kinds for event in event_kinds(kind.name)))
    lists = {"outcome": event, "log": event | Note | Talk}
    tuples = [(name, GenericAlias(tuple, (of, ...))) for name, of in lists.items()]
    fields = [("game", game), ("base", game), *tuples]
    shape = msgspec.defstruct("Snapshot", fields, bases=(Table,), frozen=True, kw_only=True)
    assert issubclass(shape, Table)
    return shape, hashlib.sha256(msgspec.json.encode(msgspec.json.schema(shape))).digest()


def pack(table: Table) -> bytes:
    body = msgspec.json.encode(table)
    return hashlib.sha256(_shape(tuple(games().values()))[1] + body).digest() + body


def unpack(snapshot: bytes | None) -> Table | None:
    """None if the snapshot is missing, damaged, or from a release whose state has another shape."""
    shape, mark = _shape(tuple(games().values()))
    if not snapshot or hashlib.sha256(mark + snapshot[32:]).digest() != snapshot[:32]:
        return None
    return Table(**asdict(msgspec.json.decode(snapshot[32:], type=shape)))
