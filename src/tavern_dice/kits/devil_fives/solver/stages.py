"""A turn's choices and throws, parted by how many dice are down and whether a bargain has been made."""

from itertools import product

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tavern_dice.games.devil_fives.gods import ALL_DICE, FREE_DICE
from tavern_dice.kits.devil_fives.solver.turns import Shape, Turns


class Stage(Struct, frozen=True):
    """A die lands, and there is a choice."""

    throws: list[Shape]
    leads: NDArray[np.float64]
    """For each throw, the chance of each choice and then of a forced pass. The rest is four gods."""
    picks: NDArray[np.intp]
    """For each choice, the next stage's throws that it can pay for. Those after a new bargain come last."""
    has_devil: bool


Stages = dict[tuple[int, bool], Stage]
"""By the dice that are down once the die has landed, and the bargain."""


def stages(turns: Turns) -> Stages:
    def throws(dice: int, bargained: bool) -> dict[Shape, int]:
        before = (min(dice, ALL_DICE) - 1, bargained)
        return {shape: row for shape, row in turns.throws.items() if shape[:2] == before}

    found = {}
    for dice, bargained in product(range(FREE_DICE, ALL_DICE + 1), (False, True)):
        here = throws(dice, bargained)
        choices = [row for shape, row in turns.choices.items() if shape[:2] == (dice, bargained)]
        later = throws(dice + 1, bargained) | throws(dice + 1, True)
        places = np.zeros(len(turns.throws), np.intp)
        places[list(later.values())] = range(len(later))
        leads = turns.leads[list(here.values())][:, [*choices, -2]]
        picks = places[turns.picks[choices]]
        found[dice, bargained] = Stage(list(here), leads, picks, bool(turns.devil[choices].any()))
    return found
