"""The steps that a table takes by itself: for NPCs, for those who have gone, and when time runs out."""

import random

from msgspec import Struct

from tavern_dice.core.game import Game
from tavern_dice.core.pending import Pending
from tavern_dice.core.steps import Step
from tavern_dice.npcs import npc_step
from tavern_dice.tables.table import Mover, Table

MAX_TIMEOUTS = 30
"""After this many timer moves in a row everyone has surely gone, and the timer rests to spare their coin."""

# Seconds for which the page shows each step, so that an NPC does not play over it.
_SHOWN_FOR = {"spins": 2.2, "rolls": 1.4, "bargains": 2.0, "declares": 2.0, "buys": 0.4, "keeps": 0.6}
_THINKING = 0.9


class Due(Struct, frozen=True):
    by: Mover
    after: float
    """Seconds from the last step."""


def due(table: Table) -> Due | None:
    seat, game = table.asked_seat, table.game
    if seat is None or table.settings.closed or (game.asked.kind != "choice" and game.dice_kind == "real"):
        return None
    pause = _SHOWN_FOR.get(table.recent[-1].step.verb, _THINKING) if table.recent else _THINKING
    if seat.leaving:
        return Due("absence", pause)
    if seat.npc and not seat.puppet:
        return Due("npc", pause)
    if table.settings.timer and table.timeouts < MAX_TIMEOUTS:
        return Due("timer", table.settings.timer)
    return None


def cheapest_choice(asked: Pending, leaving: bool) -> Step:
    """The cheapest choice that leaves the player in the game. One who is leaving drops out of the round too."""
    if keeps := asked.option("keeps"):
        return Step("keeps", asked.player, keeps.picks[-1])
    steps = [step for step in asked.steps() if step.verb not in ("refuses", "declares")]
    return min(steps, key=lambda step: (asked.cost(step), (step.verb == "stays") == leaving))


def npc_choice(style: str, game: Game) -> Step:
    """An NPC is given the game alone, never the table with its secrets."""
    return npc_step(style, game, random.SystemRandom())
