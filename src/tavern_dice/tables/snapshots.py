"""A table's state, saved so that opening it need not replay its journal. A snapshot is only ever a cache."""

import hashlib
from functools import cache

import msgspec
from msgspec.structs import asdict

from tavern_dice.games import GAMES
from tavern_dice.tables.table import Table

SNAPSHOT_EVERY = 20


@cache
def _shape(game: str) -> tuple[type[Table], bytes]:
    """Table with its game's own type, and a mark that changes whenever any field under it does."""
    fields = [("game", GAMES[game]), ("base", GAMES[game])]
    shape = msgspec.defstruct("Snapshot", fields, bases=(Table,), frozen=True, kw_only=True)
    assert issubclass(shape, Table)
    return shape, hashlib.sha256(msgspec.json.encode(msgspec.json.schema(shape))).digest()


def pack(table: Table) -> bytes:
    body = msgspec.json.encode(table)
    return hashlib.sha256(_shape(table.game.name)[1] + body).digest() + body


def unpack(game: str, snapshot: bytes | None) -> Table | None:
    """None if the snapshot is missing, damaged, or from a release whose state has another shape."""
    if not snapshot or game not in GAMES:
        return None
    shape, mark = _shape(game)
    check, body = snapshot[:32], snapshot[32:]
    if hashlib.sha256(mark + body).digest() != check:
        return None
    return Table(**asdict(msgspec.json.decode(body, type=shape)))
