"""Short ways to set up and play a game in a test."""

import os
import random
import subprocess
import sys
from pathlib import Path

from tavern_dice import Player, Step, Valuable, narrate, new_game, parse_amount, read_step, throw
from tavern_dice.core.contest import SHAPES
from tavern_dice.registry import games

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
COMMAND = [sys.executable, "-m", "tavern_dice"]


def player(name, purse="50gp", **valuables):
    return Player(
        name, parse_amount(purse), tuple(Valuable(n, parse_amount(w)) for n, w in valuables.items())
    )


def played(game, steps):
    """The game after steps parted by semicolons, and the story that they tell."""
    story = []
    for line in filter(None, map(str.strip, steps.split(";"))):
        game, events = game.apply(read_step(line, game))
        story += narrate(events)
    return game, "\n".join(story)


def after(game, steps):
    return played(game, steps)[0]


def devil(*players, **rules):
    return new_game("devil-fives", players or ("A", "B", "C"), rules)


def bones(*players, **rules):
    return new_game("knucklebones", players or ("A", "B", "C"), {"max_ante": "1gp", **rules})


def coins(game):
    return [p.coin for p in game.players]


def random_step(game, rng):
    asked = game.pending()
    if asked.kind in ("roll", "spin"):
        return throw(asked, rng)
    option = rng.choice(asked.options)
    if option.most:
        amount = rng.choice([option.least, option.most, rng.randint(option.least, option.most)])
        return Step(option.verb, asked.player, amount=amount)
    return rng.choice(option.steps(asked.player))


def run(*arguments, typed="", env=None, cwd=None):
    """The real command, at 80 columns."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "COLUMNS": "80", "PYTHONIOENCODING": "utf-8", **(env or {})},
        cwd=cwd,
        timeout=120,
    )


def command_after(setup):
    """The real command, with some Python run first."""
    return [sys.executable, "-c", f"{setup}\nfrom tavern_dice.cli.main import main; main()"]


def modest_move(moves: list[str], rng: random.Random) -> str:
    """Any verb, but the least amount, so that nobody goes broke and the game never ends."""
    verb = rng.choice(sorted({move.split()[0] for move in moves}))
    same = [move for move in moves if move.startswith(verb)]
    return same[0] if verb in ("raises", "antes") else rng.choice(same)


TOY = "tests.support.high_die"
EVERY_GAME = [*games(), "high-die"]
"""With the toy, for tests that use the `third_game` fixture."""


def random_dealing(game, rng, names):
    """Any of the steps that move coin and things, legal or not."""
    name, other, on = (rng.choice(names) for _ in range(3))

    def thing(owner):
        held = game.player(owner).valuables if game.bank.seat_of(owner) is not None else ()
        return rng.choice(held).name if held else "nothing"

    amount, on = rng.choice([1, 5, 40]), rng.choice([None, on])
    return rng.choice(
        [
            Step("watches", name, amount=amount),
            *(Step(verb, name, amount=amount, other=other) for verb in ("pays", "lends", "owes", "repays")),
            Step("gives", name, target=thing(name), other=other),
            *(Step(verb, name, target=thing(name)) for verb in ("pockets", "offers", "stakes")),
            Step("wagers", name, amount=amount, other=other, on=on),
            Step("wagers", name, amount=amount, other=other, counter=rng.choice([3, thing(other)]), on=on),
            Step(
                "wagers", name, target=thing(name), other=other, counter=rng.choice([3, thing(other)]), on=on
            ),
            *(Step(verb, name, other=other) for verb in ("concedes", "calls off", "forgives")),
            *([Step("wagers off")] if rng.random() < 0.3 else []),
        ]
    )


def random_contest_step(game, rng, names):
    """One that opens a contest or goes on with it, legal or not."""
    contest, asked = game.contest, game.pending()
    if contest is None:
        return Step.open_contest(rng.choice(SHAPES), rng.choice(names), rng.choice([None, None, 1, 7]))
    entrants = [entrant.name for entrant in contest.entrants] or names
    if asked.kind == "winner":
        return Step.about_entrant("contest won by", rng.choice(entrants))
    if asked.kind == "check":
        return Step.with_number("checks", asked.player, rng.choice([rng.randint(1, 20)] * 8 + [-20, 30, 99]))
    if asked.kind == "dare":
        return rng.choice(asked.steps())
    player = rng.choice(game.players)
    return rng.choice(
        [
            *[Step("enters", player.name)] * 3,
            *[Step.about_entrant("backs", rng.choice(entrants), player.name, rng.choice([1, 2, 7]))] * 2,
            Step.about_entrant("runner", rng.choice(names)),
            *(Step.with_thing("stakes", player.name, thing.name) for thing in player.valuables[:1]),
            Step("contest begins"),
        ]
    )
