"""What happens in Devil Fives."""

from typing import Literal

from tavern_dice.core.events import Event
from tavern_dice.core.steps import Dice


class OfferingMade(Event, frozen=True):
    each: int
    spinner: str


class Spun(Event, frozen=True):
    player: str
    at: str


class Fumbled(Event, frozen=True):
    player: str


class SpinPaidFor(Event, frozen=True):
    player: str
    amount: int


class DiceRolled(Event, frozen=True):
    player: str
    dice: Dice
    showing: Dice


class Drank(Event, frozen=True):
    player: str
    drinks: int


class Booted(Event, frozen=True):
    player: str


class FourGods(Event, frozen=True):
    player: str
    showing: Dice


class DevilCame(Event, frozen=True):
    player: str
    price: int


class Bought(Event, frozen=True):
    player: str
    amount: int
    bargain: bool
    picked_up: int | None


class Passed(Event, frozen=True):
    player: str
    why: Literal["choice", "extra-five", "too-dear"]
