"""Keys are shown once, to their holder. Only their hashes are kept."""

import hashlib
import secrets
from collections.abc import Iterable

from msgspec import Struct

from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Table

# No vowels or look-alikes, so an id can be read aloud and never spells a word.
_ID_LETTERS = "23456789bcdfghjkmnpqrstvwxz"
_ID_LENGTH = 12


def new_table_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))


def is_table_id(text: str) -> bool:
    return len(text) == _ID_LENGTH and not text.strip(_ID_LETTERS)


def new_key() -> str:
    return secrets.token_urlsafe(24)


def hash_key(key: str) -> str:
    """A key is 192 random bits, so a fast hash is enough."""
    return hashlib.sha256(key.encode("utf-8", "replace")).hexdigest()


class Caller(Struct, frozen=True):
    """What some keys may do at one table."""

    host: bool = False
    seats: tuple[str, ...] = ()

    @classmethod
    def at(cls, table: Table, keys: Iterable[str]) -> "Caller":
        return cls.by_hashes(table, {hash_key(key) for key in keys})

    @classmethod
    def by_hashes(cls, table: Table, hashes: set[str]) -> "Caller":
        seats = tuple([seat.name for seat in table.seats.values() if seat.key in hashes])
        return cls(not hashes.isdisjoint(table.hosts), seats)

    def must_belong(self) -> None:
        if not self.host and not self.seats:
            raise Refusal("no-key", "That needs a seat at this table, or the game master's key.")

    def must_host(self) -> None:
        self.must_belong()
        if not self.host:
            raise Refusal("not-allowed", "Only the game master may do that.")
