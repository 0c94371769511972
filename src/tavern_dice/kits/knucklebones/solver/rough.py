"""The re-roll, estimated: everyone picks a keep at once, against what the others are likely to make."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tavern_dice.kits.knucklebones.solver.draws import Draws, Floats, death_level, typical
from tavern_dice.kits.knucklebones.solver.field import Field
from tavern_dice.kits.knucklebones.solver.showdown import Contender, Ending


def _best_against(draws: Draws, beaten: Floats) -> int:
    return int(np.einsum("lk,l->k", draws.at, beaten).argmax())


def _others(rows: Floats) -> Floats:
    """For each row, the product of all the other rows."""
    ones = np.ones_like(rows[:1])
    before = np.concatenate([ones, rows[:-1].cumprod(axis=0)])
    after = np.concatenate([rows[:0:-1].cumprod(axis=0)[::-1], ones])
    before *= after
    return before


class Rough(Field):
    def __init__(self, contenders: Sequence[Contender], kickers: bool) -> None:
        everyone = range(len(contenders))
        self._declarers = [at for at in everyone if contenders[at].declared]
        endings = [Ending(winner) for winner in everyone]
        endings += [Ending(winner, (at,), winner != at) for at in self._declarers for winner in everyone]
        super().__init__(contenders, kickers, endings)

    def _chances(self, paid: Floats) -> Floats:
        return self._estimate

    @cached_property
    def _estimate(self) -> Floats:
        count, me, death = len(self.contenders), self.next, death_level(self.kickers)
        draws = [self.draws(at) for at in range(count)]
        rivals = np.tile(typical(self.kickers).below.T, (count, 1))
        for _ in range(2):
            keeps = [_best_against(*against) for against in zip(draws, rivals, strict=True)]
            ends = np.array([d.at[:, keep] for d, keep in zip(draws, keeps, strict=True)])
            # A tie counts as half a win.
            under = np.array([d.below[:, keep] for d, keep in zip(draws, keeps, strict=True)]) + ends / 2
            rivals = _others(under)
        under[me] = 1
        mine, winning = draws[me], _others(under)

        def wins(start: int, stop: int | None) -> Floats:
            """For each of my keeps, everyone's chance to win with a level in this range."""
            span = slice(start, stop)
            chances: Floats = (mine.below[span] + mine.at[span] / 2).T @ (ends * winning)[:, span].T
            chances[:, me] = winning[me, span] @ mine.at[span]
            return chances

        low, five_ones, high = wins(0, death), wins(death, death + 1), wins(death + 1, None)
        blocks = [low + five_ones + high]
        for at in self._declarers:
            hit = high * ends[at, death]
            hit[:, at] = five_ones[:, at]
            blocks[0] = np.maximum(blocks[0] - hit, 0)
            blocks.append(hit)
        chances = np.concatenate(blocks, axis=1)
        chances /= chances.sum(axis=1, keepdims=True)
        return chances
