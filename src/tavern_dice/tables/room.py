"""A table in memory, and those who are watching it."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from functools import cached_property

import msgspec

from tavern_dice.tables.journal import Happening
from tavern_dice.tables.table import Table
from tavern_dice.tables.view import happening_view, table_view

MAX_BACKLOG = 32


class Update:
    """One saved version of a table. However many watch, it is encoded once."""

    def __init__(self, table: Table, happenings: Sequence[Happening] = ()) -> None:
        self.table, self.happenings = table, happenings

    @cached_property
    def view(self) -> bytes:
        return msgspec.json.encode(table_view(self.table))

    @cached_property
    def message(self) -> str:
        events = [happening_view(happening) for happening in self.happenings]
        return msgspec.json.encode(
            {"type": "update", "table": msgspec.Raw(self.view), "events": events}
        ).decode()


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


class Room:
    def __init__(self, table: Table) -> None:
        self.latest = Update(table)
        self.lock = asyncio.Lock()
        self.watchers: set[Watcher] = set()
        self.alarm: asyncio.TimerHandle | None = None
        self.hurried = False
        self.used_at = time.monotonic()
        self.fault: tuple[float, str] | None = None
        """When a write last failed, and what was said."""

    @property
    def table(self) -> Table:
        return self.latest.table

    def silence(self) -> None:
        if self.alarm:
            self.alarm.cancel()
            self.alarm = None
