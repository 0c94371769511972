"""A contest as it stands. `core.contests` plays it."""

from typing import Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.names import name_key
from tavern_dice.core.player import Prize, Stake

Shape = Literal["knockout", "tug", "best-try", "race", "called"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
CHECK_TOTALS = range(-20, 100)


class Entrant(Struct, frozen=True):
    name: str
    runner: bool = False
    """They are not at the table."""
    score: int = 0
    """Their gains in a tug, their best mark, or how far they have run."""
    total: int | None = None
    """Of their latest check."""
    out: bool = False
    fell_short: bool = False
    """Of the mark that they last tried for."""


class Bet(Struct, frozen=True):
    player: str
    on: str
    amount: int


class Contest(Struct, frozen=True):
    shape: Shape
    name: str
    stake: int = 0
    entrants: tuple[Entrant, ...] = ()
    bets: tuple[Bet, ...] = ()
    prizes: tuple[Prize, ...] = ()
    phase: Literal["open", "playing", "over"] = "open"
    turn: int = 0
    """The place among the entrants of whoever acts next."""
    mark: int = 0
    """The bar in a knockout, or the mark that is being tried for."""
    checking: bool = False
    """The step that is owed is a check, and not a choice."""
    checks: int = 0
    """How many have been made."""
    winner: str | None = None

    @property
    def acting(self) -> Entrant:
        return self.entrants[self.turn]

    @property
    def has_runners(self) -> bool:
        return any(entrant.runner for entrant in self.entrants)

    @property
    def most_entrants(self) -> int:
        return 2 if self.shape == "tug" else 10

    @property
    def pool(self) -> int:
        return sum(bet.amount for bet in self.bets)

    def backing(self, name: str) -> int:
        return sum(bet.amount for bet in self.bets if bet.on == name)

    def entrant(self, name: str) -> Entrant | None:
        return next((each for each in self.entrants if name_key(each.name) == name_key(name)), None)

    def stakes(self) -> list[tuple[str, Stake]]:
        """All that it holds, each with whoever put it up."""
        entries = [(entrant.name, self.stake) for entrant in self.entrants if self.stake]
        prizes = [(prize.player, prize.valuable) for prize in self.prizes]
        return [*entries, *prizes, *((bet.player, bet.amount) for bet in self.bets)]

    def with_acting(self, **fields: object) -> Self:
        entrants = list(self.entrants)
        entrants[self.turn] = replace(self.acting, **fields)
        return replace(self, entrants=tuple(entrants))

    def won_by(self, winner: Entrant | None) -> Self:
        return replace(self, phase="over", winner=winner.name if winner else None)
