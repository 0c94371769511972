"""The state of one round of Knucklebones."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.steps import Dice

Phase = Literal["ante", "deal", "raise", "answer", "settle", "keep", "reroll", "count-off", "over"]


class Holding(Struct, frozen=True):
    """One player's part in a round."""

    player: str
    seat: int
    dice: Dice = ()
    """Between a keep and its roll, only the dice kept."""
    paid: int = 0
    still_in: bool = True
    declared: bool = False
    count_off: Dice = ()


class Round(Struct, frozen=True):
    lap: tuple[Holding, ...] = ()
    """The Roller first. Places are indexes into this."""
    phase: Phase = "over"
    at: int = 0
    """The place of whoever acts."""
    ante: int = 0
    stake: int = 0
    """What each player must have paid in all, ante included, to stay."""
    declarer: int = 0
    """While a declaration is being answered, the place of the player who made it."""
    tied: tuple[int, ...] = ()
    """The places still in a Count Off."""

    def still_in(self, start: int = 0) -> list[int]:
        """The places still in, from this one round the table."""
        lap = self.lap
        return [place for place in (*range(start, len(lap)), *range(start)) if lap[place].still_in]

    def with_holding(self, place: int, holding: Holding) -> "Round":
        return replace(self, lap=(*self.lap[:place], holding, *self.lap[place + 1 :]))
