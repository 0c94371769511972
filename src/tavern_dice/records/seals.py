"""Checkable dice: a secret whose hash is shown first, and the throws that follow from it."""

import hashlib
import hmac
from collections.abc import Iterator
from itertools import count
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tavern_dice.core.errors import Unreadable, printable
from tavern_dice.records.toml_text import toml_value

RANDOMNESS = r"^[0-9a-f]{32}\Z"
_Hex256 = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Seal(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    round: Annotated[int, Meta(ge=0)] = 0
    """Which round it covers, counting from 1 every round that began, abandoned ones too. 0: none yet."""
    first_throw: Annotated[int, Meta(ge=1)] = 1
    """The round's throw that is number 1 under this seal. Past 1 only where a round was taken up again."""
    hash: _Hex256
    secret: _Hex256 | None = None
    randomness: tuple[Annotated[str, Meta(pattern=RANDOMNESS)], ...] = ()


def hash_of(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


class SealedSource:
    """The randomness of one throw, for `throw` to draw on."""

    def __init__(self, secret: str, randomness: tuple[str, ...], number: int) -> None:
        key, mixed = bytes.fromhex(secret), ",".join(randomness)
        self._bytes: Iterator[int] = (
            byte
            for block in count()
            for byte in hmac.digest(key, f"{number}:{mixed}:{block}".encode(), "sha256")
        )

    def randrange(self, stop: int, /) -> int:
        if not 0 < stop <= 256:
            raise ValueError("One byte picks among 256 at most.")
        # Bytes past the last whole multiple would favour the low faces, so they are skipped.
        return next(byte for byte in self._bytes if byte < 256 - 256 % stop) % stop


def read_seals(value: object) -> tuple[Seal, ...]:
    try:
        return msgspec.convert(value, tuple[Seal, ...])
    except msgspec.ValidationError as error:
        raise Unreadable(f"The seals of the dice are damaged: {printable(str(error))[:200]}.") from None


def seal_toml(seal: Seal) -> str:
    keys = [f"round = {seal.round}", *[f"first_throw = {seal.first_throw}"] * (seal.first_throw > 1)]
    keys.append(f"hash = {toml_value(seal.hash)}")
    if seal.secret:
        keys.append(f"secret = {toml_value(seal.secret)}")
    keys.append(f"randomness = [{', '.join(map(toml_value, seal.randomness))}]")
    return f"{{ {', '.join(keys)} }}"
