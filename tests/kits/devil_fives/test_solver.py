"""The solver against the engine. Every position must be worth just what the engine's next ones are worth."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

from tavern_dice import Step, TavernError
from tavern_dice.coach.solver import advise, hint
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.kits.devil_fives.solver.advice import prospects
from tavern_dice.kits.devil_fives.solver.limited import Limited
from tavern_dice.kits.devil_fives.solver.positions import rolling
from tests.support.helpers import after, devil, player, random_step

VARIANTS = [
    {"devil_fives": comes, "after_bargain": ends}
    for comes, ends in product(("showing", "rolled"), ("any-five", "three-showing"))
]
LIVELY = {"pick_ups": 1, "dearer_dice": True}
LIMITED = [
    LIVELY,
    {**VARIANTS[3], "pick_ups": 2, "dearer_dice": True},
    {"pick_ups": 0, "dearer_dice": True},
    {**VARIANTS[1], "pick_ups": 3},
]
LONGEST = {"pick_ups": 9, "dearer_dice": True}
ENDLESS = {"pick_ups": "any", "dearer_dice": True}


def solved(game):
    """Everyone's chance and final means."""
    if not game.in_round:
        return np.array([[p.name == game.winner, p.means] for p in game.players], float)
    wins, gains = prospects(game)
    return np.array([[wins[p.name], gains[p.name] + p.means] for p in game.players])


def one_step_on(game, worth):
    asked = game.pending()
    if asked.kind == "choice":
        found = [worth(game.apply(step)[0]) for step in asked.steps() if step.verb != "refuses"]
        return max(found, key=lambda figures: figures[game.seat, 1])
    steps = [Step("spins", asked.player, target=name) for name in asked.targets] or [
        Step("rolls", asked.player, dice) for dice in product(range(1, 7), repeat=asked.count)
    ]
    return np.mean([worth(game.apply(step)[0]) for step in steps], axis=0)


TABLES = [(2, "1cp", "5gp"), (3, "1gp", "37cp"), (4, "1gp", "1sp"), (10, "25gp", "1cp")]


@pytest.mark.parametrize(("table", "rules"), [*product(TABLES, VARIANTS + LIMITED), (TABLES[3], LONGEST)])
def test_every_position_is_worth_what_it_leads_to(table, rules):
    players, offering, pittance = table
    rng = random.Random(players)
    seated = [player(name, "10000000gp") for name in "ABCDEFGHIJ"[:players]]
    game = devil(*seated, offering=offering, pittance=pittance, drinking=players == 3, **rules)
    for _ in range(90):
        if game.in_round:
            assert solved(game) == pytest.approx(one_step_on(game, solved), rel=0, abs=1e-5)
        step = random_step(game, rng)
        if step.verb != "refuses" and (step.verb != "passes" or rng.random() < 0.2):
            game, _ = game.apply(step)


@pytest.mark.parametrize(
    ("rules", "purse"),
    [
        *[(VARIANTS[0], "1gp 5sp"), (VARIANTS[0], "5gp"), (VARIANTS[3], "5gp"), (VARIANTS[2], "2gp")],
        *product(LIMITED, ("1gp 8sp", "6gp", "30gp")),
        (LONGEST, "30gp"),
        (ENDLESS, "3000gp"),
    ],
)
def test_brute_force_agrees_on_a_turn_with_a_short_purse(rules, purse):
    known = {}

    def search(game):
        if not game.player("B").in_game:
            return np.array([[0, game.player("B").means]] * 3)
        if game.phase in ("spin", "over"):
            return solved(game)
        turn = game.turn
        key = (
            game.phase,
            game.pot,
            *sorted(turn.dice),
            min(turn.fives_rolled, 2),
            turn.bargained,
            turn.bought,
        )
        if key not in known:
            known[key] = one_step_on(game, search)
        return known[key]

    game = after(devil("A", player("B", purse), "C", pittance="25cp", **rules), "round; A: spins B")
    assert solved(game)[1] == pytest.approx(search(game)[1])


