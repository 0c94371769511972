"""Steps, and the notation in which they are stored and posted. `narration.steps` shows one to people."""

import re
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.coins import STANDARD, Coins

Dice = tuple[int, ...]

DiceKind = Literal["thrown", "real", "loadable"]
DICE_KINDS: tuple[DiceKind, ...] = get_args(DiceKind)

CHANCE = frozenset({"rolls", "spins", "fumbles"})
"""The verbs whose outcome nobody chooses."""

DEBTS = frozenset({"lends", "owes", "repays", "forgives"})

DEALINGS = frozenset(
    {
        "watches",
        "pays",
        "gives",
        *DEBTS,
        "pockets",
        "offers",
        "stakes",
        "wagers",
        "concedes",
        "calls off",
        "wagers off",
    }
)
"""Coin and things changing hands beside the game."""

CONTEST_STEPS = frozenset(
    {
        "contest",
        "enters",
        "runner",
        "backs",
        "contest begins",
        "checks",
        "lobs",
        "hurls",
        "tries",
        "contest won by",
    }
)
"""A contest also takes `stakes` and `abandon`."""

BETWEEN_ROUNDS = DEALINGS | {
    "round",
    "joins",
    "leaves",
    "purse",
    "gains",
    "loses",
    "sits",
    "rules",
    "dice",
    "game",
}

_ABOUT_THINGS = DEALINGS | {"gains", "loses"}

# A name with one of a dealing's own words in it, or one that might be taken for an amount or a quotation.
_UNCLEAR = re.compile(r'(?i)(?<!\S)(?:to|for|against|on|with)(?!\S)|^["\d]')


def show_dice(dice: Dice) -> str:
    return " ".join(map(str, dice))


RuleSettings = tuple[tuple[str, str], ...]
"""House rules by name, each with its value as a record has it."""


class Step(Struct, frozen=True, omit_defaults=True):
    """One thing that happens at a table. `str(step)` is its line in a record in the standard coins.

    The fields are how journals store it, so most of them serve several verbs. Make and read
    those steps through the methods below, which say what is meant.
    """

    verb: str
    player: str | None = None
    dice: Dice = ()
    amount: int | None = None
    target: str | None = None
    rules: RuleSettings = ()
    other: str | None = None
    """The other party to a dealing."""
    counter: int | str | None = None
    """What `other` puts up in a wager, if not the same sum: copper, or a valuable."""
    on: str | None = None
    """Whom a wager backs, unless it is head to head."""

    @staticmethod
    def spin(player: str | None, pointed_at: str | None) -> "Step":
        return Step("spins", player, target=pointed_at)

    @staticmethod
    def sit(player: str, place: int) -> "Step":
        return Step("sits", player, amount=place)

    @staticmethod
    def with_thing(
        verb: str, player: str, thing: str, worth: int | None = None, other: str | None = None
    ) -> "Step":
        return Step(verb, player, amount=worth, target=thing, other=other)

    @staticmethod
    def open_contest(shape: str, name: str, stake: int | None = None) -> "Step":
        return Step("contest", amount=stake, target=name, on=shape)

    @staticmethod
    def about_entrant(
        verb: str, entrant: str, player: str | None = None, amount: int | None = None
    ) -> "Step":
        """For `runner`, `backs` and `contest won by`."""
        return Step(verb, player, amount=amount, target=entrant)

    @staticmethod
    def with_number(verb: str, player: str, number: int) -> "Step":
        """For `checks` and `tries`."""
        return Step(verb, player, (number,))

    @staticmethod
    def change_dice(kind: str) -> "Step":
        return Step("dice", target=kind)

    @staticmethod
    def change_game(name: str, rules: RuleSettings = ()) -> "Step":
        return Step("game", target=name, rules=rules)

    @property
    def pointed_at(self) -> str | None:
        """Whom a spin leaves the dagger pointing at."""
        return self.target if self.verb == "spins" else None

    @property
    def place(self) -> int | None:
        """The seat that a player moves to, counted from 1."""
        return self.amount if self.verb == "sits" else None

    @property
    def thing(self) -> str | None:
        """The valuable that is gained, lost or dealt with."""
        return self.target if self.verb in _ABOUT_THINGS else None

    @property
    def stake(self) -> int | str | None:
        """What its player parts with in a dealing: copper, or a valuable."""
        return self.amount if self.thing is None else self.thing

    @property
    def new_contest(self) -> tuple[str, str] | None:
        """The shape and the name of the contest that it opens."""
        return (self.on or "", self.target or "") if self.verb == "contest" else None

    @property
    def entrant(self) -> str | None:
        """Who is entered as a runner, backed, or named the winner."""
        return self.target if self.verb in ("runner", "backs", "contest won by") else None

    @property
    def number(self) -> int | None:
        """The total of a check, or the mark that is tried for."""
        return self.dice[0] if self.verb in ("checks", "tries") and len(self.dice) == 1 else None

    @property
    def new_dice(self) -> str | None:
        return self.target if self.verb == "dice" else None

    @property
    def new_game(self) -> str | None:
        return self.target if self.verb == "game" else None

    @property
    def move(self) -> str:
        """Its line in a record, without its player's name."""
        return notation(self, STANDARD)

    def __str__(self) -> str:
        return self.move if self.player is None else f"{self.player}: {self.move}"


def with_stake(step: Step, stake: int | str | None) -> Step:
    """A dealing in which its player parts with this."""
    return replace(step, target=stake) if isinstance(stake, str) else replace(step, amount=stake)


def notation(step: Step, coins: Coins) -> str:
    """A step without its player's name, in a form that reads back as the same step."""
    if step.verb in DEALINGS:
        return _dealing(step, coins)
    if step.new_contest:
        shape, name = step.new_contest
        stake = "" if step.amount is None else f" for {coins.write(step.amount, figures_first=True)}"
        return f"contest {shape}{stake} named {name}"
    if step.verb == "backs" and step.amount is not None:
        return f"backs {step.entrant} with {coins.write(step.amount, figures_first=True)}"
    settings = [f"{name} = {value}" for name, value in step.rules]
    if step.verb == "game":
        return ", ".join([f"game {step.new_game}", *settings])
    words = [step.verb]
    if step.dice:
        words.append(show_dice(step.dice))
    if step.target is not None:
        words.append(step.target)
    if step.place is not None:
        words.append(str(step.place))
    elif step.amount is not None:
        amount = coins.write(step.amount, figures_first=True)
        words.append(amount if step.target is None else f"worth {amount}")
    if settings:
        words.append(", ".join(settings))
    return " ".join(words)


def _dealing(step: Step, coins: Coins) -> str:
    before_other = {"wagers": "against ", "calls off": "with ", "forgives": ""}.get(step.verb, "to ")
    parts = [("", step.stake), ("for ", step.counter), (before_other, step.other), ("on ", step.on)]
    written = [word + _part(part, coins) for word, part in parts if part is not None]
    return " ".join([step.verb, *written])


def _part(part: int | str, coins: Coins) -> str:
    if isinstance(part, int):
        return coins.write(part, figures_first=True)
    return '"{}"'.format(part.replace('"', '""')) if _UNCLEAR.search(part) else part
