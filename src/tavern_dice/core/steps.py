"""Steps, and their one written form."""

from typing import Literal, get_args

from msgspec import Struct

from tavern_dice.core.money import format_amount

Dice = tuple[int, ...]

DiceKind = Literal["thrown", "real", "loadable"]
DICE_KINDS: tuple[DiceKind, ...] = get_args(DiceKind)

CHANCE = frozenset({"rolls", "spins", "fumbles"})
"""The verbs whose outcome nobody chooses."""

BETWEEN_ROUNDS = frozenset({"round", "joins", "leaves", "purse", "gains", "loses", "sits", "rules", "dice"})


def show_dice(dice: Dice) -> str:
    return " ".join(map(str, dice))


class Step(Struct, frozen=True, omit_defaults=True):
    """One thing that happens at a table. `str(step)` is its line in a record."""

    verb: str
    player: str | None = None
    dice: Dice = ()
    amount: int | None = None
    """Copper; for `sits`, the seat counted from 1."""
    target: str | None = None
    """Whom the dagger points at; for `gains` and `loses`, the valuable; for `dice`, the kind."""
    rules: tuple[tuple[str, str], ...] = ()

    @property
    def move(self) -> str:
        """The step without its player's name."""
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

    def __str__(self) -> str:
        return self.move if self.player is None else f"{self.player}: {self.move}"
