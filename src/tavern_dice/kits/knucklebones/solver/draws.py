"""What a keep can turn into. Dice are multisets, and a hand's strength is its level: 0 for the weakest."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tavern_dice.core.steps import Dice
from tavern_dice.games.knucklebones import hands
from tavern_dice.games.knucklebones.hands import CATEGORIES, HAND_SIZE, SIDES, WILD, Category, rank_hand

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# A multiset's code counts each face in one base-6 digit, so putting dice together adds their codes.
_FACE_CODES = (HAND_SIZE + 1) ** np.arange(SIDES, dtype=np.int64)


def _code(dice: Dice) -> int:
    return sum([(HAND_SIZE + 1) ** (face - 1) for face in dice])


@cache
def _throws(count: int) -> tuple[Ints, Ints]:
    """The codes that this many dice can show, ascending, and in how many ways each comes up."""
    if not count:
        return np.zeros(1, np.int64), np.ones(1, np.int64)
    fewer, ways = _throws(count - 1)
    codes, index = np.unique((fewer[:, None] + _FACE_CODES).ravel(), return_inverse=True)
    return codes, np.bincount(index, np.repeat(ways, SIDES)).astype(np.int64)


@cache
def _hands() -> list[Dice]:
    """Every hand, highest die first, in the order of their codes."""
    return list(combinations_with_replacement(range(SIDES, 0, -1), HAND_SIZE))[::-1]


@cache
def _categories() -> Ints:
    return np.array([CATEGORIES.index(rank_hand(dice).category) for dice in _hands()])


@cache
def levels(kickers: bool) -> Ints:
    """The level of every hand, in the order of their codes."""
    strengths = [rank_hand(dice).strength(kickers) for dice in _hands()]
    level = {strength: at for at, strength in enumerate(sorted(set(strengths)))}
    return np.array([level[strength] for strength in strengths])


@cache
def level_count(kickers: bool) -> int:
    return int(levels(kickers).max()) + 1


@cache
def level_of(dice: Dice, kickers: bool) -> int:
    return int(levels(kickers)[_throws(HAND_SIZE)[0].searchsorted(_code(dice))])


def death_level(kickers: bool) -> int:
    return level_of((WILD,) * HAND_SIZE, kickers)


class Draws(Struct, frozen=True):
    """A player's keeps, and for each level (rows) and keep (columns) the chance of ending there."""

    keeps: tuple[Dice, ...]
    at: Floats
    below: Floats
    above: Floats


def _draws(keeps: tuple[Dice, ...], columns: list[Floats]) -> Draws:
    at = np.stack(columns, axis=1)
    so_far = at.cumsum(axis=0)
    return Draws(keeps, at, so_far - at, so_far[-1] - so_far)


def _ends(keep: Dice, kickers: bool) -> Floats:
    codes, ways = _throws(HAND_SIZE - len(keep))
    reached = levels(kickers)[_throws(HAND_SIZE)[0].searchsorted(codes + _code(keep))]
    return np.bincount(reached, ways / SIDES ** (HAND_SIZE - len(keep)), level_count(kickers)).astype(float)


@lru_cache(maxsize=24)
def draws(dice: Dice, kickers: bool, choosing: bool) -> Draws:
    """For a hand that is `choosing`, every keep, most dice first. Otherwise these dice are the keep."""
    keeps = hands.possible_keeps(dice)[::-1] if choosing else (dice,)
    return _draws(keeps, [_ends(keep, kickers) for keep in keeps])


@cache
def _lattice() -> tuple[list[Ints], Ints]:
    """For each size of keep, where one more die leads; and for each hand, its 31 keeps, sizes end to end."""
    codes = [_throws(count)[0] for count in range(HAND_SIZE + 1)]
    grown = [codes[size + 1].searchsorted(codes[size][:, None] + _FACE_CODES) for size in range(HAND_SIZE)]
    starts = np.cumsum([0, *map(len, codes)])
    dice = _FACE_CODES[np.array(_hands()) - 1]
    keeps = []
    for mask in range(1, 2**HAND_SIZE):
        kept = [at for at in range(HAND_SIZE) if mask >> at & 1]
        keeps.append(starts[len(kept)] + codes[len(kept)].searchsorted(dice[:, kept].sum(axis=1)))
    return grown, np.stack(keeps, axis=1)


def _keep_scores(score: Ints) -> Ints:
    """For each hand and keep, the mean score of the final hand, times 100,000 so that it stays whole."""
    grown, keeps = _lattice()
    by_size = [score * SIDES**HAND_SIZE]
    for step in reversed(grown):
        by_size.insert(0, by_size[0][step].sum(axis=1) // SIDES)
    return np.concatenate(by_size)[keeps]


def first_roll_counts() -> dict[Category, int]:
    """How many of the 100,000 first rolls make each hand."""
    counts = np.bincount(_categories(), _throws(HAND_SIZE)[1])
    return {category: int(count) for category, count in zip(CATEGORIES, counts, strict=True)}


def best_keep_chance(least: Category) -> Fraction:
    """The chance of this hand or better after one re-roll, keeping whatever gives the most of it."""
    best = _keep_scores((_categories() >= CATEGORIES.index(least)).astype(np.int64)).max(axis=1)
    return Fraction(int(best @ _throws(HAND_SIZE)[1]), SIDES ** (2 * HAND_SIZE))


@cache
def typical(kickers: bool) -> Draws:
    """How a hand not yet rolled will end, if it keeps whatever beats the most first rolls."""
    grown, keeps = _lattice()
    ways, level = _throws(HAND_SIZE)[1], levels(kickers)
    beats = np.bincount(level, ways).cumsum().astype(np.int64)[level]
    chosen = keeps[np.arange(len(keeps)), _keep_scores(beats).argmax(axis=1)]
    sizes = [len(_throws(count)[0]) for count in range(HAND_SIZE + 1)]
    kept = np.split(np.bincount(chosen, ways / ways.sum(), sum(sizes)), np.cumsum(sizes)[:-1])
    share = kept[0]
    for step, more in zip(grown, kept[1:], strict=True):
        share = more + np.bincount(step.ravel(), np.repeat(share / SIDES, SIDES))
    return _draws(((),), [np.bincount(level, share).astype(float)])
