"""Who is in a showdown, the ways it can end, and what each way pays."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from tavern_dice.core.money import share_out
from tavern_dice.core.steps import Dice
from tavern_dice.games.knucklebones.death import FOLD
from tavern_dice.games.knucklebones.hands import WILD
from tavern_dice.kits.knucklebones.solver.draws import Floats


class Contender(NamedTuple):
    """A player still in. Contenders are numbered in lap order."""

    dice: Dice
    """Ascending: their hand or, while `rolling`, the dice kept."""
    stage: Literal["undealt", "choosing", "rolling", "done"]
    declared: bool = False


def waiting(dice: Dice, declared: bool) -> Contender:
    """A contender whose turn to re-roll is still to come."""
    if declared:
        return Contender((WILD,) * dice.count(WILD), "rolling", True)
    return Contender(tuple(sorted(dice)), "choosing")


class Ending(NamedTuple):
    winner: int | None
    """None for the temple."""
    hits: tuple[int, ...] = ()
    """The declarers who show five 1s."""
    beaten: bool = False
    """Whether a straight or a Rich Palm shows against those hits."""


class Stakes(NamedTuple):
    pot: int
    prize: int
    """What the pot is worth to its winner: more than `pot` only where valuables fetch no change."""
    fine: int
    missing_pays: bool
    means: tuple[int, ...]


def payouts(contenders: Sequence[Contender], endings: Sequence[Ending], stakes: Stakes) -> Floats:
    """The copper that each ending (rows) brings each contender (columns)."""
    count = len(contenders)
    fines = [(at, min(stakes.fine, stakes.means[at])) for at in range(count) if contenders[at].declared]
    rows = []
    for winner, hits, beaten in endings:
        row, added = [0] * count, 0
        for at, fine in fines:
            if beaten if at in hits else stakes.missing_pays and at != winner:
                row[at] = -fine
                added += fine
        if winner is not None:
            if winner in hits:
                payers = [*range(winner + 1, count), *range(winner)]
                owed = (FOLD - 1) * (stakes.pot + added)
                shares = share_out(owed, [stakes.means[at] + row[at] for at in payers])
                for at, share in zip(payers, shares, strict=True):
                    row[at] -= share
                added += sum(shares)
            row[winner] += stakes.prize + added
        rows.append(row)
    return np.array(rows, float)
