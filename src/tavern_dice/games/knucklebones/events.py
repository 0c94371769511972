"""What happens in Knucklebones."""

from typing import ClassVar

from tavern_dice.core.events import Event
from tavern_dice.core.steps import Dice
from tavern_dice.games.knucklebones.hands import Hand


class KnucklebonesEvent(Event, frozen=True):
    game: ClassVar[str] = "knucklebones"


class AnteCalled(KnucklebonesEvent, frozen=True):
    player: str
    amount: int


class HandRolled(KnucklebonesEvent, frozen=True):
    player: str
    dice: Dice
    showing: Dice
    hand: Hand


class Stayed(KnucklebonesEvent, frozen=True):
    player: str
    amount: int


class Raised(KnucklebonesEvent, frozen=True):
    player: str
    by: int
    stake: int


class WentOut(KnucklebonesEvent, frozen=True):
    player: str
    full: bool


class Declared(KnucklebonesEvent, frozen=True):
    player: str


class Kept(KnucklebonesEvent, frozen=True):
    player: str
    dice: Dice


class Showdown(KnucklebonesEvent, frozen=True):
    hands: tuple[tuple[str, Hand], ...]
    """Best first."""
    best: tuple[str, ...]


class CountOffCalled(KnucklebonesEvent, frozen=True):
    players: tuple[str, ...]
    die: int


class CountOffRolled(KnucklebonesEvent, frozen=True):
    player: str
    face: int


class CountOffWon(KnucklebonesEvent, frozen=True):
    player: str


class JudgedByTheDead(KnucklebonesEvent, frozen=True):
    worth: int


class Fined(KnucklebonesEvent, frozen=True):
    player: str
    amount: int
    missed: bool


class DeathPaid(KnucklebonesEvent, frozen=True):
    player: str
    pot: int
    shares: tuple[tuple[str, int], ...]
    unpaid: int
