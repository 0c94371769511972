"""Steps, and their one written form."""

import re
from typing import Literal, get_args

from msgspec import Struct

from tavern_dice.core.money import format_amount

Dice = tuple[int, ...]

DiceKind = Literal["thrown", "real", "loadable"]
DICE_KINDS: tuple[DiceKind, ...] = get_args(DiceKind)

CHANCE = frozenset({"rolls", "spins", "fumbles"})
"""The verbs whose outcome nobody chooses."""

DEALINGS = frozenset(
    {
        "watches",
        "pays",
        "gives",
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

# A name with one of a dealing's own words in it, or one that might be taken for an amount or a quotation.
_UNCLEAR = re.compile(r'(?i)(?<!\S)(?:to|for|against|on|with)(?!\S)|^["\d]')


def show_dice(dice: Dice) -> str:
    return " ".join(map(str, dice))


def _written(part: int | str) -> str:
    if isinstance(part, int):
        return format_amount(part)
    return '"{}"'.format(part.replace('"', '""')) if _UNCLEAR.search(part) else part


class Step(Struct, frozen=True, omit_defaults=True):
    """One thing that happens at a table. `str(step)` is its line in a record."""

    verb: str
    player: str | None = None
    dice: Dice = ()
    amount: int | None = None
    """Copper; for `sits`, the seat counted from 1."""
    target: str | None = None
    """Whom the dagger points at; the valuable in question; for `dice`, the kind; for `game`, its name."""
    rules: tuple[tuple[str, str], ...] = ()
    other: str | None = None
    """The other party to a dealing."""
    counter: int | str | None = None
    """What `other` puts up in a wager, if not the same sum: copper, or a valuable."""
    on: str | None = None
    """Whom a wager backs, unless it is head to head."""

    @property
    def move(self) -> str:
        """The step without its player's name."""
        if self.verb in DEALINGS:
            return self._dealing()
        if self.verb == "game":
            return ", ".join([f"game {self.target}", *(f"{name} = {value}" for name, value in self.rules)])
        words = [self.verb]
        if self.dice:
            words.append(show_dice(self.dice))
        if self.target is not None:
            words.append(self.target)
        if self.amount is not None:
            amount = str(self.amount) if self.verb == "sits" else format_amount(self.amount)
            words.append(amount if self.target is None else f"worth {amount}")
        if self.rules:
            words.append(", ".join(f"{name} = {value}" for name, value in self.rules))
        return " ".join(words)

    def _dealing(self) -> str:
        before_other = {"wagers": "against", "calls off": "with"}.get(self.verb, "to")
        own = self.amount if self.target is None else self.target
        parts = {"": own, "for ": self.counter, f"{before_other} ": self.other, "on ": self.on}
        return " ".join(
            [self.verb, *(word + _written(part) for word, part in parts.items() if part is not None)]
        )

    def __str__(self) -> str:
        return self.move if self.player is None else f"{self.player}: {self.move}"
