"""What each house rule changes, as the tables of docs/lab.md. It takes a few minutes."""

from tavern_dice.lab.measures import GROUPS
from tavern_dice.lab.plan import Plan
from tavern_dice.lab.report import figure, margin_of_error
from tavern_dice.lab.runner import simulate
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.registry import games

ONLY_WHEN_NAMED = True
ROUNDS = 24_000
CHANGES = {
    "devil-fives": (
        "first_spinner=owner",
        "first_spinner=winner",
        "offering=5gp",
        "pittance=5sp",
        "drinking=true",
        "devil_fives=rolled",
        "after_bargain=three-showing",
    ),
    "knucklebones": (
        "ante=5gp",
        "max_ante=auto",
        "max_raise=none",
        "seats=8",
        "roller=stays",
        "roller=winner",
        "kickers=false",
        "missed_death=pays",
        "missed_death=pays death_penalty=raised-ante",
    ),
}
SHARED = {
    "Seat 1 nets": ("seat_net", "Seat 1"),
    "Pot": ("pot", "mean"),
    "Steps": ("length", "steps"),
    "Purses dry": ("broke", "everyone"),
}
COLUMNS = {
    "devil-fives": {
        **SHARED,
        "Devil": ("events", "the devil came"),
        "Extra five": ("events", "an extra five"),
    },
    "knucklebones": {
        **SHARED,
        "Showdown": ("events", "showdown"),
        "Count Off": ("events", "Count Off"),
        "Fine": ("events", "a fine"),
    },
}


def run() -> None:
    styles = tuple(style for style, regular in REGULARS.items() if not regular.thinks)
    for name, game in games().items():
        print(f"\n| Change | {' | '.join(COLUMNS[name])} |\n|---{'|---' * len(COLUMNS[name])}|")
        for change in ("", *CHANGES[name]):
            settings = dict(setting.split("=") for setting in change.split())
            rules, players = game.Rules.preset("friendly", settings), int(settings.get("seats", 4))
            plan = Plan(
                game=game, rules=rules, players=players, styles=styles, rounds=ROUNDS, length=24, seed="1"
            )
            results, cells = simulate(plan).results, [f"`{change}`" if change else "friendly"]
            for group, measure in COLUMNS[name].values():
                found, unit = results[group][measure], GROUPS[group].unit
                cells.append(
                    f"{figure(found.mean, unit, group == 'seat_net')} ±{margin_of_error(found, unit)}"
                )
            print(f"| {' | '.join(cells)} |", flush=True)
