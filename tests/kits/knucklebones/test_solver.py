"""The solver against the engine. A move must be worth just what the engine's next positions are worth."""

import random
from collections import Counter
from functools import cache
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest

from tavern_dice import Step
from tavern_dice.coach.solver import advise, win_chances
from tavern_dice.kits.knucklebones.solver.rerolls import Rerolls
from tavern_dice.kits.knucklebones.solver.rough import RoughField
from tests.support.helpers import after, bones, player, random_step


@cache
def throws(count):
    return Counter(tuple(sorted(dice)) for dice in product(range(1, 11), repeat=count))


class Oracle:
    """Everyone's chance and final means, by rolling every throw through the engine."""

    def __init__(self, searching=False):
        self.searching, self.known = searching, {}

    def __call__(self, game):
        if not game.in_round:
            return np.array([[p.name == game.winner for p in game.players], [p.means for p in game.players]])
        round_ = game.round
        # Earlier dice of a Count Off no longer matter, and there are too many of them to tell apart.
        dice = [h.count_off[-1:] * (place < round_.at) for place, h in enumerate(round_.lap)]
        hands = [(tuple(sorted(h.dice)), h.still_in, h.declared, h.paid) for h in round_.lap]
        key = (game.pending(), round_.tied, len(round_.lap[round_.at].count_off), *dice, *hands)
        if key not in self.known:
            self.known[key] = self.work_out(game)
        return self.known[key]

    def work_out(self, game):
        asked = game.pending()
        if asked.kind == "roll":
            rolls = throws(asked.count).items()
            total = sum(ways * self(game.apply(Step("rolls", asked.player, dice))[0]) for dice, ways in rolls)
            return total / 10**asked.count
        if self.searching:
            seat = game.bank.seat_of(asked.player)
            return max(
                (self(game.apply(step)[0]) for step in asked.steps()), key=lambda found: found[1, seat]
            )
        return figures(game, advise(game).best)


def figures(game, move):
    return np.array([[move.wins[p.name], move.values[p.name] + p.means] for p in game.players]).T


def check(game, oracle, fewest_kept=0):
    advice = advise(game)
    assert advice.exact
    for move in advice.moves:
        if move.step.verb != "keeps" or len(move.step.dice) >= fewest_kept:
            assert figures(game, move) == pytest.approx(oracle(game.apply(move.step)[0]), abs=1e-7), move.step


def dealt(hands, steps="", purses=(), **rules):
    names = "ABCDEFGH"[: hands.count(",") + 1]
    seated = [player(name, purse) for name, purse in zip(names, [*purses, *["50gp"] * 8], strict=False)]
    rolls = ";".join(f"{name}: rolls {hand}" for name, hand in zip(names, hands.split(","), strict=True))
    return after(bones(*seated, **rules), f"round; {rolls}; {steps}")


RULES = [{}, {"kickers": False, "missed_death": "pays", "death_penalty": "raised-ante"}]


@pytest.mark.parametrize("rules", RULES)
def test_brute_force_agrees_from_the_bet_to_the_end(rules):
    game = dealt("1 1 1 1 4, 7 7 7 7 7", "A: declares; B: stays; A: raises 1cp", max_raise="1cp", **rules)
    check(game, Oracle(searching=True))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("hands", "steps"),
    [
        ("3 5 7 5 5, 1 2 9 9 4", "A: stays; B: stays"),
        ("4 4 9 9 2, 4 4 9 9 3, 4 4 9 9 2", "A: stays; B: stays; C: stays"),
        ("2 3 4 5 9, 1 1 1 1 3", "A: stays; B: declares; A: stays; B: raises 1gp; A: stays"),
        ("1 1 1 1 1, 1 1 1 1 6, 5 6 7 8 8", "A: declares; B: stays; C: stays; A: stays; B: stays; C: stays"),
        (
            "1 1 1 1 1, 1 1 1 9 2, 1 1 1 1 2, 6 7 8 9 9",
            "A: stays; B: stays; C: declares; D: stays; A: stays; B: stays; C: stays; D: stays",
        ),
    ],
)
def test_each_keep_is_worth_what_it_leads_to(hands, steps, rules):
    game = dealt(hands, steps, purses=("7gp", "3gp 3cp"), **rules)
    oracle = Oracle()
    check(game, oracle, fewest_kept=4)
    while game.in_round and game.phase != "count-off":
        assert list(win_chances(game).chances.values()) == pytest.approx(oracle(game)[0])
        if game.phase == "keep":
            step = Step("keeps", game.pending().player, game.pending().options[0].picks[-1])
        else:
            step = Step("rolls", game.pending().player, (1,) * game.pending().count)
        game, _ = game.apply(step)


