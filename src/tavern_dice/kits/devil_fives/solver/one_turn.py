"""One turn that has a last die, solved backwards from it, for a whole run of offerings at once.

What a roller pays comes back if they win. So a position is priced by its loss: the copper that the others stand
to take from here on, and the chance that one of them does. Four gods lose nothing, and a pass loses what a spin
does. A loss is one complex number, with the copper as its real part, so that the least brings its chance along.
"""

from collections.abc import Callable
from math import inf

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tavern_dice.coach.answers import NOISE
from tavern_dice.games.devil_fives.gods import ALL_DICE, FREE_DICE
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.kits.devil_fives.solver.stages import Stage, Stages

Losses = NDArray[np.complex128]
"""With a column for each offering of a run."""


class OneTurn(Struct, frozen=True):
    rules: DevilFivesRules
    stages: Stages
    spin: Callable[[range], Losses]
    most_bought: float
    ceiling: float = inf
    """The offering if the roller paid in all that they have. Only a run of one offering has a ceiling."""
    bargains: dict[tuple[range, int], Losses] = {}

    def stage(self, bought: int, bargained: bool) -> Stage:
        return self.stages[min(FREE_DICE + bought, ALL_DICE), bargained]

    def throws(self, pots: range, bought: int, bargained: bool) -> Losses:
        """Once the last of so many dice is paid for."""
        leads = self.stage(bought, bargained).leads
        if pots.start > self.ceiling:
            return np.full((len(leads), 1), inf, complex)
        passing = self.spin(pots)
        outcomes = np.vstack([self.choices(pots, bought, bargained, passing), passing])
        losses: Losses = (leads @ outcomes.view(float)).view(complex)
        return losses

    def choices(self, pots: range, bought: int, bargained: bool, passing: Losses) -> Losses:
        rows = (len(self.stage(bought, bargained).picks), 1)
        if bought >= self.most_bought:
            return np.tile(passing, rows)
        if pots.start + self.rules.pittance > self.ceiling:
            return np.tile(whole(pots), rows)  # Ousted.
        going_on = self.going_on(pots, bought, bargained)
        return np.where(is_better(going_on, passing, pots), going_on, passing)

    def going_on(self, pots: range, bought: int, bargained: bool) -> Losses:
        """Each choice's best paid move."""
        stage, price = self.stage(bought, bargained), self.rules.die_price(bought)
        paid = self.throws(grown(pots, 1, price), bought + 1, bargained)
        if stage.has_devil:
            # Most of the work, and the same however often the spins nearer by are corrected.
            if (key := (grown(pots, 2, price), bought + 1)) not in self.bargains:
                self.bargains[key] = self.throws(*key, True)
            paid = np.vstack([paid, self.bargains[key]])
        best: Losses = paid[stage.picks].min(axis=1)
        return best


def is_better(going_on: Losses, passing: Losses, pots: range) -> NDArray[np.bool_]:
    return going_on.real < passing.real - NOISE * pots.start


def sizes(pots: range) -> NDArray[np.int64]:
    return np.arange(pots.start, pots.stop, pots.step, dtype=np.int64)


def whole(pots: range) -> Losses:
    """The loss of each offering, for certain."""
    losses: Losses = sizes(pots).astype(complex) + 1j
    return losses


def grown(pots: range, times: int, price: int) -> range:
    return range(times * pots.start + price, times * pots.stop + price, times * pots.step)
