"""Who takes part in a round of Devil Fives under perfect play, as the table of docs/lab.md."""

import random
from collections import Counter
from statistics import quantiles

from tavern_dice import Game, Player, Step, new_game, throw
from tavern_dice.coach.solver import advise
from tavern_dice.core.events import DiceRolled, Paid
from tavern_dice.games.devil_fives.events import DevilCame, Passed

ONLY_WHEN_NAMED = True
ROUNDS = 20_000
RULES = {
    "As written": ("as-written", {}),
    "Lively": ("lively", {}),
    "Lively, `pittance=3sp`": ("lively", {"pittance": "3sp"}),
    "Lively, `pick_ups=0`": ("lively", {"pick_ups": 0}),
    "Lively, `pick_ups=2`": ("lively", {"pick_ups": 2}),
    "Lively, `dearer_dice=false`": ("lively", {"dearer_dice": False}),
}


def play(table: Game, rng: random.Random) -> str:
    best: dict[object, tuple[Step, bool]] = {}
    counts = Counter[str]()
    most_paid = []
    for _ in range(ROUNDS):
        game, events = table.apply(Step("round"))
        while game.in_round:
            asked = game.pending()
            if asked.kind == "choice":
                turn = game.turn
                position = (game.pot, turn.bought, turn.bargained, *sorted(turn.dice))
                if position not in best:
                    advice = advise(game)
                    gap = advice.best_of("buys", "bargains").value - advice.best_of("passes").value
                    best[position] = advice.best.step, abs(gap) < game.pot / 10
                chosen, is_close = best[position]
                step = Step(chosen.verb, asked.player, chosen.dice)
                counts.update(choices=1, close=is_close)
            else:
                step = throw(asked, rng)
            game, more = game.apply(step)
            events += more
        rollers = list(dict.fromkeys(event.player for event in events if isinstance(event, DiceRolled)))
        has_devil = any(isinstance(event, DevilCame) for event in events)
        counts.update(first=rollers[0] == game.winner, rollers=len(rollers), devil=has_devil)
        counts.update(at_once=not any(isinstance(event, Passed) for event in events))
        paid = Counter[str]()
        for event in events:
            if isinstance(event, Paid):
                paid[event.player] += event.amount
        most_paid.append(max(paid.values()))
    shares = [
        counts["first"] / ROUNDS,
        counts["at_once"] / ROUNDS,
        counts["rollers"] / ROUNDS / len(table.players),
        counts["close"] / counts["choices"],
        counts["devil"] / ROUNDS,
    ]
    dearest = quantiles(most_paid, n=100)[-1] / table.buy_in
    return " | ".join([*(f"{share:.0%}" for share in shares), f"{dearest:.1f}"])


def run() -> None:
    players = [Player(name, 10**9) for name in "ABCD"]
    for label, (preset, rules) in RULES.items():
        table = new_game("devil-fives", players, rules, preset=preset)
        print(f"| {label} | {play(table, random.Random(1))} |", flush=True)
