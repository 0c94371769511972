"""How the regulars enter a contest, choose in it and bet on it, each by their temper."""

import random
from collections.abc import Mapping
from math import exp

from tavern_dice.core.contest import Contest, Shape
from tavern_dice.core.contests import best_try, knockout
from tavern_dice.core.contests.payouts import would_pay
from tavern_dice.core.player import Player
from tavern_dice.core.steps import Step
from tavern_dice.narration.contests import chance_of
from tavern_dice.npcs.regulars import regular_for

_EDGE: dict[Shape, float] = {"tug": 0.52, "race": 0.42, "knockout": 0.3, "best-try": 0.25, "called": 0}
"""How fast the odds grow with each point of a modifier, as a gambler would judge it."""


def _most_risked(style: str, player: Player) -> int:
    return player.coin * max(regular_for(style).nerve, 25) // 100


def keenness(style: str, player: Player, contest: Contest, modifier: int) -> float:
    """How likely they are to enter."""
    regular = regular_for(style)
    if contest.stake > _most_risked(style, player):
        return 0
    return min(max(0.55 - regular.edge / 2 + modifier / 15, 0.05), 0.95)


def dare(style: str, contest: Contest, modifiers: Mapping[str, int], rng: random.Random) -> Step:
    name = contest.acting.name
    boldness = -regular_for(style).edge + rng.uniform(-0.3, 0.3)
    if contest.shape == "knockout":
        # A hard throw that is caught leaves a high bar, which soon comes round.
        target = contest.entrants[knockout.next_still_in(contest)].name
        hurled = contest.mark + knockout.RISES["hurls"]
        danger_to_them = 1 - chance_of(hurled, modifiers[target])
        return Step("hurls" if danger_to_them + boldness > 0.4 else "lobs", name)
    tries_after = best_try.LAPS * len(contest.entrants) - contest.checks - 1
    # The more tries that follow, the less a safe mark is worth.
    wanted = max(1 / (1 + tries_after / 3) - boldness / 4, 0.1) if tries_after else 1
    marks = best_try.marks_left(contest)
    return Step.with_number(
        "tries", name, min(marks, key=lambda m: abs(chance_of(m, modifiers[name]) - wanted))
    )


def safest_dare(contest: Contest) -> Step:
    """For someone who has gone, or has run out of time."""
    name = contest.acting.name
    if contest.shape == "knockout":
        return Step("lobs", name)
    return Step.with_number("tries", name, best_try.marks_left(contest)[0])


def bet(
    style: str, player: Player, contest: Contest, modifiers: Mapping[str, int], usual: int, rng: random.Random
) -> Step | None:
    """On whoever looks the best value as the pool stands. `usual` is the size of an ordinary bet."""
    regular = regular_for(style)
    amount = usual * 2 if regular.edge < -0.4 else usual if regular.edge <= 0.1 else max(1, usual // 2)
    if amount > _most_risked(style, player):
        return None
    if contest.entrant(player.name):
        is_sure = contest.pool > contest.backing(player.name) and rng.random() < 0.5 - regular.edge
        return Step.about_entrant("backs", player.name, player.name, amount) if is_sure else None

    def appeal(name: str) -> float:
        fancy = 1 if regular.thinks else rng.uniform(0.7, 1.3)
        return exp(_EDGE[contest.shape] * modifiers[name]) * would_pay(contest, name, amount) * fancy

    backed = max((entrant.name for entrant in contest.entrants), key=appeal)
    return Step.about_entrant("backs", backed, player.name, amount)
