"""What the lab measures, and what each figure is called."""

from typing import Literal, NamedTuple

from tavern_dice.core import events as both
from tavern_dice.games.devil_fives import events as devil
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.knucklebones import events as bones
from tavern_dice.games.knucklebones.game import Knucklebones

Unit = Literal["copper", "share", "count"]


class Group(NamedTuple):
    title: str
    unit: Unit


GROUPS = {
    "seat_net": Group("Net per round, by seat", "copper"),
    "npc_net": Group("Net per round, by NPC", "copper"),
    "npc_wins": Group("Rounds won, by NPC", "share"),
    "events": Group("Rounds in which it happened", "share"),
    "length": Group("Length of a round", "count"),
    "lengths": Group("Rounds by their steps", "share"),
    "pot": Group("Pot", "copper"),
    "pots": Group("Rounds by their pot, in least antes or offerings", "share"),
    "broke": Group("Purses that ran dry in an evening", "share"),
    "lasts": Group("Rounds of an evening that a purse lasted", "count"),
    "drinks": Group("Drinks per player per round", "count"),
}

EVERYONE = "everyone"
OPENERS = {DevilFives.name: "first spinner", Knucklebones.name: "Roller"}

EVENTS: dict[str, dict[type[both.Event], str]] = {
    DevilFives.name: {
        devil.FourGods: "four gods",
        devil.DevilCame: "the devil came",
        both.Ousted: "someone ousted",
        devil.Booted: "someone booted",
    },
    Knucklebones.name: {
        bones.Showdown: "showdown",
        bones.Raised: "a raise",
        bones.Declared: "a declaration",
        bones.CountOffCalled: "Count Off",
        bones.Fined: "a fine",
        bones.DeathPaid: "Hand of Death paid",
        bones.JudgedByTheDead: "Judged By The Dead",
    },
}
# These take more than an event's kind to tell.
BARGAIN, EXTRA_FIVE, RICH_PALM = "a bargain", "an extra five", "Rich Palm shown"
_MORE_EVENTS = {DevilFives.name: (BARGAIN, EXTRA_FIVE), Knucklebones.name: (RICH_PALM,)}

_BANDS = 10


def event_names(game: str) -> list[str]:
    return [*EVENTS[game].values(), *_MORE_EVENTS[game]]


def band(count: int) -> int:
    """Bands double in width, so a fixed few cover any game."""
    return min(max(count, 1).bit_length(), _BANDS) - 1


BAND_NAMES = [
    "1",
    *(f"{2**n} to {2 ** (n + 1) - 1}" for n in range(1, _BANDS - 1)),
    f"{2 ** (_BANDS - 1)} or more",
]
