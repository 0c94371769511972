"""The published figures, and icepool as an outside reference."""

from fractions import Fraction

import icepool
import pytest

from tavern_dice import rank_hand
from tavern_dice.coach.solver import advise
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.games.knucklebones.rules import KnucklebonesRules
from tavern_dice.kits.devil_fives.solver.sheets import first_spinner_net, four_gods_chance, turn_chance
from tavern_dice.kits.knucklebones.solver.count_off import count_off
from tavern_dice.kits.knucklebones.solver.draws import (
    best_keep_chance,
    first_roll_counts,
    level_count,
    typical,
)
from tavern_dice.kits.knucklebones.solver.positions import rerolling
from tests.support.helpers import after, bones, devil


def test_first_rolls():
    assert list(first_roll_counts().values()) == [14520, 42840, 5040, 25680, 360, 5600, 1, 5680, 279]
    assert level_count(True) == 1288


def test_the_best_keep_for_a_great_hand():
    assert best_keep_chance("hand-of-death") == Fraction(5985527, 25000000)
    assert best_keep_chance("straight") == Fraction(4787881, 20000000)


def test_a_typical_hand_improves_on_its_first_roll():
    ends = typical(True).at[:, 0]
    assert ends.sum() == pytest.approx(1)
    assert 279 / 100_000 < ends[-9:].sum() <= best_keep_chance("rich-palm")


def test_count_off():
    assert count_off(2) == pytest.approx((0.4945025745, 0.5054915206), abs=1e-12)


def test_three_fives_first_and_last():
    last = advise(rerolling(KnucklebonesRules(), (3, 5, 7, 5, 5), [(9, 9, 4, 4, 2)], [])).best
    first = advise(rerolling(KnucklebonesRules(), (3, 5, 7, 5, 5), [], [(1, 2, 9, 9, 4)])).best
    assert last.step.move == first.step.move == "keeps 5 5 5"
    assert (last.win, first.win) == pytest.approx((0.44, 0.2624))


def test_value_counts_the_whole_pot_and_no_earlier_payment():
    steps = "round; A: rolls 3 5 7 5 5; B: rolls 1 2 9 9 4; A: raises 2gp; B: stays"
    assert advise(after(bones("A", "B"), steps)).best.value == pytest.approx(157.44)


def test_four_gods():
    assert (four_gods_chance(4), four_gods_chance(5)) == (Fraction(209, 1296), Fraction(1453, 3888))


def test_a_turn():
    chances = [turn_chance(DevilFivesRules(), bargaining) for bargaining in (False, True)]
    assert chances == pytest.approx([0.8037551, 0.9082322], abs=5e-8)


def test_the_first_spinner_loses():
    nets = [first_spinner_net(DevilFivesRules(), players) for players in (2, 3, 4, 6)]
    assert nets == pytest.approx([-75.587, -79.135, -80.380, -81.400], abs=5e-4)


def test_the_devil_on_the_opening_roll():
    moves = advise(after(devil(*"ABCD"), "round; A: spins B; B: rolls 5 5")).moves
    assert [move.step.move for move in moves] == ["passes", "bargains"]
    assert [move.value for move in moves] == pytest.approx([19.620, -90.589], abs=5e-4)


@pytest.mark.parametrize("kickers", [True, False])
def test_icepool_agrees_on_every_keep(kickers):
    rival = (2, 4, 4, 9, 9)
    to_beat = rank_hand(rival).strength(kickers)
    for move in advise(rerolling(KnucklebonesRules(kickers=kickers), (1, 4, 6, 9, 9), [rival], [])).moves:
        kept = move.step.dice
        rolls = icepool.d10.pool(5 - len(kept)).expand() if len(kept) < 5 else icepool.Die([()])
        ends = rolls.map(lambda roll, kept=kept: rank_hand(kept + roll).strength(kickers), star=False)
        expected = ends.probability(">", to_beat) + ends.probability(to_beat) * 0.5054915206
        assert move.win == pytest.approx(expected, abs=1e-12)


def test_icepool_agrees_on_a_turn_without_bargains():
    def roll(dice, face):
        if len(dice) == 5:
            spare = 5 if 5 in dice else next(god for god in dice if dice.count(god) > 1)
            dice = dice[: dice.index(spare)] + dice[dice.index(spare) + 1 :]
        dice = tuple(sorted((*dice, face)))
        if len({*dice} - {5, 6}) + dice.count(6) >= 4:
            return ("won",)
        return ("passed",) if dice.count(5) > 1 else dice

    # As text, so that icepool can sort the finished turns among the unfinished.
    def step(state, face):
        return state if state.isalpha() else "".join(map(str, roll(tuple(map(int, state)), face)))

    ends = icepool.map(step, icepool.Die(list("123456")), icepool.d6, repeat=60)
    assert turn_chance(DevilFivesRules(), False) == pytest.approx(ends.probability("won"), abs=1e-8)