def test_a_roller_who_would_be_ousted_is_told_to_pass():
    game = after(devil("A", player("B", "1gp 1sp"), "C"), "round; A: spins B; B: rolls 1 2")
    assert [(move.step.verb, move.win) for move in advise(game).moves][1] == ("buys", 0)
    assert not advise(game).exact


def test_among_sure_wins_the_spare_die_is_picked_up():
    steps = "round; A: spins B; B: rolls 1 2; B: buys; B: rolls 3; B: buys; B: rolls 3; B: buys; B: rolls {}"
    assert hint(after(devil(), steps.format(3))).move == "buys 3"
    assert hint(after(devil(), steps.format(5))).move == "buys 5"


def test_refusing_is_listed_and_never_advised():
    game = after(devil(drinking=True, offering="1cp", pittance="5gp"), "round; A: spins B; B: rolls 5 6")
    assert [move.step.verb for move in advise(game).moves] == ["refuses", "drinks"]
    assert hint(game).move == "drinks"


@pytest.mark.parametrize(("change", "best"), [(True, "bargains"), (False, "passes")])
def test_a_ring_is_not_bargained_away_where_it_fetches_no_change(change, best):
    game = devil("A", player("B", "2gp", ring="90gp"), "C", change=change)
    steps = "round; A: spins B; B: rolls 5 6; B: buys; B: rolls 6; B: buys; B: rolls 5"
    assert hint(after(game, steps)).move == best


@pytest.mark.parametrize(("players", "rules"), [(2, {**VARIANTS[3], **LONGEST}), (4, LONGEST)])
def test_a_spin_is_worth_what_it_leads_to_at_every_size_of_offering(players, rules):
    seated = [player(name, "10000000gp") for name in "ABCD"[:players]]
    for offering in np.unique(np.geomspace(1, 10**6, 50, dtype=int)):
        game = after(devil(*seated, offering=f"{offering}cp", pittance="1cp", **rules), "round")
        assert solved(game) == pytest.approx(one_step_on(game, solved), rel=0, abs=1e-5)


@pytest.mark.parametrize(("purse", "exact"), [("820gp", True), ("820gp 1sp", False)])
def test_only_someone_who_could_pay_for_a_thirteenth_die_makes_the_answer_an_estimate(purse, exact):
    game = after(devil("A", player("B", purse), "C", "D", **ENDLESS), "round; A: spins C; C: rolls 1 2")
    advice = advise(game)
    assert advice.exact == exact
    assert advice.assumes.endswith("No later turn buys more than 12 dice.")


def test_with_no_limit_on_pick_ups_a_spin_hands_out_turns_of_twelve_dice():
    seated = [player(name, "10000000gp") for name in "ABCD"]
    endless, longest = (after(devil(*seated, **rules), "round") for rules in (ENDLESS, LONGEST))
    assert solved(endless) == pytest.approx(one_step_on(longest, solved), rel=0, abs=1e-5)
    assert advise(after(longest, "A: spins B; B: rolls 1 2")).exact


@pytest.mark.parametrize("rules", [*VARIANTS, LIVELY])
def test_a_question_about_any_dice_is_answered_or_refused_in_words(rules):
    refused = {}
    for count, bargained in product((2, 3, 4, 5), (False, True)):
        for dice in combinations_with_replacement(range(1, 7), count):
            try:
                assert advise(rolling(DevilFivesRules(**rules), dice, 4, None, bargained)).exact
            except TavernError as error:
                refused[dice, bargained] = str(error)
    assert refused[(5, 5, 5), False] == "No turn has a choice to make with 5 5 5 without a bargain."
    assert refused[(1, 2), True] == "No turn has a choice to make with 1 2 after a bargain."
    assert not refused.keys() & {((1, 5, 5), True), ((1, 1, 2, 5, 5), False), ((1, 1, 2, 2, 2), True)}


def test_questions_asked_at_once_get_the_answers_that_they_would_get_alone():
    rules = DevilFivesRules(pick_ups=5, dearer_dice=True, pittance=7)
    alone, shared, pots = Limited(2, rules), Limited(2, rules), range(2000, 0, -97)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(shared.spinner, pots)) == list(map(alone.spinner, pots))
