"""The coins in which amounts are read and shown. An amount itself is a whole number of the least of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from msgspec import Struct


class Coin(Struct, frozen=True):
    name: str
    short: str
    """What follows a number, as in 5gp."""
    worth: int
    also_called: tuple[str, ...] = ()
    written: bool = True
    """False for one that is only read."""


class Coins(Struct, frozen=True):
    every: tuple[Coin, ...]
    """From the largest down to the least, which is worth 1."""
    usual: Coin
    """The one that a bare number counts."""

    @property
    def least(self) -> Coin:
        return self.every[-1]

    @property
    def written(self) -> list[Coin]:
        return [coin for coin in self.every if coin.written]

    def called(self, word: str) -> Coin | None:
        """By any of its names, in lower case. An exact one wins over a plural."""
        for spelling in (word, word.removesuffix("s")):
            for coin in self.every:
                if spelling in (coin.short.lower(), coin.name.lower(), *coin.also_called):
                    return coin
        return None

    def count_out(self, amount: int) -> list[tuple[int, Coin]]:
        """How many of each written coin make this amount, with as few coins as can be."""
        counts = []
        for coin in self.written:
            count, amount = divmod(amount, coin.worth)
            counts.append((count, coin))
        return counts

    def write(self, amount: int) -> str:
        parts = [f"{count}{coin.short}" for count, coin in self.count_out(abs(amount)) if count]
        text = " ".join(parts) or f"0{self.usual.short}"
        return f"-{text}" if amount < 0 else text


_GOLD = Coin("gold", "gp", 100, ("g",))
STANDARD = Coins(
    (
        Coin("platinum", "pp", 1000, ("plat",), written=False),
        _GOLD,
        Coin("electrum", "ep", 50, written=False),
        Coin("silver", "sp", 10, ("s",)),
        Coin("copper", "cp", 1, ("c",)),
    ),
    usual=_GOLD,
)
"""Records, dens and journals are stored in these, whatever is being shown."""

_in_use = ContextVar("coins_in_use", default=STANDARD)


def coins_in_use() -> Coins:
    return _in_use.get()


@contextmanager
def using(coins: Coins) -> Iterator[None]:
    """Read and show every amount in these coins.

    They are not an argument, because amounts are worded in events, refusals and each kit's own sentences.
    """
    token = _in_use.set(coins)
    try:
        yield
    finally:
        _in_use.reset(token)
