"""What a page needs in order to write amounts."""

from functools import lru_cache

from msgspec import Struct

from tavern_dice.core.coins import Coins


class CoinView(Struct, frozen=True):
    one: str
    """One of it, as it is written."""
    many: str
    """The same for more, with # in place of their number."""
    worth: int
    usual: bool


@lru_cache(maxsize=64)
def coin_views(coins: Coins) -> tuple[CoinView, ...]:
    """Those in which amounts are written, the largest first."""
    return tuple(CoinView(c.counted(1), c.counted("#"), c.worth, c == coins.plainest) for c in coins.written)
