"""The re-roll, estimated: everyone picks a keep at once, against what the others are likely to make."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from tavern_dice.kits.knucklebones.solver.draws import Floats, death_level, typical
from tavern_dice.kits.knucklebones.solver.field import Field, draws_of
from tavern_dice.kits.knucklebones.solver.showdown import Contender, Ending


class _Keeps(NamedTuple):
    """For each of one player's keeps (rows) and each level (columns)."""

    ends: Floats
    under: Floats
    """The chance of ending lower, with a tie counted as half."""
    guess: int
    """The best keep against a typical hand."""


@lru_cache(maxsize=32)
def _keeps(contender: Contender, kickers: bool) -> _Keeps:
    draws = draws_of(contender, kickers)
    ends, under = draws.at.T.copy(), (draws.below + draws.at / 2).T.copy()
    return _Keeps(ends, under, int((ends @ typical(kickers).below[:, 0]).argmax()))


def _others(rows: Sequence[Floats]) -> Floats:
    """For each row, the product of all the other rows. Loops are several times faster here than `cumprod`."""
    products = np.ones((len(rows), len(rows[0])))
    for at in range(1, len(rows)):
        np.multiply(products[at - 1], rows[at - 1], out=products[at])
    after = rows[-1].copy()
    for at in reversed(range(len(rows) - 1)):
        products[at] *= after
        after *= rows[at]
    return products


@cache
def _endings(count: int, declarers: tuple[int, ...]) -> tuple[Ending, ...]:
    hits = [Ending(winner, (at,), winner != at) for at in declarers for winner in range(count)]
    return (*map(Ending, range(count)), *hits)


class RoughField(Field):
    def __init__(self, contenders: Sequence[Contender], kickers: bool) -> None:
        self._declarers = tuple([at for at, contender in enumerate(contenders) if contender.declared])
        super().__init__(contenders, kickers, _endings(len(contenders), self._declarers))

    def _chances(self, paid: Floats) -> Floats:
        return self._estimate

    @cached_property
    def _estimate(self) -> Floats:
        me, death = self.next, death_level(self.kickers)
        players = [_keeps(contender, self.kickers) for contender in self.contenders]
        rivals = _others([player.under[player.guess] for player in players])
        # What I keep is not guessed, since each of my keeps gets its own row.
        keeps = [0 if at == me else (p.ends @ rivals[at]).argmax() for at, p in enumerate(players)]
        ends = np.array([player.ends[keep] for player, keep in zip(players, keeps, strict=True)])
        under = [player.under[keep] for player, keep in zip(players, keeps, strict=True)]
        under[me] = np.ones(len(under[me]))
        mine, winning = players[me], _others(under)
        leading = ends * winning

        def wins(start: int, stop: int | None) -> Floats:
            """For each of my keeps, everyone's chance to win with a level in this range."""
            span = slice(start, stop)
            chances: Floats = mine.under[:, span] @ leading[:, span].T
            chances[:, me] = mine.ends[:, span] @ winning[me, span]
            return chances

        blocks = [wins(0, None)]
        for at in self._declarers:
            hit = wins(death + 1, None) * ends[at, death]
            hit[:, at] = wins(death, death + 1)[:, at]
            blocks[0] = np.maximum(blocks[0] - hit, 0)
            blocks.append(hit)
        chances = np.concatenate(blocks, axis=1)
        chances /= chances.sum(axis=1, keepdims=True)
        return chances
