"""A player and what they hold."""

from msgspec import Struct

from tavern_dice.core.money import DEFAULT_PURSE


class Valuable(Struct, frozen=True):
    name: str
    worth: int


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
        return self.worth + self.credit

    def would_stake(self, amount: int) -> tuple[Valuable, ...]:
        """The valuables that paying this amount would put into the pot."""
        short = amount - self.credit - self.coin
        count = 0
        while short > 0 and count < len(self.valuables):
            short -= self.valuables[count].worth
            count += 1
        return self.valuables[:count]
