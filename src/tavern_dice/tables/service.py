"""Every table of one server: write, then tell."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from tavern_dice.core.steps import Step
from tavern_dice.npcs import REGULARS
from tavern_dice.records.record import Record
from tavern_dice.tables.autoplay import cheapest_choice, due, npc_choice
from tavern_dice.tables.draft import Draft
from tavern_dice.tables.history import History
from tavern_dice.tables.journal import HostAdded, advance, opened
from tavern_dice.tables.keys import Caller, hash_key, new_table_id
from tavern_dice.tables.moves import table_throws, take
from tavern_dice.tables.refusals import Refusal
from tavern_dice.tables.room import Room, Update, Watcher
from tavern_dice.tables.store import Store, VersionTaken
from tavern_dice.tables.table import Table
from tavern_dice.tables.thinking import Thinker

T = TypeVar("T")
Action = Callable[[Draft, Caller], T]

IDLE_SECONDS = 600.0
RETRY_SECONDS = 2.0
_log = logging.getLogger(__name__)


class Tables:
    """Use it inside `async with tables.running()`. `pace` scales the pauses that NPCs make."""

    def __init__(self, store: Store, pace: float = 1.0) -> None:
        self.store = store
        self.thinker = Thinker()
        self.listeners: list[Callable[[Update], None]] = []
        """Each is told of every saved change to any table in memory."""
        self._pace = pace
        self._rooms: dict[str, Room] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        # SQLite takes one writer at a time, and a queue is quicker than its busy-waiting.
        self._writer = ThreadPoolExecutor(1, "writer")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._spawn(self._keep_house())
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            for room in self._rooms.values():
                room.silence()
            self.thinker.close()
            self._writer.shutdown()

    async def open(self, record: Record, host_key: str, prepare: Action[object] | None = None) -> Update:
        """A new table, from a record with or without steps. `prepare` acts as its host."""
        draft = Draft(await asyncio.to_thread(opened, new_table_id(), record), time.time())
        draft.do(HostAdded(hash_key(host_key)))
        draft.set_settings()
        if prepare:
            prepare(draft, Caller(host=True))
        draft.settle()
        await self._write(lambda: self.store.create(draft.table, record.to_toml(), draft.entry))
        return self._admit(draft.table).latest

    async def look(self, table_id: str) -> Update:
        """The table as it is on disk now."""
        room = await self._room(table_id)
        async with room.lock:
            await self._catch_up(room)
        return room.latest

    async def change(self, table_id: str, keys: Iterable[str], action: Action[T]) -> tuple[T, Update]:
        """Run an action as the holder of these keys, and save all that it did as one version."""
        room = await self._room(table_id)
        # Shielded: a caller who hangs up must not leave a saved version untold.
        return await asyncio.shield(self._spawn(self._change(room, list(keys), action)))

    async def history(self, table_id: str) -> History:
        return await asyncio.to_thread(self.store.history, table_id)

    @asynccontextmanager
    async def watch(self, table_id: str) -> AsyncIterator[Watcher]:
        await self.look(table_id)
        room = await self._room(table_id)
        watcher = Watcher(room.latest)
        room.watchers.add(watcher)
        try:
            yield watcher
        finally:
            room.watchers.discard(watcher)
            room.used_at = time.monotonic()

    async def hurry(self, table_id: str, keys: Iterable[str]) -> None:
        """Have the NPCs play without pauses until a person is next asked."""
        room = await self._room(table_id)
        Caller.at(room.table, keys).must_belong()
        room.hurried = True
        self._set_alarm(room)

    async def _room(self, table_id: str) -> Room:
        room = self._rooms.get(table_id) or self._admit(await asyncio.to_thread(self.store.load, table_id))
        room.used_at = time.monotonic()
        return room

    def _admit(self, table: Table) -> Room:
        if table.id not in self._rooms:
            self._rooms[table.id] = Room(table)
            self._set_alarm(self._rooms[table.id], loaded=True)
        return self._rooms[table.id]

    async def _change(self, room: Room, keys: list[str], action: Action[T]) -> tuple[T, Update]:
        async with room.lock:
            while True:
                draft = Draft(room.table, time.time())
                try:
                    result = action(draft, Caller.at(room.table, keys))
                except ValueError:
                    # What is refused here may be right for a version that another process wrote.
                    if await self._catch_up(room):
                        continue
                    raise
                if not draft.changes:
                    return result, room.latest
                draft.settle()
                try:
                    await self._write(partial(self.store.append, draft.table, draft.entry))
                except VersionTaken:
                    if await self._catch_up(room):
                        continue
                    raise Refusal("not-saved", "That could not be saved, so it did not happen.") from None
                self._tell(room, Update(draft.table, draft.happenings))
                return result, room.latest

    async def _write(self, write: Callable[[], None]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writer, write)

    async def _catch_up(self, room: Room) -> bool:
        entries = await asyncio.to_thread(self.store.since, room.table.id, room.table.version)
        for entry in entries:
            self._tell(room, Update(*advance(room.table, entry)))
        return bool(entries)

    def _tell(self, room: Room, update: Update) -> None:
        room.latest = update
        self._set_alarm(room)
        for watcher in room.watchers:
            watcher.put(update)
        for listener in self.listeners:
            listener(update)

    def _set_alarm(self, room: Room, loaded: bool = False, at_least: float = 0.0) -> None:
        room.silence()
        owed = due(room.table)
        if owed is None or owed.by == "timer":
            room.hurried = False
        if owed is None:
            return
        if owed.by == "timer":
            wait = room.table.moved_at + owed.after - time.time()
            # Time that ran out while the server was down is not the player's fault.
            wait = min(owed.after, 10.0) if loaded and wait <= 0 else wait
        else:
            wait = 0 if room.hurried else room.table.moved_at + owed.after * self._pace - time.time()
        wait = max(min(wait, owed.after * max(self._pace, 1)), at_least)
        room.alarm = asyncio.get_running_loop().call_later(wait, lambda: self._spawn(self._act(room)))

    async def _act(self, room: Room) -> None:
        table = room.table
        owed = due(table)
        if owed is None:
            return
        try:
            choice = await self._choose(table, owed.by == "npc")

            def act(draft: Draft, _: Caller) -> None:
                if draft.table.moved == table.moved and due(draft.table) == owed:
                    if owed.by == "timer":
                        draft.note(f"Time is up for {table.game.asked.player}.")
                    take(draft, choice or table_throws(draft), owed.by)

            await self._change(room, [], act)
        except Exception as error:
            _log.warning("A table could not take its own step, and will try again: %s", error)
            self._set_alarm(room, at_least=RETRY_SECONDS)

    async def _choose(self, table: Table, in_character: bool) -> Step | None:
        """None when it is a roll or spin that is owed."""
        seat, game = table.asked_seat, table.game
        if seat is None or game.asked.kind != "choice":
            return None
        if not (in_character and seat.npc):
            return cheapest_choice(game.asked, seat.leaving)
        if seat.npc in REGULARS and REGULARS[seat.npc].thinks:
            return await self.thinker.solve(npc_choice, seat.npc, game)
        return npc_choice(seat.npc, game)

    async def _keep_house(self) -> None:
        """Wake the tables that owe a step, then from time to time let idle ones leave memory."""
        for table_id, _ in await asyncio.to_thread(self.store.latest, True):
            with suppress(Refusal):
                await self._room(table_id)
        while True:
            await asyncio.sleep(IDLE_SECONDS / 10)
            for table_id, room in list(self._rooms.items()):
                busy = room.watchers or room.alarm or room.lock.locked()
                if not busy and time.monotonic() - room.used_at > IDLE_SECONDS:
                    del self._rooms[table_id]

    def _spawn(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
