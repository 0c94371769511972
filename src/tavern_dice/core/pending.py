"""What the game waits for. One test, `allows`, serves both "may I?" and "do it"."""

from typing import Literal

from msgspec import Struct

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.errors import counted, listed, quoted
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Dice, Step, notation, show_dice

Kind = Literal["round", "choice", "roll", "spin", "entries", "dare", "check", "winner"]
"""The last four are a contest's. A dare is an entrant's choice of how to throw, or of what to try for."""


class Option(Struct, frozen=True):
    """A verb that the player may choose, and the arguments that it takes."""

    verb: str
    cost: int = 0
    """Copper paid at once. An amount that the player names comes on top."""
    picks: tuple[Dice, ...] = ()
    """If any, the step names one of these sets of dice (each ascending)."""
    least: int = 0
    most: int = 0
    """If above zero, the step names an amount from `least` to `most`."""

    def steps(self, player: str | None) -> list[Step]:
        """Every step of this verb; of a range of amounts, its two ends."""
        if self.most:
            return [Step(self.verb, player, amount=amount) for amount in sorted({self.least, self.most})]
        return [Step(self.verb, player, dice) for dice in self.picks or [()]]

    def allows(self, step: Step) -> bool:
        if self.most:
            return not step.dice and type(step.amount) is int and self.least <= step.amount <= self.most
        if step.amount is not None:
            return False
        return tuple(sorted(step.dice)) in self.picks if self.picks else not step.dice

    def __str__(self) -> str:
        if self.most:
            ends = [format_amount(amount) for amount in sorted({self.least, self.most})]
            return f"{self.verb} {' to '.join(ends)}"
        if self.picks and len(self.picks[-1]) > 1:
            return f"{self.verb} one to five of {show_dice(self.picks[-1])}"
        return f"{self.verb} {'/'.join(map(show_dice, self.picks))}".rstrip()


class Pending(Struct, frozen=True):
    """Who acts next, and the choice, roll or spin that they owe."""

    kind: Kind
    player: str | None = None
    options: tuple[Option, ...] = ()
    count: int = 0
    """For a roll: how many dice, each of `sides` sides."""
    sides: int = 0
    targets: tuple[str, ...] = ()
    """For a spin: everyone whom the dagger may point at. For a winner: the entrants."""

    def option(self, verb: str) -> Option | None:
        for option in self.options:
            if option.verb == verb:
                return option
        return None

    def steps(self) -> list[Step]:
        """The choices on offer; none while a roll or spin is owed."""
        return [step for option in self.options for step in option.steps(self.player)]

    def cost(self, step: Step) -> int:
        """What an allowed step pays at once."""
        option = self.option(step.verb)
        return option.cost + (step.amount or 0) if option else 0

    def allows(self, step: Step) -> bool:
        if step.player != self.player or step.rules or step.other or step.on or step.counter is not None:
            return False
        if self.kind == "spin":
            if step.dice or step.amount is not None:
                return False
            if step.verb == "spins":
                return step.pointed_at in self.targets
            return step.verb == "fumbles" and step.target is None
        if step.target is not None:
            return False
        for face in step.dice:
            if type(face) is not int:
                return False
        if self.kind == "roll":
            if step.verb != "rolls" or len(step.dice) != self.count or step.amount is not None:
                return False
            return min(step.dice) >= 1 and max(step.dice) <= self.sides
        option = self.option(step.verb)
        return option is not None and option.allows(step)

    def possible(self) -> str:
        """What would be allowed, as a sentence."""
        if self.kind == "round":
            start = "round, or " if self.options else ""
            return f"Possible here: {start}a change of players, purses or rules."
        if self.kind == "entries":
            start = "contest begins, " if self.options else ""
            return f"Possible here: enters, runner, backs, stakes, {start}or abandon."
        if self.kind == "winner":
            return f"Possible here: contest won by {listed(self.targets, 'or')}."
        if self.kind == "check":
            return f"Possible here: {self.player} checks, with the total."
        if self.kind == "roll":
            return f"Possible here: {self.player} rolls {self.count}d{self.sides}."
        if self.kind == "spin":
            return f"Possible here: {self.player} spins {listed(self.targets, 'or')}, or fumbles."
        return f"Possible here: {self.player} {listed(map(str, self.options), 'or')}."

    def objection(self, step: Step) -> str:
        """Why a step is not allowed, as far as that needs no knowledge of the game."""
        if step.player != self.player:
            return f"It is {self.player}'s turn."
        if self.kind == "roll" and step.verb == "rolls":
            if len(step.dice) != self.count:
                return f"That is {_dice(len(step.dice))}, and this roll is of {_dice(self.count)}."
            for face in step.dice:
                if face not in range(1, self.sides + 1):
                    return f"A d{self.sides} has no {face}."
        if self.kind == "spin" and step.verb == "spins":
            if step.pointed_at is None:
                return "Say whom the dagger points at."
            return f"{quoted(step.pointed_at)} is not in the game."
        option = self.option(step.verb)
        if option and option.most:
            return "Say how much." if step.amount is None else "That amount is out of range."
        if option and option.verb == "tries":
            return "That is not a mark above the best so far." if step.dice else "Say which mark."
        if option and option.picks:
            return "Those dice are not on the table." if step.dice else "Say which dice."
        return f"{quoted(notation(step, coins_in_use()))} is not possible now."


def keeping(asked: Pending) -> Option | None:
    """The option to keep some of a hand, if that is the choice. Its last pick is the whole hand."""
    return next((option for option in asked.options if option.picks and len(option.picks[-1]) > 1), None)


def _dice(count: int) -> str:
    return counted(count, "die", "dice")
