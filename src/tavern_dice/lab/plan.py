"""What to simulate, and who sits where."""

import random
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.money import DEFAULT_PURSE, format_amount
from tavern_dice.core.player import Player
from tavern_dice.npcs.regulars import quick_style
from tavern_dice.scene.den import Den, Person

ROUNDS_AN_HOUR = 20
_USUAL_LENGTH = 24
_USUAL_PARTY = 3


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
    den: Den | None = None
    """If given, its people keep their own seats, purses and styles, and its scene is played too."""

    @classmethod
    def for_den(cls, den: Den, evenings: int, seed: str, length: int = ROUNDS_AN_HOUR) -> "Plan":
        """A den with no party of its own is given one. Only as many play as there can be seats."""
        spare = den.empty_game().most_seats - len(den.npcs)
        party = den.party[:spare] or tuple(Person(f"Player {n + 1}") for n in range(min(_USUAL_PARTY, spare)))
        den = replace(den, party=party)
        game, people = den.empty_game(), (*den.npcs, *party)
        styles = tuple(quick_style(person.style) for person in people)
        return cls(
            game=type(game),
            rules=game.rules,
            players=len(people),
            styles=styles,
            rounds=evenings * length,
            length=length,
            seed=seed,
            refills=False,
            purse=den.purse,
            den=den,
        )

    def check(self) -> None:
        empty = self.game.new((), self.rules)
        if not 2 <= self.players <= empty.seats:
            more = " For more, raise its seats." if self.den else " For more, add --seats."
            more = more if self.players > empty.seats < empty.most_seats else ""
            raise TavernError(f"{empty.title} seats 2 to {empty.seats} players, not {self.players}.{more}")
        if self.den and sum(player.means >= empty.buy_in for player in self.table().players) < 2:
            raise TavernError(
                f"Fewer than two of them can pay the {format_amount(empty.buy_in)} that a round costs."
            )
        if not self.den and self.purse < empty.buy_in:
            raise TavernError(
                f"A purse of {format_amount(self.purse)} cannot pay the {format_amount(empty.buy_in)} "
                "that a round costs. Give a larger --purse."
            )

    @property
    def evenings(self) -> int:
        return -(-self.rounds // self.length)

    def table(self) -> Game:
        if self.den:
            players = map(self.den.player, (*self.den.npcs, *self.den.party))
            return self.game.new(players, self.rules, self.den.dice_kind, self.den.coins)
        return self.game.new([Player(f"Seat {n + 1}", self.purse) for n in range(self.players)], self.rules)

    def cast(self, evening: int) -> list[str]:
        """The style in each seat. A company is drawn, and moves round a seat each evening until all have had all."""
        if self.den:
            return list(self.styles)
        company, turn = divmod(evening, self.players)
        rng = random.Random(f"{self.seed}/cast/{company}")
        each, spare = divmod(self.players, len(self.styles))
        cast = [*self.styles * each, *rng.sample(self.styles, spare)]
        rng.shuffle(cast)
        return cast[turn:] + cast[:turn]
