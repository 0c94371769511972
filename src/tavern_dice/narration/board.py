"""What lies on the table, in a form that any front end can draw without knowing the game."""

from collections.abc import Mapping
from typing import Any, Generic

from msgspec import Struct

from tavern_dice.core.game import G, Game
from tavern_dice.core.steps import Dice
from tavern_dice.registry import kit_part


class Place(Struct, frozen=True):
    """The dice in front of one player."""

    player: str
    dice: Dice
    notes: tuple[str, ...] = ()
    still_in: bool = True
    leads: bool = False


class Spread(Struct, frozen=True):
    places: tuple[Place, ...] = ()
    dice: Dice = ()
    """The dice of the moment, which are shown large."""
    wilds: Dice = ()
    """What each wild among them plays as."""
    caption: str = ""


class Mark(Struct, frozen=True):
    """What sets a face apart in a terminal."""

    word: str
    sign: str = ""
    colour: str = ""


class Board(Generic[G]):
    marks: Mapping[int, Mark] = {}
    hands: Mapping[str, str] = {}
    """If the game ranks hands, the name of each category, from low to high."""
    examples: Mapping[str, Dice] = {}
    """For each category, some dice that make it."""

    def spread(self, game: G) -> Spread:
        return Spread()

    def for_page(self, game: G) -> Struct:
        """What the game's own board in the page is sent. The plain board draws the spread."""
        return self.spread(game)

    def handy_keeps(self, hand: Dice) -> list[Dice]:
        """The keeps that deserve a button of their own."""
        return [hand]


def board_for(game: Game | type[Game]) -> Board[Any]:
    return kit_part(game.name, Board)
