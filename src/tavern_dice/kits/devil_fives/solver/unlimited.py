"""Perfect play where every die costs a pittance, and a turn may go on for ever.

Each payment grows the offering, so its worth at one size follows from larger sizes alone, but for the free
pass, which is a fixed point. Past a few dozen pittances the best moves stop changing, and from there on every
worth is a straight line in the offering. That ends the induction with no cut-off.
"""

from functools import lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tavern_dice.coach.answers import NOISE
from tavern_dice.games.devil_fives.game import Turn
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.kits.devil_fives.solver.turns import Worth, shape, turns

Floats = NDArray[np.float64]

_LONGEST_TURN = 75
"""In dice bought. The chance of buying more is lost in rounding."""
_SHARED = 8
_VAST = 1e6
"""An offering, in pittances, at which the best moves have long stopped changing."""


class Worths(Struct, frozen=True):
    """At one size of offering. Each row is the two figures of a `Worth`."""

    spinner: Floats
    throws: Floats


class Unlimited:
    def __init__(self, players: int, rules: DevilFivesRules) -> None:
        self.players, self.pittance, self.turns = players, rules.pittance, turns(rules)
        self._rules = rules
        self._rows = np.arange(len(self.turns.devil))
        lines, self._settled = self._solve_lines()
        """From this many pittances in the offering, the best moves are always the same."""
        self._slopes, self._intercepts = lines[:, :2] * (1, 0), lines[:, 1:] * (self.pittance, 1)
        self._known: dict[int, Worths] = {}
        self._short = lru_cache(maxsize=8)(self._solve_short)
        self._too_dear = np.full((len(self.turns.throws), 2), -1e30)
        # Into the throws after a purchase and those after a bargain, laid end to end.
        self._picks = self.turns.picks + self.turns.devil[:, None] * len(self.turns.throws)

    def spinner(self, pot: int) -> Worth:
        return Worth(*self._deep(pot).spinner.tolist())

    def roller(self, pot: int, means: int, turn: Turn) -> Worth:
        if not turn.dice:
            return Worth(*self._opening(pot, means).tolist())
        return Worth(*self._throws(pot, means)[self.turns.throws[shape(turn, self._rules)]].tolist())

    def _solve_lines(self) -> tuple[Floats, float]:
        """For the spinner and then each throw: copper per copper of offering, pittances more, and chance."""
        turns, n = self.turns, self.players
        spinner, throws = np.zeros(3), np.zeros((len(turns.throws), 3))
        while True:
            slope, more, win = np.moveaxis(throws[turns.picks], 2, 0)
            going_on = [np.where(turns.devil[:, None], 2 * slope - 1, slope), slope + more - 1, win]
            passing = np.broadcast_to(spinner, (len(self._rows), 1, 3))
            moves = np.concatenate([passing, np.stack(going_on, axis=2)], axis=1)
            best = moves[self._rows, (moves[..., 0] * _VAST + moves[..., 1]).argmax(axis=1)]
            again = np.array([spinner[0] + 1, spinner[0] + spinner[1] - 1, spinner[2] + 1])
            spinner = (again - turns.opening @ best) / n
            was, throws = throws, turns.leads @ np.vstack([best, spinner, (1, 0, 1)])
            if np.abs(throws - was).max() < 1e-14:
                break
        gap = best[:, None] - moves
        flatter = gap[..., 0] > NOISE
        return np.vstack([spinner, throws]), float((-gap[flatter][:, 1] / gap[flatter][:, 0]).max())

    def _deep(self, pot: int) -> Worths:
        """The worths when no purse ever runs short."""
        if pot > self._settled * self.pittance:
            worths = self._slopes * pot + self._intercepts
            return Worths(worths[0], worths[1:])
        if pot not in self._known:
            after = self._deep(pot + self.pittance)
            going_on = self._going_on(pot, after.throws, self._deep(2 * pot + self.pittance).throws)
            spinner = self._spin(pot, after.spinner, going_on)
            self._known[pot] = Worths(spinner, self._rolled(pot, spinner, _better(pot, spinner, going_on)))
        return self._known[pot]

    def _spin(self, pot: int, after: Floats, going_on: Floats) -> Floats:
        """The spin is worth what the turns it hands out are not, and a turn may be passed for a spin."""
        opening, known = self.turns.opening, np.add(after, (pot - self.pittance, 1))
        passes = np.ones(len(opening), bool)
        # Each pass over the openings can only lower the spin's worth, so the passes only get fewer.
        while True:
            spinner: Floats = (known - (opening * ~passes) @ going_on) / (self.players + opening @ passes)
            fewer = passes & (going_on[:, 0] <= spinner[0] + NOISE * pot)
            if (fewer == passes).all():
                return spinner
            passes = fewer

    def _going_on(self, pot: int, bought: Floats | None, bargained: Floats | None) -> Floats:
        """Each choice's best paid move, given the throws after a purchase and a bargain; None if too dear."""
        paid = np.concatenate(
            [self._too_dear if throws is None else throws for throws in (bought, bargained)]
        )
        paid[len(self._too_dear) :, 0] -= pot
        paid[:, 0] -= self.pittance
        best: Floats = paid.take(self._picks[self._rows, paid[:, 0].take(self._picks).argmax(axis=1)], axis=0)
        return best

    def _rolled(self, pot: int, spinner: Floats, choices: Floats) -> Floats:
        throws: Floats = self.turns.leads @ np.concatenate([choices, (spinner, (pot, 1))])
        return throws

    def _choices(
        self, pot: int, means: int, spinner: Floats, bought: Floats | None, bargained: Floats | None
    ) -> Floats:
        if means < self.pittance:
            return np.zeros((len(self._rows), 2))  # Ousted.
        going_on = self._going_on(pot, bought, bargained if means >= pot + self.pittance else None)
        return _better(pot, spinner, going_on)

    def _throws(self, pot: int, means: int) -> Floats:
        """The worth of each throw to a roller with these means, which hold them back for this turn only."""
        if means > pot + 2 * _LONGEST_TURN * self.pittance:
            return self._deep(pot).throws
        # Paying moves coin from the means to the pot, so the next few choices share one solution.
        return self._short(pot - pot // self.pittance % _SHARED * self.pittance, pot + means)[pot]

    def _solve_short(self, pot: int, total: int) -> dict[int, Floats]:
        """The throws at each size of offering from this one, while the pot and the means add up to `total`."""
        pittance, length = self.pittance, _LONGEST_TURN + _SHARED

        def chain(start: int, length: int, bargained: dict[int, Floats]) -> dict[int, Floats]:
            end = start + length * pittance
            throws = {end: self._deep(end).throws}
            for size in reversed(range(start, min(end, total + 1), pittance)):
                spinner, after = self._deep(size).spinner, size + pittance
                choices = self._choices(
                    size, total - size, spinner, throws.get(after), bargained.get(size + after)
                )
                throws[size] = self._rolled(size, spinner, choices)
            return throws

        return chain(pot, length, chain(2 * pot + pittance, length + _SHARED + _LONGEST_TURN, {}))

    def _opening(self, pot: int, means: int) -> Floats:
        """The worth of a turn to its roller, before the two free dice."""
        prices = (self.pittance, pot + self.pittance)
        after = [self._throws(pot + price, means - price) if means >= price else None for price in prices]
        return self.turns.opening @ self._choices(pot, means, self._deep(pot).spinner, *after)


def _better(pot: int, passing: Floats, going_on: Floats) -> Floats:
    return np.where(going_on[:, :1] > passing[0] + NOISE * pot, going_on, passing)
