"""What to simulate, and who sits where."""

import random
from pathlib import Path

from msgspec import Struct

from tavern_dice.core.errors import TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.money import DEFAULT_PURSE, format_amount
from tavern_dice.core.player import Player

_USUAL_LENGTH = 24


def usual_length(players: int) -> int:
    """Rounds in an evening: whole laps of the table, so that a rotating opener favours no seat."""
    return -(-_USUAL_LENGTH // players) * players


class Plan(Struct, frozen=True, kw_only=True):
    game: type[Game]
    rules: HouseRules
    players: int
    styles: tuple[str, ...]
    rounds: int
    """In all. Without `refills`, an evening may end before its share of these is played."""
    length: int
    """Rounds in an evening. Each evening starts with fresh purses."""
    seed: str
    refills: bool = True
    purse: int = DEFAULT_PURSE
    plugins: tuple[Path, ...] = ()

    def check(self) -> None:
        empty = self.game.new((), self.rules)
        if not 2 <= self.players <= empty.seats:
            more = " For more, add --seats." if self.players > empty.seats < empty.most_seats else ""
            raise TavernError(f"{empty.title} seats 2 to {empty.seats} players, not {self.players}.{more}")
        if self.purse < empty.buy_in:
            raise TavernError(
                f"A purse of {format_amount(self.purse)} cannot pay the {format_amount(empty.buy_in)} "
                "that a round costs. Give a larger --purse."
            )

    @property
    def evenings(self) -> int:
        return -(-self.rounds // self.length)

    def table(self) -> Game:
        return self.game.new([Player(f"Seat {n + 1}", self.purse) for n in range(self.players)], self.rules)

    def cast(self, evening: int) -> list[str]:
        """The style in each seat. A company is drawn, and moves round a seat each evening until all have had all."""
        company, turn = divmod(evening, self.players)
        rng = random.Random(f"{self.seed}/cast/{company}")
        each, spare = divmod(self.players, len(self.styles))
        cast = [*self.styles * each, *rng.sample(self.styles, spare)]
        rng.shuffle(cast)
        return cast[turn:] + cast[:turn]
