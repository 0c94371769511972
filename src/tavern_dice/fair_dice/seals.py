"""Checkable dice: a secret whose hash is shown first, and the throws that follow from it."""

import hashlib
import hmac
from collections.abc import Iterator
from itertools import count


def hash_of(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


class SealedSource:
    """The randomness of one throw, for `throw` to draw on."""

    def __init__(self, secret: str, randomness: tuple[str, ...], number: int) -> None:
        key, mixed = bytes.fromhex(secret), ",".join(randomness)
        blocks = (hmac.digest(key, f"{number}:{mixed}:{block}".encode(), "sha256") for block in count())
        self._bytes: Iterator[int] = (byte for block in blocks for byte in block)

    def randrange(self, stop: int, /) -> int:
        if not 0 < stop <= 256:
            raise ValueError("One byte picks among 256 at most.")
        # Bytes past the last whole multiple would favour the low faces, so they are skipped.
        return next(byte for byte in self._bytes if byte < 256 - 256 % stop) % stop
