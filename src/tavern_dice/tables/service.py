"""Every table of one server: write, then tell."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import TypeVar

from tavern_dice.records.record import Record
from tavern_dice.tables.chores import Chores
from tavern_dice.tables.clerk import Clerk
from tavern_dice.tables.draft import Draft
from tavern_dice.tables.history import History
from tavern_dice.tables.journal import HostAdded, advance, opened
from tavern_dice.tables.keys import Caller, hash_key, new_table_id
from tavern_dice.tables.news import hear
from tavern_dice.tables.refusals import Refusal, suspecting_damage
from tavern_dice.tables.room import Room, Update, Watcher
from tavern_dice.tables.scribe import Scribe, Write
from tavern_dice.tables.steward import STAND_IN_SECONDS, Steward
from tavern_dice.tables.store import Store
from tavern_dice.tables.table import Table
from tavern_dice.tables.thinking import Thinker

T = TypeVar("T")
Action = Callable[[Draft, Caller], T]

IDLE_SECONDS = 600.0
SWEEP_SECONDS = 3.0
_log = logging.getLogger(__name__)


class Tables:
    """Use it inside `async with tables.running()`. `pace` scales the pauses that NPCs make."""

    def __init__(self, store: Store, pace: float = 1.0) -> None:
        self.store = store
        self.thinker = Thinker()
        self.clerk = Clerk(store)
        self.listeners: list[Callable[[Update], None]] = []
        """Each is told of every saved change to any table in memory."""
        self.rooms: dict[str, Room] = {}
        self._chores = Chores()
        self._scribe = Scribe(store.engine)
        self._steward = Steward(self._change, self._chores, self.thinker, pace)
        self._any_may_be_behind = asyncio.Event()
        self._any_may_be_awake = True

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._chores.start(hear(self.store.engine, self._scribe, self._hear_of_one, self._hear_of_any))
        self._chores.start(self._follow_others())
        self._chores.start(self._keep_house())
        try:
            yield
        finally:
            await self._chores.stop()
            for room in self.rooms.values():
                room.silence()
            self.thinker.close()
            self.clerk.close()
            self._scribe.close()

    async def open(self, record: Record, host_key: str, prepare: Action[object] | None = None) -> Update:
        """A new table, from a record with few steps or none. `prepare` acts as its host."""
        return await self._open(opened(new_table_id(), record), record.to_toml(), host_key, prepare)

    async def open_text(self, text: str, host_key: str) -> Update:
        """A new table, from the text of a record of any length."""
        return await self._open(*await self.clerk.read(new_table_id(), text), host_key)

    async def look(self, table_id: str) -> Update:
        """The table as it is on disk now."""
        room = await self._room(table_id)
        async with room.lock:
            await self._catch_up(room)
        return room.latest

    async def glance(self, table_id: str) -> Update:
        """The table as this process last knew it, which another may have changed a moment ago."""
        return (await self._room(table_id)).latest

    async def change(self, table_id: str, keys: Iterable[str], action: Action[T]) -> tuple[T, Update]:
        """Run an action as the holder of these keys, and save all that it did as one version."""
        room = await self._room(table_id)
        # Shielded: a caller who hangs up must not leave a saved version untold.
        return await asyncio.shield(self._chores.start(self._change(room, list(keys), action)))

    async def history(self, table_id: str) -> History:
        return await self.clerk.recall(table_id, _whole)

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
        Caller.at((await self.look(table_id)).table, keys).must_belong()
        room = await self._room(table_id)
        if not room.hurried:
            room.hurried = True
            self._steward.set_alarm(room)

    async def _open(
        self, table: Table, opening: str, host_key: str, prepare: Action[object] | None = None
    ) -> Update:
        draft = Draft(table, time.time())
        draft.do(HostAdded(hash_key(host_key)))
        draft.set_settings()
        if prepare:
            prepare(draft, Caller(host=True))
        draft.settle()
        if not await self._scribe.write(Write(draft.table, draft.entry, opening)):
            raise Refusal("not-saved", "That table's id was taken. Try again.")
        return self._admit(draft.table).latest

    async def _room(self, table_id: str) -> Room:
        room = self.rooms.get(table_id) or self._admit(await asyncio.to_thread(self.store.load, table_id))
        room.used_at = time.monotonic()
        return room

    def _admit(self, table: Table) -> Room:
        if table.id not in self.rooms:
            self.rooms[table.id] = Room(table)
            self._steward.set_alarm(self.rooms[table.id], loaded=True)
        return self.rooms[table.id]

    async def _change(self, room: Room, keys: list[str], action: Action[T]) -> tuple[T, Update]:
        asked_at = time.monotonic()
        async with room.lock:
            # Those who queued behind a write that failed share its answer, and do not each wait for a lock.
            if room.fault and asked_at < room.fault[0]:
                raise Refusal("not-saved", room.fault[1])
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
                    if await self._catch_up(room):
                        continue
                    return result, room.latest
                draft.settle()
                if await self._save(room, draft):
                    self._tell(room, Update(draft.table, draft.happenings))
                    return result, room.latest
                if not await self._catch_up(room):
                    raise Refusal("not-saved", "That could not be saved, so it did not happen.")

    async def _save(self, room: Room, draft: Draft) -> bool:
        try:
            return await self._scribe.write(Write(draft.table, draft.entry))
        except Refusal as refusal:
            if refusal.code == "not-saved":
                room.fault = time.monotonic(), str(refusal)
            raise

    async def _catch_up(self, room: Room) -> bool:
        """Tell of the versions that other processes wrote. The caller holds the room's lock."""
        entries = await asyncio.to_thread(self.store.since, room.table.id, room.table.version)
        for entry in entries:
            with suspecting_damage():
                update = Update(*advance(room.table, entry))
            self._tell(room, update, later=STAND_IN_SECONDS)
        return bool(entries)

    def _tell(self, room: Room, update: Update, later: float = 0.0) -> None:
        room.latest = update
        self._steward.set_alarm(room, later=0 if room.hurried else later)
        for watcher in room.watchers:
            watcher.put(update)
        for listener in self.listeners:
            try:
                listener(update)
            except Exception:
                # The change is saved, so whoever made it must not hear that it failed.
                _log.exception("A listener failed.")

    def _hear_of_one(self, table_id: str, version: int) -> None:
        room = self.rooms.get(table_id)
        if room is None:
            self._any_may_be_awake = True
        elif room.table.version < version:
            self._chores.start(self._reach(room, version))

    def _hear_of_any(self) -> None:
        self._any_may_be_awake = True
        self._any_may_be_behind.set()

    async def _reach(self, room: Room, version: int) -> None:
        async with room.lock:
            try:
                if room.table.version < version:
                    await self._catch_up(room)
            except Refusal as refusal:
                if refusal.code == "unavailable":
                    asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._hear_of_any)

    async def _follow_others(self) -> None:
        while await self._any_may_be_behind.wait():
            self._any_may_be_behind.clear()
            try:
                versions = await asyncio.to_thread(self.store.versions, list(self.rooms))
            except Refusal:
                await asyncio.sleep(SWEEP_SECONDS)
                self._any_may_be_behind.set()
            else:
                for table_id, version in versions.items():
                    self._hear_of_one(table_id, version)

    async def _keep_house(self) -> None:
        """Take up the tables that owe a step, since their process may be gone, and let idle ones leave memory."""
        while True:
            if self._any_may_be_awake:
                self._any_may_be_awake = False
                try:
                    await self._wake()
                except Refusal:
                    self._any_may_be_awake = True
            long_ago = time.monotonic() - IDLE_SECONDS
            for table_id, room in list(self.rooms.items()):
                if room.used_at < long_ago and not (room.watchers or room.alarm or room.lock.locked()):
                    del self.rooms[table_id]
            await asyncio.sleep(SWEEP_SECONDS)

    async def _wake(self) -> None:
        for table_id, _ in await asyncio.to_thread(self.store.latest, True):
            if table_id not in self.rooms:
                try:
                    await self.look(table_id)
                except Refusal as refusal:
                    self._any_may_be_awake |= refusal.code == "unavailable"


def _whole(history: History) -> History:
    return history
