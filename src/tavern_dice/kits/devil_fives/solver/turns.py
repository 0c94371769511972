"""Every way that a turn can go, found by playing the engine with no limit on purses or pick-ups."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.player import Player
from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.game import DevilFives, Turn
from tavern_dice.games.devil_fives.gods import EMPEROR, FIVE, missing_gods
from tavern_dice.games.devil_fives.rules import DevilFivesRules

FACES = range(1, DevilFives.sides + 1)


class Worth(NamedTuple):
    """Of a position, to whoever holds the dagger or the dice."""

    gain: float
    """The expected copper from here on."""
    win: float
    """The chance of taking the offering."""


class Shape(NamedTuple):
    """All that matters of a turn's dice. Which god is which does not, nor do old fives once they cannot count."""

    dice: int
    bargained: bool
    missing_gods: int
    emperors: int
    fives: int
    fives_rolled: int


def shape(turn: Turn, rules: DevilFivesRules) -> Shape:
    dice = turn.dice
    counting = rules.devil_fives == "rolled" and not turn.bargained
    fives_rolled = min(turn.fives_rolled, 2) if counting else 0
    missing = len(missing_gods(dice))
    return Shape(len(dice), turn.bargained, missing, dice.count(EMPEROR), dice.count(FIVE), fives_rolled)


class Turns(Struct, frozen=True):
    """A turn goes from choices to throws (one die paid for and about to be rolled) and back."""

    choices: dict[Shape, int]
    throws: dict[Shape, int]
    devil: NDArray[np.bool_]
    """For each choice, whether going on takes a bargain."""
    picks: NDArray[np.intp]
    """For each choice, the throws that it can pay for, the last repeated to fill the row."""
    leads: NDArray[np.float64]
    """For each throw, the chance of each choice, then of a forced pass, then of four gods."""
    opening: NDArray[np.float64]
    """The chance of each choice after the two free dice."""


def turns(rules: DevilFivesRules) -> Turns:
    return _explore(DevilFivesRules(devil_fives=rules.devil_fives, after_bargain=rules.after_bargain))


@cache
def _explore(rules: DevilFivesRules) -> Turns:
    game = DevilFives.new([Player("A", MAX_AMOUNT), Player("B", MAX_AMOUNT)], rules)
    for step in (Step("round"), Step.spin("A", "B")):
        game, _ = game.apply(step)
    choices: dict[Shape, int] = {}
    throws: dict[Shape, int] = {}
    found: list[DevilFives] = []
    leads: list[Counter[int]] = []

    def rolled(game: DevilFives, *dice: int) -> int:
        game, _ = game.apply(Step("rolls", "B", dice))
        if game.pending().kind != "choice":
            return -2 if game.in_round else -1
        if (key := shape(game.turn, rules)) not in choices:
            choices[key] = len(found)
            found.append(game)
        return choices[key]

    def paid(game: DevilFives, step: Step) -> int:
        game, _ = game.apply(step)
        if (key := shape(game.turn, rules)) not in throws:
            throws[key] = len(leads)
            leads.append(Counter(rolled(game, face) for face in FACES))
        return throws[key]

    opening = [rolled(game, first, second) for first in FACES for second in FACES]
    # `found` grows as it is walked, until no throw leads anywhere new.
    picks = [
        sorted({paid(choice, step) for step in choice.pending().options[0].steps("B")}) for choice in found
    ]
    chances = np.zeros((len(leads), len(found) + 2))
    for row, counts in zip(chances, leads, strict=True):
        row[list(counts)] = [count / len(FACES) for count in counts.values()]
    widest = max(map(len, picks))
    devilish = np.array([choice.phase == "devil" for choice in found])
    padded = np.array([row + row[-1:] * (widest - len(row)) for row in picks])
    opening_chances = np.bincount(opening, minlength=len(found)) / len(opening)
    return Turns(choices, throws, devilish, padded, chances, opening_chances)
