"""The re-roll, exactly: each player keeps for the most coin, having seen how the earlier ones ended.

All that a player needs of the earlier results is the best level so far, who is tied at it, and which declarers
have hit. So working back from the last player, one table for each (player, tied, hits) gives the chance of
every ending for every level at once.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from tavern_dice.odds.knucklebones.count_off import count_off
from tavern_dice.odds.knucklebones.draws import Floats, death_level, level_count, level_of
from tavern_dice.odds.knucklebones.field import TIE_BREAK, Field
from tavern_dice.odds.knucklebones.showdown import Contender, Ending

Seats = tuple[int, ...]


def _above(weighted: Floats) -> Floats:
    """For each level, the sum over the levels above it."""
    total = np.zeros_like(weighted)
    np.cumsum(weighted[:0:-1], axis=0, out=total[-2::-1])
    return total


class Rerolls(Field):
    def __init__(self, contenders: Sequence[Contender], kickers: bool) -> None:
        self._death = death_level(kickers)
        shown = {at: level_of(c.dice, kickers) for at, c in enumerate(contenders) if c.stage == "done"}
        self._best = max(shown.values(), default=-1)
        self._tied = tuple(at for at, level in shown.items() if level == self._best)
        self._hits = tuple(at for at in shown if contenders[at].declared and shown[at] == self._death)
        hoping = [at for at, c in enumerate(contenders) if c.declared and at not in shown]
        self._last_declarer = max(hoping, default=-1)
        endings = [
            Ending(winner, self._hits + more, beaten)
            for count in range(len(hoping) + 1)
            for more in combinations(hoping, count)
            for beaten in ((False, True) if self._hits + more else (False,))
            for winner in (*range(len(contenders)), None)
        ]
        super().__init__(contenders, kickers, endings)
        # Tables that hold whatever the stakes, and those that hold only for the stakes at hand.
        self._lasting: dict[tuple[int, Seats, Seats], Floats] = {}
        self._passing: dict[tuple[int, Seats, Seats], Floats] = {}
        self._paid = self.won_by

    def _chances(self, paid: Floats) -> Floats:
        self._paid, self._passing = paid, {}
        at, tied, hits, best = self.next, self._tied, self._hits, self._best
        low, draws = self._lowest(hits), self.draws(at)
        ends, row = self._ends(at, low), best - low
        chances: Floats = np.einsum(
            "lk,le->ke",
            ends[row + 1 :],
            self._table(at + 1, (at,), hits)[row + 1 :],
            optimize=len(ends) > 100,
        )
        if tied:
            chances += ends[row, :, None] * self._table(at + 1, (*tied, at), hits)[row]
            chances += self._short(at, low)[row, :, None] * self._table(at + 1, tied, hits)[row]
        if self.contenders[at].declared:
            after = (at,) if best < self._death else (*tied, at) if best == self._death else tied
            hit = self._table(at + 1, after, (*hits, at))[max(0, best - self._death)]
            chances += draws.at[self._death, 0] * hit
        return chances

    def _lowest(self, hits: Seats) -> int:
        """The level of a table's first row. Once a declarer has hit, nothing lower can be best."""
        return self._death if hits else 0

    def _ends(self, at: int, low: int) -> Floats:
        """The chance of ending at each level from `low`, a declarer's hit left out."""
        ends = self.draws(at).at[low:]
        if self.contenders[at].declared:
            ends = ends.copy()
            ends[self._death - low] = 0
        return ends

    def _short(self, at: int, low: int) -> Floats:
        """The chance of ending under each level from `low`, a declarer's hit left out."""
        draws = self.draws(at)
        short = draws.below[low:]
        if self.contenders[at].declared:
            short = short.copy()
            short[self._death - low + 1 :] -= draws.at[self._death]
        return short

    def _table(self, at: int, tied: Seats, hits: Seats) -> Floats:
        """The chance of each ending (columns) for each best level (rows), with `at` about to re-roll."""
        over = at == len(self.contenders)
        # With no Hand of Death to come, the most coin is simply the best chance to win.
        plain = not hits and at > self._last_declarer
        known, key = self._lasting if over or plain else self._passing, (at, tied, hits)
        if key not in known:
            paid = self.won_by if plain else self._paid
            known[key] = self._shown(tied, hits) if over else self._rolled(at, tied, hits, paid[:, at])
        return known[key]

    def _shown(self, tied: Seats, hits: Seats) -> Floats:
        shares = count_off(len(tied))
        rows = np.zeros((2, len(self.endings)))
        for row, beaten in enumerate((False, bool(hits))):
            for winner, share in zip((*tied, None), (*shares, 1 - sum(shares)), strict=True):
                rows[row, self.column[Ending(winner, hits, beaten)]] = share
        return rows.repeat((1, level_count(self.kickers) - self._lowest(hits) - 1), axis=0)

    def _rolled(self, at: int, tied: Seats, hits: Seats, worth: Floats) -> Floats:
        low = self._lowest(hits)
        ends, short = self._ends(at, low), self._short(at, low)
        leading, tying, trailing = (self._table(at + 1, who, hits) for who in ((at,), (*tied, at), tied))
        if self.contenders[at].stage != "choosing":
            table: Floats = _above(ends * leading) + ends * tying + short * trailing
            if self.contenders[at].declared:
                table += self.draws(at).at[self._death, 0] * self._after_hit(at, tied, hits)
            return table
        lead, tie, trail = (np.einsum("le,e->l", t, worth)[:, None] for t in (leading, tying, trailing))
        keep = (_above(ends * lead) + ends * tie + short * trail + TIE_BREAK[: ends.shape[1]]).argmax(axis=1)
        # Few keeps are ever best, and only those are followed up.
        used, rows = np.bincount(keep).nonzero()[0], np.arange(len(keep))
        table = _above(ends[:, used, None] * leading[:, None, :])[rows, used.searchsorted(keep)]
        table += ends[rows, keep, None] * tying + short[rows, keep, None] * trailing
        return table

    def _after_hit(self, at: int, tied: Seats, hits: Seats) -> Floats:
        leading, tying, trailing = (
            self._table(at + 1, who, (*hits, at)) for who in ((at,), (*tied, at), tied)
        )
        under = leading[:1].repeat(self._death - self._lowest(hits), axis=0)
        return np.concatenate([under, tying[:1], trailing[1:]])