def test_two_declarers_who_may_both_hit():
    steps = "A: declares; B: stays; C: stays; A: stays; B: declares; C: stays; A: stays; B: stays"
    check(
        dealt("1 1 1 1 2, 1 1 1 1 3, 2 3 4 5 7", steps, purses=("50gp", "4gp"), missed_death="pays"), Oracle()
    )


@pytest.mark.parametrize("seed", range(12))
def test_each_bet_is_worth_what_it_leads_to(seed):
    rng = random.Random(seed)
    count = 2 + seed % 3
    # Only the first may hold 1s among three or four, where later declarations are estimated.
    hands = [
        " ".join(str(1 if die < 3 * (at == 0 or count == 2) else rng.randint(2, 10)) for die in range(5))
        for at in range(count)
    ]
    purses = [rng.choice(["2gp 7cp", "6gp", "50gp"]) for _ in hands]
    game = dealt(",".join(hands), "", purses, max_raise=rng.choice(["none", "1gp"]), **RULES[seed % 4 // 2])
    oracle = Oracle()
    while game.phase in ("raise", "answer", "settle"):
        check(game, oracle)
        step = random_step(game, rng)
        game, _ = game.apply(random_step(game, rng) if "out" in step.verb else step)


def test_a_count_off_at_every_die():
    game = dealt(",".join(["2 3 4 5 6"] * 3), "A: stays; B: stays; C: stays")
    game, oracle = after(game, ";".join(f"{name}: keeps all" for name in "ABC")), Oracle()
    for face in (7, 7, 7, 1, 4, 4, 9, 9, 2, 2, 10, 3):
        assert list(win_chances(game).chances.values()) == pytest.approx(oracle(game)[0], abs=1e-12)
        game, _ = game.apply(Step("rolls", game.pending().player, (face,)))
    assert game.winner == "B"


def test_a_crowds_bets_share_their_showdowns_and_its_keeps_share_their_ties():
    hands = "2 2 5 7 9, 3 3 4 8 9, 2 4 6 8 10, 5 5 7 7 9, 2 3 4 5 9, 6 6 6 2 3, 4 7 8 9 9, 3 5 7 9 10"
    game = dealt(hands, seats=8)
    late = after(game, "A: stays; B: raises 1gp; C: stays; D: stays; E: stays; F: stays; G: stays")
    advise(game)
    with patch.object(RoughField, "__init__", autospec=True, side_effect=RoughField.__init__) as estimated:
        advise(late)
    assert estimated.call_count == 0
    with patch.object(Rerolls, "_rolled", autospec=True, side_effect=Rerolls._rolled) as solved:
        advise(after(game, ";".join(f"{name}: stays" for name in "ABCDEFGH")))
    assert 0 < solved.call_count <= 8 * 7 / 2


def test_the_cheapest_raise_that_does_the_job_comes_first():
    moves = advise(dealt("9 9 9 9 9, 2 3 5 8 10")).moves
    raises = [move for move in moves if move.step.verb == "raises"]
    assert [move.step.amount for move in raises] == [100, 300, 4900]
    assert moves[0] is raises[0]


def test_a_declarer_changes_the_best_keep():
    hands, stays = "2 3 4 10 10, 1 1 1 1 3", "A: stays; B: declares; A: stays; B: stays"
    moves = advise(dealt(hands, stays)).moves
    assert moves[0].win < max(move.win for move in moves)


def test_answers_say_when_they_are_estimates():
    assert advise(dealt("2 3 4 5 9, 1 2 3 7 7")).exact
    assert not advise(dealt("2 3 4 5 9, 1 2 3 7 7, 2 2 5 8 9")).exact
    assert not advise(dealt(",".join(["2 3 4 5 9"] * 5), seats=5)).exact
    assert not advise(after(bones(max_ante="3gp"), "round")).exact
    assert not win_chances(after(bones(), "round; A: rolls 2 3 4 5 9")).exact


def test_the_estimate_for_a_crowd_is_near_the_exact_chances():
    crowd = dealt("3 5 7 5 5, 1 2 9 9 4, 2 4 6 8 10, 3 3 8 8 9, 4 5 6 7 7", seats=5)
    staying = next(move for move in advise(crowd).moves if move.step.verb == "stays")
    exact = win_chances(crowd)
    assert exact.exact
    assert staying.wins == pytest.approx(exact.chances, abs=0.04)


@pytest.mark.parametrize(("change", "best"), [(True, "stays"), (False, "out")])
def test_a_ring_is_not_staked_for_a_small_pot_where_it_fetches_no_change(change, best):
    game = bones("A", player("B", "1gp", ring="40gp"), change=change)
    advice = advise(after(game, "round; A: rolls 2 4 6 9 9; B: rolls 3 3 4 6 10; A: raises 1sp"))
    assert advice.exact == change
    assert advice.best.step.verb == best
