"""The steps that a table takes by itself: for NPCs, for those who have gone, and when time runs out."""

import random
from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec import Struct

from tavern_dice.core.contest import Contest
from tavern_dice.core.contests import race
from tavern_dice.core.steps import CHANCE, Step
from tavern_dice.narration.prompts import cheapest_choice
from tavern_dice.narration.words import USUAL_PAUSE, words_for
from tavern_dice.npcs.regulars import regular_for
from tavern_dice.scene.drink import npc_choice
from tavern_dice.scene.wagering import npc_agrees
from tavern_dice.table.actions.contests import playing
from tavern_dice.table.actions.moves import throw_for
from tavern_dice.table.actions.scene.agreements import request_for_an_npc
from tavern_dice.table.actions.scene.play import give_verdict, take
from tavern_dice.table.actions.scene.requests import give_answer
from tavern_dice.table.actions.turns import real_throw_is_owed
from tavern_dice.table.draft import Draft
from tavern_dice.table.stored.journal import LullEnded
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.state import RULING_SECONDS, Mover, Table

MAX_TIMEOUTS = 30
"""After this many timer moves in a row everyone has surely gone, and the timer rests to spare their coin."""
LULL_SECONDS = 5
SECOND_THOUGHTS = 3
"""Seconds that NPCs leave a person for undoing a real throw that they entered wrongly."""

_THROWS_SHOWN_FOR = {"spins": 2.2, "rolls": 1.2}
_CHECK_SHOWN_FOR = 1.8
_STRIDE_SHOWN_FOR = 0.7
_HOME_STRAIGHT = 15


class Due(Struct, frozen=True):
    by: Mover | Literal["ruling", "lull", "answer"]
    after: float
    """Seconds from the last step."""
    request: int = 0
    waits_for_host: bool = False
    """Its seconds count only from when the game master's page was last open."""

    @property
    def waits_for_people(self) -> bool:
        """Otherwise the pause is only for show, and may be cut short."""
        return self.by in ("timer", "ruling", "lull")


def due(table: Table) -> Due | None:
    if table.settings.closed:
        return None
    if table.lull and not table.scene.open_accusation:
        # Its end only lets things be done, so it need not wait for a pause to be lifted.
        return Due("lull", LULL_SECONDS)
    if table.settings.held:
        return None
    if table.scene.open_accusation:
        seconds = table.settings.ruling_seconds
        return Due("ruling", seconds or RULING_SECONDS, waits_for_host=not seconds)
    if weighed := request_for_an_npc(table):
        return Due("answer", USUAL_PAUSE, weighed[0].id)
    seat = table.asked_seat
    if seat is None or real_throw_is_owed(table):
        return None
    if seat.leaving or (seat.npc and not seat.puppet):
        return Due("absence" if seat.leaving else "npc", _pause(table))
    if table.settings.timer and table.timeouts < MAX_TIMEOUTS:
        return Due("timer", table.settings.timer)
    return None


def plays_by_itself(table: Table) -> bool:
    """Whether the table takes the next step without waiting for anyone."""
    owed = due(table)
    return owed is not None and not owed.waits_for_people


def _pause(table: Table) -> float:
    """For as long as the last step is shown, so that an NPC does not play over it."""
    last = table.recent[-1].step.verb if table.recent else ""
    if table.game.contest and last == "checks":
        return _check_shown_for(table.game.contest)
    if last in CHANCE and table.game.dice_kind == "real" and table.recent[-1].by == "person":
        return SECOND_THOUGHTS
    verb = words_for(table.game).verbs.get(last)
    return verb.pause if verb else _THROWS_SHOWN_FOR.get(last, USUAL_PAUSE)


def _check_shown_for(contest: Contest) -> float:
    """A race is brisk until the post is near, so that there is time to cheer."""
    is_far_to_go = all(entrant.score < race.POST - _HOME_STRAIGHT for entrant in contest.entrants)
    return _STRIDE_SHOWN_FOR if contest.shape == "race" and is_far_to_go else _CHECK_SHOWN_FOR


def slow_decision(table: Table, rng: random.Random) -> Callable[[], Step | bool] | None:
    """An NPC's decision that is due, if it is slow enough to be worth a worker.

    An NPC is given the game alone, never the table with its secrets.
    """
    owed = due(table)
    seat = table.asked_seat
    game = table.game
    if owed and owed.by == "answer" and (weighed := request_for_an_npc(table)):
        request, name = weighed
        if request.step.verb != "wagers":
            # There is nothing to weigh, since it is always turned down.
            return None
        styles = {**table.styles, name: table.seat(name).npc or ""}
        return partial(npc_agrees, game, styles, request.step, name)
    choosing = owed and owed.by == "npc" and game.pending().kind == "choice"
    if choosing and seat and seat.npc and regular_for(seat.npc).thinks:
        return partial(npc_choice, seat.npc, game, table.scene.condition(seat.name).state, rng)
    return None


def take_due_step(draft: Draft, chosen: Step | bool | None = None) -> None:
    """`chosen` is what came of `slow_decision`, if that was worked out elsewhere."""
    table = draft.table
    rng = draft.rng("npc")
    if (owed := due(table)) is None:
        return
    if chosen is None and (thought := slow_decision(table, rng)):
        chosen = thought()
    if owed.by == "ruling":
        give_verdict(draft)
    elif owed.by == "lull":
        draft.do(LullEnded())
    elif owed.by == "answer":
        if weighed := request_for_an_npc(table):
            give_answer(draft, weighed[0], bool(chosen), weighed[1])
    elif seat := table.asked_seat:
        if owed.by == "timer":
            draft.do(Note("time-up", seat.name))
        if table.game.contest:
            playing.take_due_step(draft, table.game.contest, owed.by)
        elif table.game.pending().kind != "choice":
            throw_for(draft, owed.by)
        elif isinstance(chosen, Step):
            take(draft, chosen, owed.by)
        elif owed.by == "npc" and seat.npc:
            state = table.scene.condition(seat.name).state
            take(draft, npc_choice(seat.npc, table.game, state, rng), owed.by)
        else:
            take(draft, cheapest_choice(table.game, seat.leaving), owed.by)
