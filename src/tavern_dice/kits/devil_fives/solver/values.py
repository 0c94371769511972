"""What every point of a round is worth when everyone plays perfectly.

Each payment grows the offering, so its worth at one size follows from larger sizes alone, but for the free
pass, which is a fixed point. Past a few dozen pittances the best moves stop changing, and from there on every
worth is a straight line in the offering. That ends the induction with no cut-off. Only where dearer dice go
with seven pick-ups or more do they settle so late that the largest offerings are estimated from a ladder of sizes.

A worth is a pair: the expected copper from here on, and the chance of taking the offering.
"""

from functools import lru_cache
from itertools import count
from math import ceil, floor, log

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tavern_dice.coach.answers import NOISE
from tavern_dice.games.devil_fives.game import Turn
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.kits.devil_fives.solver.turns import is_cut_short, turns

Floats = NDArray[np.float64]

_LONGEST_TURN = 75
"""In dice bought. The chance of buying more is lost in rounding."""
_SHARED = 8
_MOST_EXACT = 2500
"""In pittances. If the best moves settle by then, every size of offering is solved, in about half a second."""
_LADDER_FOOT = 1000
_RUNG = 1.02
_VAST = 1e6
"""An offering, in pittances, at which the best moves have long stopped changing."""


class Worths(Struct, frozen=True):
    """At one size of offering."""

    spinner: Floats
    throws: Floats


