"""The coins in which amounts are read and shown. An amount itself is a whole number of the least of them."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from msgspec import Struct

_SIGNS_BEFORE = ("$", "£", "€", "¥", "₹")
_SMALLEST_STAKE = 10
"""In the least coin, so that a tenth of a stake can still be paid."""
_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")


def spelling_key(word: str) -> str:
    """Equal for the ways in which one word for a coin may be typed."""
    plain = unicodedata.normalize("NFKC", word).translate(_APOSTROPHES)
    return " ".join(plain.lower().split()).removesuffix(".")


class Coin(Struct, frozen=True, omit_defaults=True):
    name: str
    plural: str
    short: str
    """What follows a number, as in 5gp. It may be empty."""
    worth: int
    also_called: tuple[str, ...] = ()
    written: bool = True
    """False for one that is only read."""

    @property
    def label(self) -> str:
        return self.short or self.plural

    @property
    def spellings(self) -> list[str]:
        return [
            spelling_key(word) for word in (self.name, self.plural, self.short, *self.also_called) if word
        ]

    def counted(self, count: int | str, figures_first: bool = False) -> str:
        """As in "5gp", "$5" or "5 credits"."""
        if self.short in _SIGNS_BEFORE and not figures_first:
            return f"{self.short}{count}"
        if self.short:
            return f"{count}{self.short}"
        return f"{count} {self.name if count == 1 else self.plural}"


class Coins(Struct, frozen=True, cache_hash=True):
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

    @property
    def plainest(self) -> Coin:
        """The coin for a sum of nothing, and for examples."""
        return self.usual if self.usual.written else self.written[0]

    def called(self, word: str) -> Coin | None:
        """By any of its spellings. An exact one wins over one with an s added."""
        by_spelling = _by_spelling(self)
        return by_spelling.get(word) or by_spelling.get(word.removesuffix("s"))

    def count_out(self, amount: int) -> list[tuple[int, Coin]]:
        """How many of each written coin make this amount, with as few coins as can be."""
        counts = []
        for coin in self.written:
            count, amount = divmod(amount, coin.worth)
            counts.append((count, coin))
        return counts

    def write(self, amount: int, figures_first: bool = False) -> str:
        counts = [(count, coin) for count, coin in self.count_out(abs(amount)) if count]
        text = " ".join(
            [coin.counted(count, figures_first) for count, coin in counts or [(0, self.plainest)]]
        )
        return f"-{text}" if amount < 0 else text

    def round_sum(self, copper: int) -> int:
        """What a new table has in these coins, where one in the standard coins has this round sum."""
        stake = self.usual.worth
        while stake < _SMALLEST_STAKE:
            stake *= 10
        amount = max(1, round(copper * stake / STANDARD.usual.worth))
        if amount >= stake:
            return amount
        unit = next(coin.worth for coin in self.written if coin.worth <= amount)
        return round(amount / unit) * unit


@lru_cache(maxsize=64)
def _by_spelling(coins: Coins) -> dict[str, Coin]:
    return {spelling: coin for coin in coins.every for spelling in coin.spellings}


_GOLD = Coin("gold", "gold", "gp", 100, ("g",))
STANDARD = Coins(
    (
        Coin("platinum", "platinum", "pp", 1000, ("plat",), written=False),
        _GOLD,
        Coin("electrum", "electrum", "ep", 50, written=False),
        Coin("silver", "silver", "sp", 10, ("s",)),
        Coin("copper", "copper", "cp", 1, ("c",)),
    ),
    usual=_GOLD,
)
"""A table has these unless it is given others. Journals hold house rules in them, whatever is being shown."""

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


def use_from_now_on(coins: Coins) -> None:
    """For the rest of the enclosing `using`, in a command or a request that learns its coins on the way."""
    _in_use.set(coins)
