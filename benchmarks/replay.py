"""Reading and replaying a record of 100,000 steps, against one of 10,000."""

import random
from functools import partial
from statistics import median

from benchmarks.timing import cpu_seconds, verdict
from tavern_dice import Player, Record, Step, new_game, npc_step, read_record, throw


def record_text(name: str, length: int) -> str:
    opening = game = new_game(name, [Player(player, 10**9) for player in "ABCD"])
    rng, steps = random.Random(1), list[Step]()
    while len(steps) < length:
        if not game.in_round:
            steps.append(Step("round"))
        else:
            steps.append(
                npc_step("steady", game, rng) if game.pending().options else throw(game.pending(), rng)
            )
        game, _ = game.apply(steps[-1])
    return Record(opening=opening, steps=tuple(steps), game=game).to_toml()


def run() -> bool:
    met = True
    for name in ("knucklebones", "devil-fives"):
        reads = [partial(read_record, record_text(name, length)) for length in (10_000, 100_000)]
        short, long = map(median, zip(*(map(cpu_seconds, reads) for _ in range(3)), strict=True))
        met &= verdict(name, f"{long:.2f} s against {short:.2f} s", long / short, most=15)
    return met
