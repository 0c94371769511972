"""Every table of one server: write, then tell."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from tavern_dice.core.coins import Coins, using
from tavern_dice.records.record import Record
from tavern_dice.service.background_tasks import BackgroundTasks
from tavern_dice.service.history_reader import HistoryReader
from tavern_dice.service.live_table import LiveTable, Watcher
from tavern_dice.service.presence import Presence
from tavern_dice.service.turn_scheduler import STAND_IN_SECONDS, TurnScheduler
from tavern_dice.service.workers import Workers, chat_workers, solver_workers
from tavern_dice.storage.journal_writer import JournalWriter, Write
from tavern_dice.storage.other_writers import listen_for_writes
from tavern_dice.storage.receipts import Receipt, ReceiptFor, no_receipt
from tavern_dice.storage.store import Store
from tavern_dice.table.actions.opening import restore_setup
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Action, Draft
from tavern_dice.table.keys import Caller, hash_key, new_table_id
from tavern_dice.table.refusals import Refusal, suspecting_damage
from tavern_dice.table.stored.changes import apply_entry, table_from_record
from tavern_dice.table.stored.history import History
from tavern_dice.table.stored.journal import HostAdded
from tavern_dice.table.stored.state import SealWithThrows, Table
from tavern_dice.table.views.messages import Update

T = TypeVar("T")

IDLE_SECONDS = 600.0
SWEEP_SECONDS = 3.0
FORGETTING_SECONDS = 60.0
_log = logging.getLogger(__name__)


class Tables:
    """Use it inside `async with tables.running()`. `pace` scales the pauses that NPCs make."""

    def __init__(self, store: Store, pace: float = 1.0, workers: Workers | None = None) -> None:
        self.store = store
        self.workers = workers or solver_workers()
        self.chat_workers = workers or chat_workers()
        self.histories = HistoryReader(store, workers)
        self.listeners: list[Callable[[Update], None]] = []
        """Each is told of every saved change to any table in memory."""
        self.hint_listeners: list[Callable[[str | None], None]] = []
        """Each is told when another process may have changed the thing with this id or, with None, anything."""
        self.in_memory: dict[str, LiveTable] = {}
        self.tasks = BackgroundTasks()
        self._writer = JournalWriter(store.engine)
        self._scheduler = TurnScheduler(self._change, self.tasks, self.workers, pace)
        self._any_may_be_behind = asyncio.Event()
        self._any_may_be_awake = True

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        engine = self.store.engine
        self.tasks.start(listen_for_writes(engine, self._writer, self._hear_of_one, self._hear_of_any))
        self.tasks.start(self._follow_others())
        self.tasks.start(self._sweep())
        self.tasks.start(self._forget_old_receipts())
        try:
            yield
        finally:
            await self.tasks.stop()
            for live in self.in_memory.values():
                live.cancel_timer()
            self.end_workers()
            self._writer.close()

    def end_workers(self) -> None:
        """Refuse all long work, in hand or to come. None of it changes a table."""
        self.workers.close()
        self.chat_workers.close()
        self.histories.close()

    async def open(
        self,
        record: Record,
        host_key: str,
        prepare: Action[object] | None = None,
        receipt_for: ReceiptFor[Table] = no_receipt,
    ) -> Update:
        """A new table, from a record with few steps or none. `prepare` acts as its host."""
        table = table_from_record(new_table_id(), record)
        return await self._open(table, record.to_toml(), host_key, prepare, receipt_for)

    async def open_text(
        self,
        text: str,
        host_key: str,
        prepare: Action[object] | None = None,
        receipt_for: ReceiptFor[Table] = no_receipt,
    ) -> Update:
        """A new table, from the text of a record of any length."""
        table, opening = await self.histories.read(new_table_id(), text)

        def set_up(draft: Draft, host: Caller) -> None:
            restore_setup(draft, opening)
            if prepare:
                prepare(draft, host)

        return await self._open(table, opening, host_key, set_up, receipt_for)

    async def look(self, table_id: str) -> Update:
        """The table as it is on disk now."""
        live = await self._live_table(table_id)
        async with live.lock:
            await self._catch_up(live)
        return live.latest

    async def revealed(self, table_id: str, seal_hash: str) -> SealWithThrows | None:
        """The latest seal to come out, if it is this one. That never changes, so the disk need not be asked."""
        sealing = (await self._live_table(table_id)).table.revealed
        return sealing if sealing and sealing.seal.hash == seal_hash else None

    async def change(
        self, table_id: str, keys: Iterable[str], action: Action[T], receipt_for: ReceiptFor[T] = no_receipt
    ) -> tuple[T, Update]:
        """Run an action as the holder of these keys, and save all that it did as one version."""
        live = await self._live_table(table_id)
        # Shielded: a caller who hangs up must not leave a saved version untold.
        return await asyncio.shield(self.tasks.start(self._change(live, list(keys), action, receipt_for)))

    async def history(self, table_id: str) -> History:
        return await self.histories.recall(table_id, _whole)

    @asynccontextmanager
    async def watch(self, table_id: str) -> AsyncIterator[Watcher]:
        await self.look(table_id)
        live = await self._live_table(table_id)
        watcher = Watcher(live.latest)
        live.watchers.add(watcher)
        try:
            yield watcher
        finally:
            live.watchers.discard(watcher)
            live.used_at = time.monotonic()

    async def coins(self, table_id: str) -> Coins:
        """They never change, so the disk need not be asked."""
        return (await self._live_table(table_id)).table.game.coins

    async def presence(self, table_id: str) -> Presence:
        return (await self._live_table(table_id)).presence

    async def hurry(self, table_id: str, keys: Iterable[str]) -> None:
        """Have the NPCs play without pauses until a person is next asked."""
        Caller.at((await self.look(table_id)).table, keys).must_belong()
        live = await self._live_table(table_id)
        if not live.hurried:
            live.hurried = True
            self._scheduler.schedule(live)

    async def _open(
        self,
        table: Table,
        opening: str,
        host_key: str,
        prepare: Action[object] | None,
        receipt_for: ReceiptFor[Table],
    ) -> Update:
        draft = Draft(table, time.time())
        draft.do(HostAdded(hash_key(host_key)))
        draft.set_settings()
        with using(table.game.coins):
            if prepare:
                prepare(draft, Caller(host=True))
            settle(draft)
        if not await self._writer.write(Write(draft.table, draft.entry, opening, receipt_for(draft.table))):
            raise Refusal("not-saved", "That table's id was taken. Try again.")
        return self._admit(draft.table).latest

    async def _live_table(self, table_id: str) -> LiveTable:
        live = self.in_memory.get(table_id) or self._admit(await asyncio.to_thread(self.store.load, table_id))
        live.used_at = time.monotonic()
        return live

    def _admit(self, table: Table) -> LiveTable:
        if table.id not in self.in_memory:
            self.in_memory[table.id] = LiveTable(table)
            self._scheduler.schedule(self.in_memory[table.id], loaded=True)
        return self.in_memory[table.id]

    async def _change(
        self, live: LiveTable, keys: list[str], action: Action[T], receipt_for: ReceiptFor[T] = no_receipt
    ) -> tuple[T, Update]:
        asked_at = time.monotonic()
        async with live.lock:
            # Those who queued behind a write that failed share its answer, and do not each wait for a lock.
            if live.fault and asked_at < live.fault[0]:
                raise Refusal("not-saved", live.fault[1])
            while True:
                # A front end that keeps labels, as Discord does, cannot tell who is there.
                host_here = live.presence.host_here or bool(live.table.settings.labels)
                draft = Draft(live.table, time.time(), host_here=host_here)
                try:
                    with using(live.table.game.coins):
                        result = action(draft, Caller.at(live.table, keys))
                except ValueError:
                    # What is refused here may be right for a version that another process wrote.
                    if await self._catch_up(live):
                        continue
                    raise
                if not draft.changes:
                    if await self._catch_up(live):
                        continue
                    if receipt := receipt_for(result):
                        await asyncio.to_thread(self.store.add_receipt, receipt)
                    return result, live.latest
                settle(draft)
                if await self._save(live, draft, receipt_for(result)):
                    self._tell(live, Update(draft.table, draft.happenings))
                    return result, live.latest
                if not await self._catch_up(live):
                    raise Refusal("not-saved", "That could not be saved, so it did not happen.")

    async def _save(self, live: LiveTable, draft: Draft, receipt: Receipt | None) -> bool:
        try:
            return await self._writer.write(Write(draft.table, draft.entry, receipt=receipt))
        except Refusal as refusal:
            if refusal.code == "not-saved":
                live.fault = time.monotonic(), str(refusal)
            raise

    async def _catch_up(self, live: LiveTable) -> bool:
        """Tell of the versions that other processes wrote. The caller holds the table's lock."""
        entries = await asyncio.to_thread(self.store.since, live.table.id, live.table.version)
        for entry in entries:
            with suspecting_damage():
                update = Update(*apply_entry(live.table, entry))
            self._tell(live, update, later=STAND_IN_SECONDS)
        return bool(entries)

    def _tell(self, live: LiveTable, update: Update, later: float = 0.0) -> None:
        live.latest = update
        self._scheduler.schedule(live, later=0 if live.hurried else later)
        for watcher in live.watchers:
            watcher.put(update)
        for listener in self.listeners:
            try:
                listener(update)
            except Exception:
                # The change is saved, so whoever made it must not hear that it failed.
                _log.exception("A listener failed.")

    def _hear_of_one(self, table_id: str, version: int) -> None:
        live = self.in_memory.get(table_id)
        if live is None:
            self._any_may_be_awake = True
            self._pass_on_hint(table_id)
        elif live.table.version < version:
            self.tasks.start(self._reach(live, version))

    def _hear_of_any(self) -> None:
        self._any_may_be_awake = True
        self._any_may_be_behind.set()
        self._pass_on_hint(None)

    def _pass_on_hint(self, thing_id: str | None) -> None:
        for listener in self.hint_listeners:
            listener(thing_id)

    async def _reach(self, live: LiveTable, version: int) -> None:
        async with live.lock:
            try:
                if live.table.version < version:
                    await self._catch_up(live)
            except Refusal as refusal:
                if refusal.code == "unavailable":
                    asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._hear_of_any)

    async def _follow_others(self) -> None:
        while await self._any_may_be_behind.wait():
            self._any_may_be_behind.clear()
            try:
                versions = await asyncio.to_thread(self.store.versions, list(self.in_memory))
            except Refusal:
                await asyncio.sleep(SWEEP_SECONDS)
                self._any_may_be_behind.set()
            else:
                for table_id, version in versions.items():
                    self._hear_of_one(table_id, version)

    async def _sweep(self) -> None:
        """Take up the tables that owe a step, since their process may be gone, and let idle ones leave memory."""
        while True:
            if self._any_may_be_awake:
                self._any_may_be_awake = False
                try:
                    await self._wake()
                except Refusal:
                    self._any_may_be_awake = True
            long_ago = time.monotonic() - IDLE_SECONDS
            for table_id, live in list(self.in_memory.items()):
                if live.used_at < long_ago and not (live.watchers or live.timer or live.lock.locked()):
                    del self.in_memory[table_id]
            await asyncio.sleep(SWEEP_SECONDS)

    async def _forget_old_receipts(self) -> None:
        while True:
            with suppress(Refusal):
                await asyncio.to_thread(self.store.forget_old_receipts)
            await asyncio.sleep(FORGETTING_SECONDS)

    async def _wake(self) -> None:
        for table_id, _ in await asyncio.to_thread(self.store.latest, True):
            if table_id not in self.in_memory:
                try:
                    await self.look(table_id)
                except Refusal as refusal:
                    self._any_may_be_awake |= refusal.code == "unavailable"


def _whole(history: History) -> History:
    return history
