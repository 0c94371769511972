"""A den's part in a night on the town, which is a campaign for one player and no game master."""

from collections.abc import Iterable

from msgspec import Struct

from tavern_dice.core.names import name_key
from tavern_dice.core.player import Valuable


class Chapter(Struct, frozen=True, omit_defaults=True):
    """The prize is played for in a race to so many `wins`, or in a `contest`, or else by a wager."""

    prize: str
    """The name of a valuable. The NPC who holds it is the one to beat."""
    price: int
    """Of each try."""
    wins: int = 0
    contest: str = ""
    arrival: str = ""
    victory: str = ""
    purse: int = 0
    """What the player sets out with, if the night begins here. With none, the den's usual purse."""
    reward: int = 0
    """Coin that is found on the way to the next den."""
    next: str = ""
    """The name of the den that the prize opens. With none, the night ends here."""

    @property
    def is_by_wager(self) -> bool:
        return not (self.wins or self.contest)

    def is_the_prize(self, thing: Valuable) -> bool:
        return name_key(thing.name) == name_key(self.prize)

    def is_among(self, things: Iterable[Valuable]) -> bool:
        """Whether its prize is, and is pocketed, so that it cannot be lost in an ordinary pot."""
        return any(thing.pocketed and self.is_the_prize(thing) for thing in things)
