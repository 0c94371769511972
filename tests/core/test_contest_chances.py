"""The chances that the manual gives, worked out exactly by playing the engine down every branch."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace

from tavern_dice import Step
from tavern_dice.core.contest import Contest, Entrant
from tavern_dice.core.contests.play import BEGIN, asked_by, played
from tavern_dice.core.contests.race import POST

FACES = range(1, 21)


def begun(shape, count):
    return played(Contest(shape, "It", entrants=tuple(Entrant(str(n)) for n in range(count))), BEGIN, [])


def checked(contest, total):
    return played(contest, Step.with_number("checks", contest.acting.name, total), [])


def with_best_play(shape, count, modifier=2):
    """Each entrant's chance, and last the number of checks. Moves that are as good are taken equally often."""

    def bare(contest):
        entrants = tuple(replace(entrant, total=None) for entrant in contest.entrants)
        return replace(contest, entrants=entrants, checks=contest.checks * (shape == "best-try"))

    @cache
    def worth(contest):
        if contest.phase == "over":
            return np.array([*(entrant.name == contest.winner for entrant in contest.entrants), 0], float)
        if contest.checking:
            ways = Counter(bare(checked(contest, face + modifier)) for face in FACES)
            return sum(worth(after) * times / 20 for after, times in ways.items()) + np.eye(count + 1)[-1]
        found = [worth(played(contest, step, [])) for step in asked_by(contest).steps()]
        best = max(figures[contest.turn] for figures in found)
        return np.mean([figures for figures in found if figures[contest.turn] > best - 1e-12], axis=0)

    return worth(begun(shape, count))


@pytest.mark.parametrize(("shape", "least", "most"), [("knockout", 23, 29), ("best-try", 23, 27)])
def test_the_order_of_entry_is_worth_little(shape, least, most):
    percents = [round(100 * chance) for chance in with_best_play(shape, 4)[:-1]]
    assert (min(percents), max(percents)) == (least, most)


@pytest.mark.parametrize(("count", "throws"), [(2, 2), (5, 8)])
def test_the_length_of_a_knockout(count, throws):
    assert round(with_best_play("knockout", count, modifier=0)[-1]) == throws


def tug(edge):
    """The first entrant's chance, and the number of bouts."""
    leads = range(-2, 3)
    onward, ending = np.zeros((5, 5)), np.zeros((5, 2))
    for lead in leads:
        start = replace(begun("tug", 2), entrants=(Entrant("0", score=2 + lead), Entrant("1", score=2)))
        for first in FACES:
            for after in (checked(checked(start, first + edge), second) for second in FACES):
                ending[lead] += (after.winner == "0") / 400, 1 / 400
                if after.phase != "over":
                    onward[lead, after.entrants[0].score - after.entrants[1].score] += 1 / 400
    return np.linalg.solve(np.eye(5) - onward, ending)[0]


def test_the_chances_and_the_length_of_a_tug():
    assert [round(100 * tug(edge)[0]) for edge in (0, 2, 5)] == [50, 74, 94]
    assert round(tug(0)[1]) == 6


@pytest.mark.parametrize(("count", "modifier"), [(2, 0), (4, 0), (4, 2)])
def test_a_race_takes_four_or_five_legs(count, modifier):
    """Until someone is past the post. A tie there adds about one leg in twenty."""
    distances, legs = np.ones(1), 0.0
    while short := distances[:POST].sum():
        legs += short**count
        distances = np.convolve(distances, [0] * (1 + modifier) + [1 / 20] * 20)
    assert round(legs) in (4, 5)
