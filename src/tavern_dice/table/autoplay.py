"""The steps that a table takes by itself: for NPCs, for those who have gone, and when time runs out."""

from msgspec import Struct

from tavern_dice.core.game import Game
from tavern_dice.core.pending import keeping
from tavern_dice.core.steps import Step
from tavern_dice.narration.words import USUAL_PAUSE, words_for
from tavern_dice.npcs.styles import npc_step
from tavern_dice.table.draft import Draft
from tavern_dice.table.log import Note
from tavern_dice.table.moves import real_throw_is_owed, take
from tavern_dice.table.state import Mover, Table
from tavern_dice.table.throws import table_throws

MAX_TIMEOUTS = 30
"""After this many timer moves in a row everyone has surely gone, and the timer rests to spare their coin."""

_THROWS_SHOWN_FOR = {"spins": 2.2, "rolls": 1.4}


class Due(Struct, frozen=True):
    by: Mover
    after: float
    """Seconds from the last step."""


def due(table: Table) -> Due | None:
    seat = table.asked_seat
    if seat is None or table.settings.closed or real_throw_is_owed(table):
        return None
    if seat.leaving or (seat.npc and not seat.puppet):
        return Due("absence" if seat.leaving else "npc", _pause(table))
    if table.settings.timer and table.timeouts < MAX_TIMEOUTS:
        return Due("timer", table.settings.timer)
    return None


def plays_by_itself(table: Table) -> bool:
    """Whether the table takes the next step without waiting for anyone."""
    owed = due(table)
    return owed is not None and owed.by != "timer"


def _pause(table: Table) -> float:
    """For as long as the last step is shown, so that an NPC does not play over it."""
    last = table.recent[-1].step.verb if table.recent else ""
    verb = words_for(table.game).verbs.get(last)
    return verb.pause if verb else _THROWS_SHOWN_FOR.get(last, USUAL_PAUSE)


def take_due_step(draft: Draft, chosen: Step | None = None) -> None:
    """`chosen` is the NPC's choice, if it was worked out elsewhere."""
    owed, seat, game = due(draft.table), draft.table.asked_seat, draft.table.game
    if owed is None or seat is None:
        return
    if owed.by == "timer":
        draft.do(Note("time-up", seat.name))
    if game.pending().kind != "choice":
        step = table_throws(draft)
    elif owed.by == "npc" and seat.npc:
        # An NPC is given the game alone, never the table with its secrets.
        step = chosen or npc_step(seat.npc, game, draft.rng("npc"))
    else:
        step = cheapest_choice(game, seat.leaving)
    take(draft, step, owed.by)


def cheapest_choice(game: Game, leaving: bool) -> Step:
    """The cheapest choice that leaves the player in the game. One who is leaving drops out of the round too."""
    asked, verbs = game.pending(), words_for(game).verbs
    if keep := keeping(asked):
        return Step(keep.verb, asked.player, keep.picks[-1])
    steps = [step for step in asked.steps() if verbs[step.verb].style != "danger"]
    return min(steps, key=lambda step: (asked.cost(step), (verbs[step.verb].style == "main") == leaving))
