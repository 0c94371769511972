"""What happens in Devil Fives."""

from typing import ClassVar, Literal

from tavern_dice.core.events import Event
from tavern_dice.core.steps import Dice


class DevilFivesEvent(Event, frozen=True):
    game: ClassVar[str] = "devil-fives"


class OfferingMade(DevilFivesEvent, frozen=True):
    each: int
    spinner: str


class SpinPaidFor(DevilFivesEvent, frozen=True):
    player: str
    amount: int


class Drank(DevilFivesEvent, frozen=True):
    player: str
    drinks: int


class Booted(DevilFivesEvent, frozen=True):
    player: str


class FourGods(DevilFivesEvent, frozen=True):
    player: str
    showing: Dice


class DevilCame(DevilFivesEvent, frozen=True):
    player: str
    price: int


class Bought(DevilFivesEvent, frozen=True):
    player: str
    amount: int
    bargain: bool
    picked_up: int | None


WhyPassed = Literal["choice", "extra-five", "too-dear", "priced-out", "no-pick-up"]
"""A bargain is too dear, and a plain die prices its roller out."""


class Passed(DevilFivesEvent, frozen=True):
    player: str
    why: WhyPassed
