"""Waking a table when a step of its own falls due, and taking that step."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable

from tavern_dice.service.background_tasks import BackgroundTasks
from tavern_dice.service.live_table import LiveTable
from tavern_dice.service.workers import Workers
from tavern_dice.table.actions.autoplay import Due, due, slow_decision, take_due_step
from tavern_dice.table.draft import Action, Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Table

RETRY_SECONDS = 2.0
LOOK_FOR_HOST_SECONDS = 5.0
STAND_IN_SECONDS = 1.5
"""The process that wrote a version takes the next step. The others wait this much longer, in case it died."""
GRACE_SECONDS = 10.0
"""Time that ran out while the server was down is not the player's fault."""

_Change = Callable[[LiveTable, list[str], Action[None]], Awaitable[object]]
_log = logging.getLogger(__name__)


class TurnScheduler:
    def __init__(self, change: _Change, tasks: BackgroundTasks, workers: Workers, pace: float) -> None:
        self._change = change
        self._tasks = tasks
        self._workers = workers
        self._pace = pace

    def schedule(self, live: LiveTable, *, loaded: bool = False, later: float = 0.0) -> None:
        live.cancel_timer()
        table = live.table
        owed = due(live.table)
        if owed is None or owed.waits_for_people:
            live.hurried = False
        if owed is None:
            return
        pause = owed.after if owed.waits_for_people else 0 if live.hurried else owed.after * self._pace
        # No longer than the pause itself, whatever has been done to the clock.
        wait = min(table.moved_at + pause - time.time(), pause)
        if loaded and wait <= 0 and owed.waits_for_people:
            wait = min(pause, GRACE_SECONDS)
        loop = asyncio.get_running_loop()
        delay = max(wait, 0) + later
        live.timer = loop.call_later(delay, lambda: self._tasks.start(self._act(live, table, owed)))

    async def _act(self, live: LiveTable, table: Table, owed: Due) -> None:
        def act(draft: Draft, _: Caller) -> None:
            now = draft.table
            if (now.moved, now.moved_at, due(now)) == (table.moved, table.moved_at, owed):
                take_due_step(draft, chosen)

        if owed.waits_for_host and live.presence.host_gone_for < owed.after:
            if live.table is table:
                self.schedule(live, later=LOOK_FOR_HOST_SECONDS)
            return
        try:
            thought = slow_decision(table, random.Random())
            chosen = await self._workers.solve(table.id, thought) if thought else None
            await self._change(live, [], act)
        except Exception as error:
            # A fault of the disk has been logged where it was met.
            if not isinstance(error, Refusal):
                _log.warning("A table could not take its own step, and will try again: %r", error)
            if live.table is table:
                self.schedule(live, later=RETRY_SECONDS)
