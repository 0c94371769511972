"""Random four-player rounds a second on one core, against PokerKit's fixed-limit hands."""

import random
from functools import partial
from statistics import median

from benchmarks.peers import pokerkit_hand
from benchmarks.timing import cpu_seconds, verdict
from tavern_dice import Game, Step, new_game, npc_step, throw

GOALS = {"knucklebones": 8, "devil-fives": 4}
ROUNDS, HANDS, TURNS = 1500, 200, 7


def play(table: Game, rng: random.Random) -> None:
    for _ in range(ROUNDS):
        game, _ = table.apply(Step("round"))
        while game.in_round:
            asked = game.pending()
            game, _ = game.apply(
                npc_step("random", game, rng) if asked.kind == "choice" else throw(asked, rng)
            )


def run() -> bool:
    rng = random.Random(1)
    work = {name: partial(play, new_game(name, "ABCD"), rng) for name in GOALS}
    work["PokerKit"] = lambda: [pokerkit_hand(rng) for _ in range(HANDS)]
    # Taken in turn, so that a busy moment falls on all alike. The first turn warms up.
    turns = [{name: cpu_seconds(job) for name, job in work.items()} for _ in range(TURNS + 1)][1:]
    peer = HANDS / median(turn["PokerKit"] for turn in turns)
    met = True
    for name, goal in GOALS.items():
        ours = ROUNDS / median(turn[name] for turn in turns)
        met &= verdict(name, f"{ours:,.0f} rounds against {peer:,.0f} hands", ours / peer, least=goal)
    return met
