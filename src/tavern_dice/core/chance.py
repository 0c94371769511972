"""Turning a source of randomness into the roll or spin that a game waits for."""

import random
from typing import Protocol

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.pending import Pending
from tavern_dice.core.steps import Step

_SYSTEM = random.SystemRandom()


class Source(Protocol):
    """A `random.Random`, or anything else that picks evenly from 0 to n - 1."""

    def randrange(self, stop: int, /) -> int: ...


def throw(asked: Pending, source: Source = _SYSTEM) -> Step:
    """Roll the dice or spin the dagger, by default with the operating system's generator."""
    if asked.kind == "roll":
        sides = asked.sides
        return Step("rolls", asked.player, tuple([source.randrange(sides) + 1 for _ in range(asked.count)]))
    if asked.kind == "spin":
        return Step.spin(asked.player, asked.targets[source.randrange(len(asked.targets))])
    raise IllegalStep(f"Nothing is waiting to be rolled or spun. {asked.possible()}")
