"""A table in memory, and those who are watching it."""

import asyncio
import time
from collections import deque

from tavern_dice.service.presence import Presence
from tavern_dice.table.stored.state import Table
from tavern_dice.table.views.messages import Update

MAX_BACKLOG = 32


class Watcher:
    """One reader's updates. A slow reader misses the oldest, and can tell so from their versions."""

    def __init__(self, first: Update) -> None:
        self._updates = deque([first], maxlen=MAX_BACKLOG)
        self._arrived = asyncio.Event()

    def put(self, update: Update) -> None:
        self._updates.append(update)
        self._arrived.set()

    async def next(self) -> Update:
        while not self._updates:
            self._arrived.clear()
            await self._arrived.wait()
        return self._updates.popleft()


class LiveTable:
    def __init__(self, table: Table) -> None:
        self.latest = Update(table)
        self.lock = asyncio.Lock()
        self.watchers: set[Watcher] = set()
        # A table with labels is shown by another front end, whose players have no page.
        people = [seat.name for seat in table.seats.values() if seat.key and not table.settings.labels]
        self.presence = Presence(expected=people)
        self.timer: asyncio.TimerHandle | None = None
        self.hurried = False
        self.used_at = time.monotonic()
        self.fault: tuple[float, str] | None = None
        """When a write last failed, and what was said."""

    @property
    def table(self) -> Table:
        return self.latest.table

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
            self.timer = None
