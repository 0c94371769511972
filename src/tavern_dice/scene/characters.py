"""Who sits in a seat, how the evening has left them, and their checks."""

import random
import re
from typing import get_args

from msgspec import Struct

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.player import Valuable
from tavern_dice.pastimes.pastime import Skill

SKILLS: tuple[Skill, ...] = get_args(Skill)
MODIFIERS = range(-5, 21)
TOTALS = range(-50, 101)
_PERCENT_A_FACE = 5
_GOOD_FACES = 11
"""How many faces of a d20 make 10 with no modifier."""
LEAST_PERCENT = (_GOOD_FACES + MODIFIERS[0]) * _PERCENT_A_FACE

STATES = ("sober", "tipsy", "drunk", "under the table")
DRUNK = 2
UNDER = 3
_FUDDLE = (0, -2, -5, -5)


class Character(Struct, frozen=True, omit_defaults=True):
    sleight: int = 0
    insight: int = 0
    stamina: int = 0
    might: int = 0
    portrait: str = ""
    # The rest are for NPCs.
    picture: str = ""
    """In base64, to show in place of the portrait."""
    cheats: float = 0
    """The share of rounds in which they try to."""
    accuses: float | None = None
    """The share of tells on which they accuse, if not their style's."""
    wagers: float = 0
    """The share of rounds after which they propose one."""
    lines: dict[str, tuple[str, ...]] = {}
    """What they say at each moment, in place of their style's lines."""
    notes: str = ""
    hidden: tuple[Valuable, ...] = ()
    """Out of sight, and out of the game, until the game master brings them out."""


class Condition(Struct, frozen=True, omit_defaults=True):
    state: int = 0
    """An index into `STATES`."""
    drinks: int = 0
    """Since they were last sobered."""
    tries: int = 0
    """Attempts to cheat this evening."""
    barred: bool = False
    caught: tuple[str, ...] = ()
    """The cheats whom they have caught."""
    caught_in: tuple[int, ...] = ()
    """The finished rounds in which they were caught cheating themselves."""
    scheming: bool = False
    """An NPC means to cheat in this round."""
    face: int = 0
    """The face that the game master has told an NPC to try for on its next roll."""
    totals: dict[Skill, int] = {}
    """Totals rolled at the real table, each to stand for their next check of that kind."""
    known_cheat: bool = False
    """They have been caught, tonight or on an earlier evening."""
    unjudged: tuple[int, ...] = ()
    """For each drink that the game master has yet to rule on, the total that it needs."""

    @property
    def is_under(self) -> bool:
        return self.state == UNDER


class Check(Struct, frozen=True):
    d20: int | None
    """None if the total was rolled at the real table."""
    total: int


def modifier(character: Character, condition: Condition, skill: Skill) -> int:
    own: int = getattr(character, skill)
    return own if skill == "stamina" else own + _FUDDLE[condition.state]


def contest_modifier(character: Character, condition: Condition, skill: Skill) -> int:
    """Here drink tells on Stamina too."""
    own: int = getattr(character, skill)
    return own + _FUDDLE[condition.state]


def check(bonus: int, told: int | None, rng: random.Random) -> Check:
    d20 = rng.randint(1, 20)
    return Check(d20, d20 + bonus) if told is None else Check(None, told)


def whole_number(value: object, among: range, what: str) -> int:
    """As people write a modifier: with a sign or without, in quotes or not."""
    text = str(value).strip().replace("\u2212", "-").removesuffix(".0")
    if (
        len(text) > 4
        or not text.lstrip("+-").isdecimal()
        or text[1:2] in ("+", "-")
        or int(text) not in among
    ):
        raise Unreadable(
            f"{what} must be a whole number from {among[0]} to {among[-1]:+}, not {quoted(value, 20)}."
        )
    return int(text)


def read_modifier(value: object, skill: str) -> int:
    """A percentage, as some game systems have, becomes the modifier with the nearest chance of making 10."""
    text = str(value).strip()
    if not text.endswith("%"):
        return whole_number(value, MODIFIERS, skill.capitalize())
    figures = text.removesuffix("%").strip()
    if not (re.fullmatch(r"[0-9]{1,3}(?:\.[0-9]{1,3})?", figures) and float(figures) <= 100):
        raise Unreadable(f"{skill.capitalize()} as a percentage is from 0% to 100%, not {quoted(value, 20)}.")
    good_faces = int(float(figures) / _PERCENT_A_FACE + 0.5)
    return max(good_faces - _GOOD_FACES, MODIFIERS[0])


def share(value: object, what: str) -> float:
    """From 0.25 or "25%"."""
    text = str(value).strip().lower().replace(",", ".")
    try:
        number = float({"true": "1", "false": "0"}.get(text, text).removesuffix("%"))
    except ValueError:
        number = -1
    number /= 100 if text.endswith("%") else 1
    if not 0 <= number <= 1:
        raise Unreadable(f'{what} is a share from 0 to 1, such as 0.25 or "25%", not {quoted(value, 20)}.')
    return number
