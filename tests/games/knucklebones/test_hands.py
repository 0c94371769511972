from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from tavern_dice import Unreadable, rank_hand
from tavern_dice.kits.knucklebones.hand_names import hand_name, why_better

COUNTS = {
    "high-dice": 14520,
    "pair": 42840,
    "three-of-a-kind": 5040,
    "two-pair": 25680,
    "four-of-a-kind": 360,
    "bread-basket": 5600,
    "hand-of-death": 1,
    "straight": 5680,
    "rich-palm": 279,
}


def natural(faces):
    """(rank, the faces that make the hand, the other faces), straight from the list of hands."""
    of = {n: sorted((f for f in set(faces) if faces.count(f) == n), reverse=True) for n in range(1, 6)}
    if of[5]:
        return 8, of[5], []
    if sorted(faces) == list(range(min(faces), min(faces) + 5)):
        return 7, [max(faces)], []
    if of[3] and of[2]:
        return 5, of[3] + of[2], []
    if of[4]:
        return 4, of[4], of[1]
    if len(of[2]) == 2:
        return 3, of[2], of[1]
    if of[3]:
        return 2, of[3], of[1]
    return (1, of[2], of[1]) if of[2] else (0, of[1][:1], of[1][1:])


@cache
def brute_force(dice):
    if dice == (1,) * 5:
        return 6, [], []
    return max(natural(faces) for faces in product(*(range(2, 11) if d == 1 else [d] for d in dice)))


def test_every_roll_ranks_as_brute_force_does():
    found = Counter()
    for dice in product(range(1, 11), repeat=5):
        category = rank_hand(dice).category
        assert category == list(COUNTS)[brute_force(tuple(sorted(dice)))[0]]
        found[category] += 1
    assert found == COUNTS


@pytest.mark.parametrize("kickers", [True, False])
def test_hands_order_and_tie_as_brute_force_does(kickers):
    pairs = {
        (rank_hand(dice).strength(kickers), repr(brute_force(dice)[: 2 + kickers])): brute_force(dice)[
            : 2 + kickers
        ]
        for dice in combinations_with_replacement(range(1, 11), 5)
    }
    assert len(pairs) == len({ours for ours, _ in pairs}) == len({theirs for _, theirs in pairs})
    assert [pairs[key] for key in sorted(pairs)] == sorted(pairs.values())
    assert not kickers or len(pairs) == 1288


def test_a_hand_plays_as_its_own_dice_with_the_wilds_filled_in():
    for dice in combinations_with_replacement(range(1, 11), 5):
        hand = rank_hand(dice)
        assert sorted(hand.plays) == sorted([d for d in dice if d != 1] + list(hand.wilds))
        assert rank_hand(hand.plays).strength() == hand.strength()


@pytest.mark.parametrize(
    ("dice", "name"),
    [
        ((5, 2, 5, 2, 5), "Bread Basket, fives over twos"),
        ((1, 5, 5, 7, 9), "Two pair, nines and fives"),
        ((1, 1, 8, 9, 10), "Straight, six to ten"),
        ((1, 1, 1, 1, 6), "Rich Palm, sixes"),
        ((2, 3, 4, 5, 7), "No pair, seven high"),
    ],
)
def test_names(dice, name):
    assert hand_name(rank_hand(dice)) == name


@pytest.mark.parametrize(
    ("best", "other", "why"),
    [
        ((2, 2, 3, 3, 5), (9, 9, 9, 2, 3), "Two pair beats Three of a kind"),
        ((9, 9, 5, 5, 2), (9, 9, 4, 4, 8), "fives beat fours"),
        ((9, 9, 5, 5, 3), (9, 9, 5, 5, 2), "the other dice decide, and 3 beats 2"),
        ((3, 4, 5, 6, 7), (2, 3, 4, 5, 6), "the top die decides, and 7 beats 6"),
    ],
)
def test_reasons(best, other, why):
    assert why_better(rank_hand(best), rank_hand(other)) == why


@pytest.mark.parametrize("dice", [(1, 2, 3, 4), (1, 2, 3, 4, 11), (0, 2, 3, 4, 5)])
def test_what_is_no_hand_is_refused(dice):
    with pytest.raises(Unreadable):
        rank_hand(dice)
