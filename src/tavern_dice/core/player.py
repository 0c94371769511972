"""A player and what they hold."""

from msgspec import Struct

from tavern_dice.core.money import DEFAULT_PURSE


class Valuable(Struct, frozen=True):
    name: str
    worth: int
    pocketed: bool = False
    """It is no part of its owner's means, and never goes into a pot."""

    def kept(self, pocketed: bool = True) -> "Valuable":
        return Valuable(self.name, self.worth, pocketed)


Stake = int | Valuable
"""Copper, or one thing."""


def worth_of(stake: Stake) -> int:
    return stake if isinstance(stake, int) else stake.worth


class Prize(Struct, frozen=True):
    """A thing that goes to the winner of the next round, or of a contest."""

    player: str
    valuable: Valuable


class Player(Struct, frozen=True):
    name: str
    coin: int = DEFAULT_PURSE
    valuables: tuple[Valuable, ...] = ()
    in_game: bool = True
    drinks: int = 0
    credit: int = 0
    """What is unspent of the valuables that they put into this round's pot."""

    @property
    def worth(self) -> int:
        """Coin and valuables in hand."""
        return self.coin + sum(v.worth for v in self.valuables) if self.valuables else self.coin

    @property
    def means(self) -> int:
        offered = sum(v.worth for v in self.valuables if not v.pocketed) if self.valuables else 0
        return self.coin + self.credit + offered

    def would_stake(self, amount: int) -> tuple[Valuable, ...]:
        """The valuables that paying this amount would put into the pot."""
        short, going = amount - self.credit - self.coin, []
        for valuable in self.valuables:
            if short > 0 and not valuable.pocketed:
                short -= valuable.worth
                going.append(valuable)
        return tuple(going)

    def without(self, going: tuple[Valuable, ...]) -> tuple[Valuable, ...]:
        """Their valuables, less the first that equals each of these."""
        left = list(self.valuables)
        for valuable in going:
            left.remove(valuable)
        return tuple(left)
