"""Waking a table when a step of its own falls due, and taking that step."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from tavern_dice.core.steps import Step
from tavern_dice.npcs import REGULARS
from tavern_dice.tables.autoplay import Due, cheapest_choice, due, npc_choice
from tavern_dice.tables.chores import Chores
from tavern_dice.tables.draft import Draft
from tavern_dice.tables.keys import Caller
from tavern_dice.tables.moves import table_throws, take
from tavern_dice.tables.refusals import Refusal
from tavern_dice.tables.room import Room
from tavern_dice.tables.table import Table
from tavern_dice.tables.thinking import Thinker

RETRY_SECONDS = 2.0
STAND_IN_SECONDS = 1.5
"""The process that wrote a version takes the next step. The others wait this much longer, in case it died."""
GRACE_SECONDS = 10.0
"""Time that ran out while the server was down is not the player's fault."""

_log = logging.getLogger(__name__)


class Steward:
    def __init__(
        self,
        change: Callable[[Room, list[str], Callable[[Draft, Caller], None]], Awaitable[object]],
        chores: Chores,
        thinker: Thinker,
        pace: float,
    ) -> None:
        self._change, self._chores, self._thinker, self._pace = change, chores, thinker, pace

    def set_alarm(self, room: Room, *, loaded: bool = False, later: float = 0.0) -> None:
        room.silence()
        table, owed = room.table, due(room.table)
        if owed is None or owed.by == "timer":
            room.hurried = False
        if owed is None:
            return
        pause = owed.after if owed.by == "timer" else 0 if room.hurried else owed.after * self._pace
        # No longer than the pause itself, whatever has been done to the clock.
        wait = min(table.moved_at + pause - time.time(), pause)
        if loaded and wait <= 0 and owed.by == "timer":
            wait = min(pause, GRACE_SECONDS)
        room.alarm = asyncio.get_running_loop().call_later(
            max(wait, 0) + later, lambda: self._chores.start(self._act(room, table, owed))
        )

    async def _act(self, room: Room, table: Table, owed: Due) -> None:
        def act(draft: Draft, _: Caller) -> None:
            now = draft.table
            if (now.moved, now.moved_at, due(now)) == (table.moved, table.moved_at, owed):
                if owed.by == "timer":
                    draft.note(f"Time is up for {table.game.asked.player}.")
                take(draft, choice or table_throws(draft), owed.by)

        try:
            choice = await self._choose(table, owed.by == "npc")
            await self._change(room, [], act)
        except Exception as error:
            # A fault of the disk has been logged where it was met.
            if not isinstance(error, Refusal):
                _log.warning("A table could not take its own step, and will try again: %r", error)
            if room.table is table:
                self.set_alarm(room, later=RETRY_SECONDS)

    async def _choose(self, table: Table, in_character: bool) -> Step | None:
        """None when it is a roll or spin that is owed."""
        seat, game = table.asked_seat, table.game
        if seat is None or game.asked.kind != "choice":
            return None
        if not (in_character and seat.npc):
            return cheapest_choice(game.asked, seat.leaving)
        if seat.npc in REGULARS and REGULARS[seat.npc].thinks:
            return await self._thinker.solve(npc_choice, seat.npc, game)
        return npc_choice(seat.npc, game)
