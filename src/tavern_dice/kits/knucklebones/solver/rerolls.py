"""The re-roll, exactly: each player keeps for the most coin, having seen how the earlier ones ended.

All that a player needs of the earlier results is the best level so far, who is tied at it, and which declarers
have hit. So working back from the last player, one table for each (player, tied, hits) gives the chance of
every ending for every level at once.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from tavern_dice.kits.knucklebones.solver.count_off import count_off
from tavern_dice.kits.knucklebones.solver.draws import Floats, death_level, level_count, level_of
from tavern_dice.kits.knucklebones.solver.field import TIE_BREAK, Field
from tavern_dice.kits.knucklebones.solver.showdown import Contender, Ending

Seats = tuple[int, ...]
Tables = dict[tuple[int, Seats, Seats], Floats]


def _above(weighted: Floats) -> Floats:
    """For each level, the sum over the levels above it."""
    total = weighted.cumsum(axis=0)
    np.subtract(total[-1].copy(), total, out=total)
    return total


class Rerolls(Field):
    def __init__(self, contenders: Sequence[Contender], kickers: bool, plain: Tables | None = None) -> None:
        """Fields that differ only in who has declared may share their `plain` tables."""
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
        super().__init__(contenders, kickers, tuple(endings))
        self._column = {ending: at for at, ending in enumerate(endings)}
        # Plain tables, with no hit made or to come, have only the first columns: each winner, and the temple.
        self._plain = {} if plain is None else plain
        self._after_hits: Tables = {}
        self._at_these_stakes: Tables = {}
        self._paid = self.won_by

    def _chances(self, paid: Floats) -> Floats:
        self._paid, self._at_these_stakes = paid, {}
        return self._by_keep(self.next, self._tied, self._hits, self._best)

    def _by_keep(self, at: int, tied: Seats, hits: Seats, best: int) -> Floats:
        """The chance of each ending (columns) for each keep (rows), against one best level."""
        low = self._lowest(hits)
        (ends, short), row = self._throw(at, low), best - low
        chances = ends[row + 1 :].T @ self._table(at + 1, (at,), hits)[row + 1 :]
        if tied:
            chances += ends[row, :, None] * self._table(at + 1, (*tied, at), hits)[row]
            chances += short[row, :, None] * self._table(at + 1, tied, hits)[row]
        if not self.contenders[at].declared:
            return chances
        after = (at,) if best < self._death else (*tied, at) if best == self._death else tied
        row = max(0, best - self._death)
        return self._with_hit(at, chances, self._table(at + 1, after, (*hits, at))[row : row + 1])

    def _lowest(self, hits: Seats) -> int:
        """The level of a table's first row. Once a declarer has hit, nothing lower can be best."""
        return self._death if hits else 0

    def _throw(self, at: int, low: int) -> tuple[Floats, Floats]:
        """The chances of ending at, and under, each level from `low`. A declarer's hit is left out."""
        draws = self.draws(at)
        ends, short = draws.at[low:], draws.below[low:]
        if self.contenders[at].declared:
            ends, short = ends.copy(), short.copy()
            ends[self._death - low] = 0
            short[self._death - low + 1 :] -= draws.at[self._death]
        return ends, short

    def _with_hit(self, at: int, missing: Floats, hitting: Floats) -> Floats:
        table: Floats = self.draws(at).at[self._death, 0] * hitting
        table[:, : missing.shape[1]] += missing
        return table

    def _table(self, at: int, tied: Seats, hits: Seats) -> Floats:
        """The chance of each ending (columns) for each best level (rows), with `at` about to re-roll."""
        key = (at, tied, hits)
        if key in self._at_these_stakes:
            return self._at_these_stakes[key]
        if at <= self._last_declarer:
            table = self._rolled(*key, self._paid[:, at])
        else:
            table = self._for_any_stakes(*key)
            if hits and hits[0] in tied and at < len(self.contenders):
                # Only while a hit still leads, in the first row, does losing cost more than the pot.
                keeps, table = self._by_keep(*key, self._death), table.copy()
                table[0] = keeps[(keeps @ self._paid[:, at] + TIE_BREAK[: len(keeps)]).argmax()]
        self._at_these_stakes[key] = table
        return table

    def _for_any_stakes(self, at: int, tied: Seats, hits: Seats) -> Floats:
        """With no Hand of Death to fear, the most coin is simply the best chance to win."""
        known, key, count = self._after_hits if hits else self._plain, (at, tied, hits), len(self.contenders)
        if key in known:
            return known[key]
        first = tuple(range(len(tied)))
        if hits or tied == first:
            winning = self.won_by if hits else self.won_by[: count + 1]
            known[key] = self._shown(tied, hits) if at == count else self._rolled(*key, winning[:, at])
        else:
            # Only how many are tied matters to those yet to roll, so the first seats stand in for any others.
            standing_in = [*tied, *(seat for seat in range(count + 1) if seat not in tied)]
            known[key] = self._for_any_stakes(at, first, hits).take(np.argsort(standing_in), axis=1)
        return known[key]

    def _shown(self, tied: Seats, hits: Seats) -> Floats:
        shares = count_off(len(tied))
        rows = np.zeros((2, len(self.endings) if hits else len(self.contenders) + 1))
        for row, beaten in enumerate((False, bool(hits))):
            for winner, share in zip((*tied, None), (*shares, 1 - sum(shares)), strict=True):
                rows[row, self._column[Ending(winner, hits, beaten)]] = share
        return rows.repeat((1, level_count(self.kickers) - self._lowest(hits) - 1), axis=0)

    def _rolled(self, at: int, tied: Seats, hits: Seats, worth: Floats) -> Floats:
        low = self._lowest(hits)
        ends, short = self._throw(at, low)
        leading, tying, trailing = [self._table(at + 1, who, hits) for who in ((at,), (*tied, at), tied)]
        if self.contenders[at].stage != "choosing":
            forced: Floats = _above(ends * leading) + ends * tying + short * trailing
            declared = self.contenders[at].declared
            return self._with_hit(at, forced, self._after_hit(at, tied, hits)) if declared else forced
        # For the last to roll every lead is alike, which spares the sums over levels.
        last, over = at + 1 == len(self.contenders), self.draws(at).above[low:]
        worths = over * (leading[-1] @ worth) if last else _above(ends * (leading @ worth)[:, None])
        worths += ends * (tying @ worth)[:, None]
        if (losing := trailing @ worth).any():
            worths += short * losing[:, None]
        worths += TIE_BREAK[: ends.shape[1]]
        keep, rows = worths.argmax(axis=1), np.arange(len(ends))
        if last:
            ahead = over[rows, keep, None] * leading[-1]
        else:
            # Few keeps are ever best, and only those are followed up.
            used = np.bincount(keep).nonzero()[0]
            ahead = _above(ends[:, used, None] * leading[:, None, :])[rows, used.searchsorted(keep)]
        table: Floats = ahead + ends[rows, keep, None] * tying + short[rows, keep, None] * trailing
        return table

    def _after_hit(self, at: int, tied: Seats, hits: Seats) -> Floats:
        leaders = ((at,), (*tied, at), tied)
        leading, tying, trailing = [self._table(at + 1, who, (*hits, at)) for who in leaders]
        under = leading[:1].repeat(self._death - self._lowest(hits), axis=0)
        return np.concatenate([under, tying[:1], trailing[1:]])
