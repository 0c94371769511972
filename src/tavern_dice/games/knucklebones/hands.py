"""Ranking five d10, with 1s wild."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import Literal, get_args

from msgspec import Struct

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.steps import Dice

WILD = 1
HAND_SIZE = 5
SIDES = 10

Category = Literal[
    "high-dice",
    "pair",
    "three-of-a-kind",
    "two-pair",
    "four-of-a-kind",
    "bread-basket",
    "hand-of-death",
    "straight",
    "rich-palm",
]
CATEGORIES: tuple[Category, ...] = get_args(Category)
"""From low to high."""

_BY_SHAPE: dict[Dice, Category] = {
    (1, 1, 1, 1, 1): "high-dice",
    (2, 1, 1, 1): "pair",
    (3, 1, 1): "three-of-a-kind",
    (2, 2, 1): "two-pair",
    (4, 1): "four-of-a-kind",
    (3, 2): "bread-basket",
    (5,): "rich-palm",
}
# How many of the dice, as they play, make the hand. The rest only break ties.
_CORE: dict[Category, int] = {
    "high-dice": 1,
    "pair": 2,
    "three-of-a-kind": 3,
    "two-pair": 4,
    "four-of-a-kind": 4,
}


class Hand(Struct, frozen=True):
    category: Category
    plays: Dice
    """The dice as they count, in the order in which they are compared."""
    wilds: Dice
    """What each 1 plays as."""

    @property
    def core(self) -> Dice:
        """The dice that make the hand, without those that only break ties."""
        return self.plays[: _CORE.get(self.category, HAND_SIZE)]

    def strength(self, kickers: bool = True) -> tuple[int, ...]:
        """Greater for the better hand, and equal for a tie."""
        return (CATEGORIES.index(self.category), *(self.plays if kickers else self.core))


def rank_hand(dice: Iterable[int]) -> Hand:
    """The best hand that five d10 make."""
    return _rank(tuple(sorted(dice)))


@cache
def _rank(dice: Dice) -> Hand:
    if len(dice) != HAND_SIZE:
        raise Unreadable(f"A hand is five dice, not {len(dice)}.")
    for face in dice:
        if face not in range(1, SIDES + 1):
            raise Unreadable(f"A d10 has no {face}.")
    natural = [face for face in dice if face != WILD]
    if not natural:
        return Hand("hand-of-death", dice, dice)
    faces = _best_faces(natural)
    plays = tuple(sorted(faces, key=lambda face: (faces.count(face), face), reverse=True))
    category = _BY_SHAPE[tuple(plays.count(face) for face in dict.fromkeys(plays))]
    if category == "high-dice" and plays[0] - plays[-1] == HAND_SIZE - 1:
        category = "straight"
    return Hand(category, plays, without(plays, tuple(natural)))


def _best_faces(natural: list[int]) -> list[int]:
    """Five faces: the natural dice, given ascending, and the best use of the wilds."""
    wilds = HAND_SIZE - len(natural)
    distinct = set(natural)
    low, high = natural[0], natural[-1]
    if not wilds or len(distinct) == 1:
        return natural + [high] * wilds
    if len(distinct) == len(natural) and high - low < HAND_SIZE:
        top = min(SIDES, low + HAND_SIZE - 1)
        return list(range(top, top - HAND_SIZE, -1))
    if len(distinct) == 2:
        return [low] * 3 + [high] * 2 if natural.count(low) == 3 else [high] * 3 + [low] * 2
    # Two pair beats three of a kind here, so each wild pairs the highest lone die.
    return natural + [face for face in reversed(natural) if natural.count(face) == 1][:wilds]


def without(dice: Dice, taken: Dice) -> Dice:
    """The dice that remain once some of them are taken away."""
    rest = list(dice)
    for face in taken:
        rest.remove(face)
    return tuple(rest)


@cache
def possible_keeps(dice: Dice) -> tuple[Dice, ...]:
    """Every distinct way to keep one to five of these ascending dice, fewest first."""
    return tuple(dict.fromkeys(keep for n in range(1, HAND_SIZE + 1) for keep in combinations(dice, n)))
