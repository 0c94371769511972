"""Every way that a turn can go, found by playing the engine with purses that never run short."""

from collections import Counter
from functools import cache
from typing import Final

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.player import Player
from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.game import FREE_DICE, DevilFives, Turn
from tavern_dice.games.devil_fives.gods import ALL_DICE, EMPEROR, FIVE, GODS
from tavern_dice.games.devil_fives.rules import DevilFivesRules

Shape = tuple[tuple[int, ...], int, int, int, bool, int]
FACES = range(1, DevilFives.sides + 1)
_MOST_PICK_UPS: Final = 9
MOST_BOUGHT = ALL_DICE - FREE_DICE + _MOST_PICK_UPS
"""Dearer dice with no limit on pick-ups are followed this far, by when a die costs 2,048 pittances."""


def shape(turn: Turn, rules: DevilFivesRules) -> Shape:
    """All that matters of a turn. Which god is which does not, nor do old fives once they cannot count."""
    dice = turn.dice
    counting = rules.devil_fives == "rolled" and not turn.bargained
    gods = tuple(sorted([dice.count(god) for god in GODS]))
    fives_rolled = min(turn.fives_rolled, 2) if counting else 0
    bought = min(turn.bought, MOST_BOUGHT) if rules.limits_a_turn else 0
    return gods, dice.count(FIVE), dice.count(EMPEROR), fives_rolled, turn.bargained, bought


def is_cut_short(rules: DevilFivesRules) -> bool:
    return rules.dearer_dice and rules.pick_ups == "any"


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
    prices: NDArray[np.intp]
    """For each throw, what its die cost in pittances."""
    most_bought: int
    """How many dice a turn can buy. Where that makes no difference, it is 1."""


def turns(rules: DevilFivesRules) -> Turns:
    return _explore(
        DevilFivesRules(
            pittance=1,
            devil_fives=rules.devil_fives,
            after_bargain=rules.after_bargain,
            pick_ups=_MOST_PICK_UPS if is_cut_short(rules) else rules.pick_ups,
            dearer_dice=rules.dearer_dice,
        )
    )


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
    picks = [[paid(choice, step) for step in choice.pending().options[0].steps("B")] for choice in found]
    chances = np.zeros((len(leads), len(found) + 2))
    for row, counts in zip(chances, leads, strict=True):
        row[list(counts)] = [count / len(FACES) for count in counts.values()]
    widest = max(map(len, picks))
    devilish = np.array([choice.phase == "devil" for choice in found])
    padded = np.array([row + row[-1:] * (widest - len(row)) for row in picks])
    opening_chances = np.bincount(opening, minlength=len(found)) / len(opening)
    most_bought = max(1, *(bought for *_, bought in throws))
    prices = np.array([rules.die_price(max(0, bought - 1)) for *_, bought in throws])
    return Turns(choices, throws, devilish, padded, chances, opening_chances, prices, most_bought)
