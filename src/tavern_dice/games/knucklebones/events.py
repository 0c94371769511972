"""What happens in Knucklebones."""

from tavern_dice.core.events import Event
from tavern_dice.core.steps import Dice
from tavern_dice.games.knucklebones.hands import Hand


class AnteCalled(Event, frozen=True):
    player: str
    amount: int


class HandRolled(Event, frozen=True):
    player: str
    dice: Dice
    showing: Dice
    hand: Hand


class Stayed(Event, frozen=True):
    player: str
    amount: int


class Raised(Event, frozen=True):
    player: str
    by: int
    stake: int


class WentOut(Event, frozen=True):
    player: str
    full: bool


class Declared(Event, frozen=True):
    player: str


class Kept(Event, frozen=True):
    player: str
    dice: Dice


class Showdown(Event, frozen=True):
    hands: tuple[tuple[str, Hand], ...]
    """Best first."""
    best: tuple[str, ...]


class CountOffCalled(Event, frozen=True):
    players: tuple[str, ...]
    die: int


class CountOffRolled(Event, frozen=True):
    player: str
    face: int


class CountOffWon(Event, frozen=True):
    player: str


class JudgedByTheDead(Event, frozen=True):
    worth: int


class Fined(Event, frozen=True):
    player: str
    amount: int
    missed: bool


class DeathPaid(Event, frozen=True):
    player: str
    pot: int
    shares: tuple[tuple[str, int], ...]
    unpaid: int
