"""The same work done with the libraries that Tavern Dice is measured against."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations

from tavern_dice.core.steps import Dice


def icepool_best_keep() -> Fraction:
    """The best-keep chance of five 1s, a straight or a Rich Palm. Each distinct keep is worked out once."""
    import icepool

    d10 = icepool.Die(range(1, 11))

    @cache
    def good(dice: Dice) -> bool:
        natural = [face for face in dice if face != 1]
        faces = set(natural)
        return len(faces) <= 1 or (len(faces) == len(natural) and max(faces) - min(faces) < 5)

    @cache
    def throws(count: int) -> "icepool.Die[Dice]":
        return d10.pool(count).expand() if count else icepool.Die([()])

    @cache
    def chance(keep: Dice) -> Fraction:
        return (
            throws(5 - len(keep))
            .map(lambda roll: good(tuple(sorted(keep + roll))), star=False)
            .probability(True)
        )

    def best(hand: Dice) -> Fraction:
        return max(chance(keep) for count in range(1, 6) for keep in combinations(hand, count))

    return Fraction(throws(5).map(best, star=False).mean())


def pokerkit_hand(rng: random.Random) -> None:
    """One four-player hand of fixed-limit hold'em, each action chosen evenly among those allowed."""
    from pokerkit import Automation, FixedLimitTexasHoldem

    state = FixedLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, 4, 200, 4)
    while state.status:
        actions = [state.check_or_call]
        if state.can_fold():
            actions.append(state.fold)
        if state.can_complete_bet_or_raise_to():
            actions.append(state.complete_bet_or_raise_to)
        rng.choice(actions)()
