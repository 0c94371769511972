"""What the exact and the rough account of a re-roll share."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tavern_dice.coach.answers import NOISE
from tavern_dice.kits.knucklebones.solver.draws import Draws, Floats, draws, typical
from tavern_dice.kits.knucklebones.solver.showdown import Contender, Ending, Stakes, payouts

# Keeps are listed most dice first, so this settles a tie for the one that rolls the fewest.
TIE_BREAK = -NOISE / 32 * np.arange(32)


def draws_of(contender: Contender, kickers: bool) -> Draws:
    dice, stage, _ = contender
    return typical(kickers) if stage == "undealt" else draws(dice, kickers, stage == "choosing")


@lru_cache(maxsize=256)
def _won_by(endings: tuple[Ending, ...], count: int) -> Floats:
    return np.array([[ending.winner == at for at in range(count)] for ending in endings], float)


class Field:
    """The players still in, from some point in the re-roll to the end of the round."""

    def __init__(self, contenders: Sequence[Contender], kickers: bool, endings: tuple[Ending, ...]) -> None:
        self.contenders, self.kickers, self.endings = contenders, kickers, endings
        self.next = next((at for at, c in enumerate(contenders) if c.stage != "done"), 0)
        """Who re-rolls next."""
        self.won_by = _won_by(endings, len(contenders))

    def draws(self, at: int) -> Draws:
        return draws_of(self.contenders[at], self.kickers)

    def by_keep(self, stakes: Stakes) -> tuple[Floats, Floats]:
        """For each keep of the next to re-roll (rows): everyone's chance to win, and expected copper."""
        paid = payouts(self.contenders, self.endings, stakes)
        chances = self._chances(paid / stakes.prize)
        return (chances @ self.won_by).clip(0, 1), chances @ paid

    def played_out(self, stakes: Stakes) -> tuple[list[float], list[float]]:
        """The same, for their best keep."""
        wins, values = self.by_keep(stakes)
        best = (values[:, self.next] / stakes.prize + TIE_BREAK[: len(values)]).argmax()
        return wins[best].tolist(), values[best].tolist()

    def _chances(self, paid: Floats) -> Floats:
        """The chance of each ending (columns) for each keep (rows), when endings pay this many pots."""
        raise NotImplementedError
