"""Perfect play where dice grow dearer or pick-ups run out, so that a turn has a last die.

What a spin loses at one offering follows from larger offerings, and is a straight line once the best moves stop
changing. Dearer dice put that off for thousands of pittances, so the offerings below are solved in long runs,
and only the spins are kept.
"""

from functools import lru_cache
from math import inf
from threading import RLock

import numpy as np

from tavern_dice.coach.answers import NOISE
from tavern_dice.games.devil_fives.game import Turn
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.kits.devil_fives.solver.one_turn import Losses, OneTurn, grown, is_better, sizes, whole
from tavern_dice.kits.devil_fives.solver.stages import stages
from tavern_dice.kits.devil_fives.solver.turns import Shape, Worth, shape, turns

MOST_DICE_LATER = 12
"""The dice that a later turn can pay for, where no rule limits them. A purse with no bottom would never lose."""
_VAST = 100
"""An offering, in prices of the dearest die, past which no best move changes. None does past 65, under any rules."""
_LONGEST_RUN = 512


class Limited:
    def __init__(self, players: int, rules: DevilFivesRules) -> None:
        self._players, self._rules, self._pittance = players, rules, rules.pittance
        graph = turns(rules)
        self._stages, self._opening = stages(graph), graph.opening[graph.opening > 0]
        self._most_later = rules.most_bought or MOST_DICE_LATER
        dearest = rules.die_price(self._most_later - 1)
        self._slope, self._intercept = 0.5, 0.5j
        self._solve_line(_VAST * dearest)
        self._settled = self._find_settled(dearest) // self._pittance
        """From this many pittances in the offering, a spin is on the line."""
        self._off_line: dict[int, Losses] = {}
        """How far off it, by the odd copper in an offering and then by its whole pittances. The last is 0."""
        self._solved_from: dict[int, int] = {}
        self._solving = RLock()
        self._at_hand = lru_cache(maxsize=256)(self._solve_at_hand)

    def spinner(self, pot: int) -> Worth:
        self._solve_down_to(pot)
        return _worth(pot, self._spin(_only(pot))[0])

    def roller(self, pot: int, means: int, turn: Turn) -> Worth:
        self._solve_down_to(pot)
        if turn.dice:
            return self._at_hand(pot, means, turn.bought, turn.bargained)[shape(turn, self._rules)]
        choices = self._turn_with(pot + means).choices(_only(pot), 0, False, self._spin(_only(pot)))
        return _worth(pot, (self._opening @ choices)[0])

    def _turn_with(self, ceiling: int) -> OneTurn:
        return OneTurn(self._rules, self._stages, self._spin, self._rules.most_bought or inf, ceiling)

    def _solve_at_hand(self, pot: int, means: int, bought: int, bargained: bool) -> dict[Shape, Worth]:
        """Every throw, since a choice weighs several."""
        turn = self._turn_with(pot + means)
        losses = turn.throws(_only(pot), bought, bargained)[:, 0]
        throws = turn.stage(bought, bargained).throws
        return {throw: _worth(pot, loss) for throw, loss in zip(throws, losses, strict=True)}

    def _line(self, pots: range) -> Losses:
        return self._slope * sizes(pots) + self._intercept

    def _spin(self, pots: range) -> Losses:
        if pots.start >= self._settled * self._pittance:
            return self._line(pots)
        off_line = self._off_line[pots.start % self._pittance]
        return self._line(pots) + off_line.take(sizes(pots) // self._pittance, mode="clip")

    def _spin_before_line(self, pots: range) -> Losses:
        """What a spin loses if every later spin is on the line."""
        turn = OneTurn(self._rules, self._stages, self._line, self._most_later)
        handed_out = self._opening @ turn.choices(pots, 0, False, self._line(pots))
        again = self._line(grown(pots, 1, self._pittance))
        # Each rival's turn leaves the spinner an even share of what that roller loses.
        return ((self._players - 1) * whole(pots) + again - handed_out) / self._players

    def _solve_line(self, vast: int) -> None:
        pots = range(vast, 3 * vast, vast)
        while np.abs((losses := self._spin_before_line(pots)) - self._line(pots)).max() > 1e-14 * vast:
            self._slope = (losses[1] - losses[0]).real / vast
            self._intercept = losses[0] - self._slope * vast

    def _find_settled(self, dearest: int) -> int:
        """A better move than the line's gains less as the offering grows, so a few sizes are enough to try."""
        pots = range(0, _VAST * dearest, dearest)
        is_off = np.abs(self._spin_before_line(pots) - self._line(pots)) > NOISE * sizes(pots)
        return pots[int(np.flatnonzero(is_off).max(initial=0)) + 1]

    def _solve_down_to(self, pot: int) -> None:
        lowest, odd = divmod(pot, self._pittance)
        # A worker answers several tables at once, in threads.
        with self._solving:
            while (stop := self._solved_from.get(odd, self._settled)) > lowest:
                # A bargain must lead out of the run.
                start = stop - min(_LONGEST_RUN, (stop + 1) // 2)
                pots = range(odd + start * self._pittance, odd + stop * self._pittance, self._pittance)
                self._solve_down_to(2 * pots.start + self._pittance)
                if odd not in self._off_line:
                    self._off_line[odd] = np.zeros(self._settled + 1, complex)
                self._solve_run(pots, self._off_line[odd][start:stop])
                self._solved_from[odd] = start

    def _solve_run(self, pots: range, off_line: Losses) -> None:
        """A pass may lead to a spin in the same run, so the spins are corrected until they agree."""
        turn, change = OneTurn(self._rules, self._stages, self._spin, self._most_later), np.array([inf])
        while np.abs(change).max() > NOISE * pots.stop:
            was, going_on = self._spin(pots), turn.going_on(pots, 0, False)
            goes_on = is_better(going_on, was, pots)
            # As in `_spin_before_line`, but with a pass on the free dice taken to the other side.
            known = (self._players - 1) * whole(pots) - self._opening @ (going_on * goes_on)
            shares = self._players + self._opening @ ~goes_on
            losses = [complex(self._spin(_only(pots.stop))[0])]
            for part, share in zip(known[::-1].tolist(), shares[::-1].tolist(), strict=True):
                losses.append((part + losses[-1]) / share)
            change = np.array(losses[:0:-1]) - was
            off_line += change


def _only(pot: int) -> range:
    return range(pot, pot + 1)


def _worth(pot: int, loss: complex) -> Worth:
    return Worth(pot - float(loss.real), 1 - float(loss.imag))
