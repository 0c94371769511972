"""The sharp against each other NPC, two to a table, seats rotated. It takes a few minutes."""

from tavern_dice.lab.plan import Plan
from tavern_dice.lab.runner import simulate
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.registry import games

ONLY_WHEN_NAMED = True
ROUNDS = {"devil-fives": 24_000, "knucklebones": 4_800}
# Whoever always bargains is nearly right, so in Devil Fives these two take longer to tell from the sharp.
LONGER = {("devil-fives", "steady"): 4, ("devil-fives", "reckless"): 8}


def run() -> bool:
    met = True
    for name, game in games().items():
        for style in (*(style for style in REGULARS if style != "sharp"), "random"):
            rounds, rules = ROUNDS[name] * LONGER.get((name, style), 1), game.Rules.preset("friendly")
            plan = Plan(
                game=game, rules=rules, players=2, styles=("sharp", style), rounds=rounds, length=24, seed="1"
            )
            net = simulate(plan).results["npc_net"]["sharp"]
            met &= (clear := (net.low or 0) > 0)
            figures = f"{net.mean:+.1f}cp a round ({net.low:+.1f} to {net.high:+.1f}) over {rounds:,}"
            print(f"  {name}, against {style}: {figures}: {'met' if clear else 'MISSED'}", flush=True)
    return met
