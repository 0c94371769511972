"""Cold tables and advice on unseen positions, against icepool's time for the best-keep chance."""

import random
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from multiprocessing import get_context
from statistics import median, quantiles

from benchmarks.peers import icepool_best_keep
from benchmarks.timing import cpu_seconds, verdict
from tavern_dice import Game, Player, Step, new_game, npc_step, throw
from tavern_dice.coach.solver import advise

POSITIONS = 200


def ours() -> Fraction:
    from tavern_dice.kits.knucklebones.solver.draws import best_keep_chance

    return best_keep_chance("hand-of-death")


def _timed(solve: Callable[[], Fraction]) -> float:
    import icepool  # noqa: F401  Neither side is timed while it imports.

    import tavern_dice.kits.knucklebones.solver.draws  # noqa: F401

    answers: list[Fraction] = []
    seconds = cpu_seconds(lambda: answers.append(solve()))
    if answers != [Fraction(5985527, 25000000)]:
        raise AssertionError(f"{solve.__name__} gave {answers[0]}")
    return seconds


def cold(solve: Callable[[], Fraction]) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(_timed, solve).result()


def deals(rng: random.Random, ones: bool) -> Iterator[Game]:
    """The Roller's bet, with no cap on raises: the largest tree of the round."""
    table, _ = new_game("knucklebones", "ABCD", {"max_ante": "1gp"}).apply(Step("round"))
    while True:
        game = table
        while game.pending().kind == "roll":
            step = throw(game.pending(), rng)
            if 1 in step.dice or not ones:
                game, _ = game.apply(step)
        yield game


def first_keeps(rng: random.Random) -> Iterator[Game]:
    """The first of four re-rolls. Whoever holds a 1 has declared, one time in two."""
    for game in deals(rng, ones=False):
        while game.pending().option("stays"):
            declaring = game.pending().option("declares") and rng.random() < 0.5
            game, _ = game.apply(Step("declares" if declaring else "stays", game.pending().player))
        if game.pending().option("keeps"):
            yield game


def devil_choices(rng: random.Random, preset: str, **rules: bool) -> Iterator[Game]:
    """One choice from each round, at tables with purses from 2gp to 50gp."""
    while True:
        players = [Player(name, rng.randint(200, 5000)) for name in "ABCD"]
        game, _ = new_game("devil-fives", players, rules, preset=preset).apply(Step("round"))
        choices = []
        while game.in_round:
            choosing = game.pending().kind == "choice"
            choices += [game] * choosing
            game, _ = game.apply(npc_step("random", game, rng) if choosing else throw(game.pending(), rng))
        yield from rng.sample(choices, min(1, len(choices)))


def run() -> bool:
    turns = [(cold(icepool_best_keep), cold(ours)) for _ in range(5)]
    peer, tables = (median(times) for times in zip(*turns, strict=True))
    met = verdict(
        "cold tables", f"{tables * 1000:.0f} ms against {peer * 1000:.0f} ms", tables / peer, most=0.1
    )
    rng = random.Random(1)
    for what, positions, goal in (
        ("betting, any deal", deals(rng, ones=False), 0.5),
        ("betting, everyone holds a 1", deals(rng, ones=True), 0.5),
        ("re-roll", first_keeps(rng), 0.05),
        ("Devil Fives", devil_choices(rng, "as-written"), 0.05),
        ("Devil Fives, lively", devil_choices(rng, "lively"), 0.05),
        ("Devil Fives, dearer dice", devil_choices(rng, "as-written", dearer_dice=True), 0.05),
    ):
        first = cpu_seconds(partial(advise, next(positions)))
        times = [cpu_seconds(partial(advise, next(positions))) for _ in range(POSITIONS)]
        slow = quantiles(times, n=100, method="inclusive")[-1]
        figures = f"median {median(times) * 1000:.1f} ms, 99th percentile {slow * 1000:.1f} ms"
        met &= verdict(what, f"first {first * 1000:.0f} ms, then {figures}", slow / peer, most=goal)
    return met
