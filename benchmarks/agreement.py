"""Long play on the real engine against what the solvers expect, under changed house rules too."""

import random
from functools import cache
from statistics import fmean, stdev

from tavern_dice import Game, Player, Step, new_game, read_step, throw
from tavern_dice.coach.solver import advise

ONLY_WHEN_NAMED = True
ROUNDS = 10_000
DEAL = "round; A: rolls 1 1 1 1 2; B: rolls 4 5 6 7 7; C: rolls 3 3 9 9 10; A: declares; B: stays; C: stays; A: stays"
STAYS = "B: stays; C: stays"
CASES = [
    ("devil-fives", {}, "round; A: spins B; B: rolls 5 5"),
    (
        "devil-fives",
        {"pittance": "37cp", "devil_fives": "rolled", "drinking": True},
        "round; A: spins B; B: rolls 1 5",
    ),
    ("devil-fives", {"offering": "3gp", "after_bargain": "three-showing"}, "round; A: spins B; B: rolls 5 5"),
    ("devil-fives", {"dearer_dice": True, "pick_ups": 9}, "round; A: spins B; B: rolls 1 5"),
    ("knucklebones", {}, f"{DEAL}; {STAYS}; A: rolls 1"),
    (
        "knucklebones",
        {"missed_death": "pays", "death_penalty": "raised-ante"},
        f"{DEAL}; {STAYS}; A: rolls 2",
    ),
    (
        "knucklebones",
        {"kickers": False, "max_raise": "1sp"},
        "round; A: rolls 2 4 6 9 9; B: rolls 3 5 7 9 9; C: rolls 2 3 8 8 10",
    ),
]


@cache
def best_step(game: Game) -> Step:
    return advise(game).best.step


def gain(start: Game, name: str, rng: random.Random) -> int:
    game = start
    while game.in_round:
        step = best_step(game) if game.pending().kind == "choice" else throw(game.pending(), rng)
        # Dice in order, so that positions met before are known again.
        game, _ = game.apply(Step(step.verb, step.player, tuple(sorted(step.dice)), step.amount, step.target))
    return game.player(name).means - start.player(name).means


def run() -> bool:
    met, rng = True, random.Random(1)
    for name, rules, steps in CASES:
        fixed = {"max_ante": "1gp"} if name == "knucklebones" else {}
        game = new_game(name, [Player(player, 10**8) for player in "ABC"], rules | fixed)
        for line in steps.split(";"):
            game, _ = game.apply(read_step(line, game))
        advice = advise(game)
        gains = [gain(game, advice.player, rng) for _ in range(ROUNDS)]
        best_step.cache_clear()
        errors = (fmean(gains) - advice.best.value) / (stdev(gains) / ROUNDS**0.5)
        met &= (near := abs(errors) < 3)
        figures = (
            f"solved {advice.best.value:+.1f}cp, played {fmean(gains):+.1f}cp, {errors:+.1f} standard errors"
        )
        print(f"  {name} {rules or 'as written'}: {figures}: {'met' if near else 'MISSED'}", flush=True)
    return met