class Values:
    def __init__(self, players: int, rules: DevilFivesRules) -> None:
        self.players, self.pittance, self.turns = players, rules.pittance, turns(rules)
        self._rules = rules
        self._rows = np.arange(len(self.turns.devil))
        lines, self._settled = self._solve_lines()
        """From this many pittances in the offering, the best moves are always the same."""
        self._slopes, self._intercepts = lines[:, :2] * (1, 0), lines[:, 1:] * (self.pittance, 1)
        self._known: dict[int, Worths] = {}
        self._short = lru_cache(maxsize=8)(self._solve_short)
        self._limited = lru_cache(maxsize=256)(self._solve_limited)
        self._prices = self.turns.prices * self.pittance
        self._by_price = {int(price): self._prices == price for price in np.unique(self._prices)}
        self._too_dear = np.full((len(self.turns.throws), 2), -1e30)
        # Into the throws after a purchase and those after a bargain, laid end to end.
        self._picks = self.turns.picks + self.turns.devil[:, None] * len(self.turns.throws)

    @property
    def is_exact(self) -> bool:
        return self._settled <= _MOST_EXACT and not is_cut_short(self._rules)

    def _solve_lines(self) -> tuple[Floats, float]:
        """For the spinner and then each throw: copper per copper of offering, pittances more, and chance."""
        turns, n = self.turns, self.players
        spinner, throws = np.zeros(3), np.zeros((len(turns.throws), 3))
        prices = turns.prices[turns.picks]
        while True:
            slope, more, win = np.moveaxis(throws[turns.picks], 2, 0)
            going_on = [
                np.where(turns.devil[:, None], 2 * slope - 1, slope),
                more + (slope - 1) * prices,
                win,
            ]
            passing = np.broadcast_to(spinner, (len(self._rows), 1, 3))
            moves = np.concatenate([passing, np.stack(going_on, axis=2)], axis=1)
            best = moves[self._rows, (moves[..., 0] * _VAST + moves[..., 1]).argmax(axis=1)]
            again = np.array([spinner[0] + 1, spinner[0] + spinner[1] - 1, spinner[2] + 1])
            spinner = (again - turns.opening @ best) / n
            was, throws = throws, turns.leads @ np.vstack([best, spinner, (1, 0, 1)])
            if np.abs(throws - was).max() < 1e-14 * prices.max():
                break
        gap = best[:, None] - moves
        flatter = gap[..., 0] > NOISE
        settled = (-gap[flatter][:, 1] / gap[flatter][:, 0]).max(initial=0)
        return np.vstack([spinner, throws]), float(settled)

    def deep(self, pot: int) -> Worths:
        """The worths when no purse ever runs short."""
        if pot > self._settled * self.pittance:
            worths = self._slopes * pot + self._intercepts
            return Worths(worths[0], worths[1:])
        size = self._size_for(pot)
        if size not in self._known:
            self._solve_down_to(size)
        found = self._known[size]
        if size == pot:
            return found
        # Each coin less in the offering costs a player as often as they would have won it.
        less = np.array([[1, 0], [pot - size, 1]])
        return Worths(found.spinner @ less, found.throws @ less)

    def _size_for(self, pot: int) -> int:
        """The offering that is solved for this one: itself, or the next rung of the ladder."""
        foot = _LADDER_FOOT * self.pittance
        if pot <= foot or self._settled <= _MOST_EXACT:
            return pot
        rung = floor(log(pot / foot, _RUNG))
        return next(size for n in count(rung) if (size := ceil(foot * _RUNG**n)) >= pot)

    def _solve_down_to(self, pot: int) -> None:
        """Largest first, since a thousand sizes are too many for recursion."""
        needed, unvisited = {pot}, [pot]
        while unvisited:
            size = unvisited.pop()
            larger = [start + price for start in (size, 2 * size) for price in self._by_price]
            sizes = {self._size_for(each) for each in larger if each <= self._settled * self.pittance}
            new = {each for each in sizes - needed if each not in self._known}
            needed |= new
            unvisited += new
        for size in sorted(needed, reverse=True):
            going_on = self._going_on(size, self._paid_for(size), self._paid_for(2 * size))
            spinner = self._spinner(size, self.deep(size + self.pittance).spinner, going_on)
            self._known[size] = Worths(spinner, self._rolled(size, spinner, _better(size, spinner, going_on)))

    def _paid_for(self, pot: int) -> Floats:
        """Each throw, once its own die's price has been added to this offering."""
        throws = np.empty_like(self._too_dear)
        for price, rows in self._by_price.items():
            np.copyto(throws, self.deep(pot + price).throws, where=rows[:, None])
        return throws

    def _spinner(self, pot: int, after: Floats, going_on: Floats) -> Floats:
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
        paid[:, 0] -= np.tile(self._prices, 2)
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

    def throws(self, pot: int, means: int, turn: Turn) -> Floats:
        """The worth of this turn's throws to a roller with these means, which hold them back for this turn only."""
        if self._rules.limits_a_turn:
            return self._limited(pot, means, turn.bought, turn.bargained)
        if means > pot + 2 * _LONGEST_TURN * self.pittance:
            return self.deep(pot).throws
        # Paying moves coin from the means to the pot, so the next few choices share one solution.
        return self._short(pot - pot // self.pittance % _SHARED * self.pittance, pot + means)[pot]

    def _solve_short(self, pot: int, total: int) -> dict[int, Floats]:
        """The throws at each size of offering from this one, while the pot and the means add up to `total`."""
        pittance, length = self.pittance, _LONGEST_TURN + _SHARED

        def chain(start: int, length: int, bargained: dict[int, Floats]) -> dict[int, Floats]:
            end = start + length * pittance
            throws = {end: self.deep(end).throws}
            for size in reversed(range(start, min(end, total + 1), pittance)):
                spinner, after = self.deep(size).spinner, size + pittance
                choices = self._choices(
                    size, total - size, spinner, throws.get(after), bargained.get(size + after)
                )
                throws[size] = self._rolled(size, spinner, choices)
            return throws

        return chain(pot, length, chain(2 * pot + pittance, length + _SHARED + _LONGEST_TURN, {}))

    def _solve_limited(self, pot: int, means: int, bought: int, bargained: bool) -> Floats:
        """Right only for the throws of a turn that has bought so many dice. Few more can follow."""
        spinner = self.deep(pot).spinner
        return self._rolled(
            pot, spinner, self._choices_after(pot, means, Turn("", bargained=bargained, bought=bought))
        )

    def _choices_after(self, pot: int, means: int, turn: Turn) -> Floats:
        price = self._rules.die_price(turn.bought)

        def throws_for(cost: int, bargained: bool) -> Floats | None:
            if cost > means or turn.bought >= self.turns.most_bought:
                return None
            return self.throws(
                pot + cost, means - cost, Turn("", bargained=bargained, bought=turn.bought + 1)
            )

        after_a_bargain = None if turn.bargained else throws_for(pot + price, True)
        return self._choices(
            pot, means, self.deep(pot).spinner, throws_for(price, turn.bargained), after_a_bargain
        )

    def opening(self, pot: int, means: int) -> Floats:
        """The worth of a turn to its roller, before the two free dice."""
        return self.turns.opening @ self._choices_after(pot, means, Turn(""))


def _better(pot: int, passing: Floats, going_on: Floats) -> Floats:
    return np.where(going_on[:, :1] > passing[0] + NOISE * pot, going_on, passing)


@lru_cache(maxsize=64)
def values(players: int, rules: DevilFivesRules) -> Values:
    return Values(players, rules)
