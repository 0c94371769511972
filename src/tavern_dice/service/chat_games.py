"""Chat games on a server: write, then tell. All reading of chat is done in a worker, so that it holds up no table."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import TypeVar, TypeVarTuple

import msgspec
from msgspec import Struct

from tavern_dice.records.record import Record
from tavern_dice.referee.chat_game.session import ChatSession
from tavern_dice.referee.chat_game.sources import Proposal, Source, propose
from tavern_dice.referee.chat_game.view import WINDOW
from tavern_dice.service import chat_work
from tavern_dice.service.chat_work import Outcome
from tavern_dice.service.saved_as import SavedAs
from tavern_dice.service.tables import SWEEP_SECONDS, Tables
from tavern_dice.service.workers import FairQueue
from tavern_dice.storage import chats
from tavern_dice.storage.chats import ChatHead, StoredChat
from tavern_dice.storage.receipts import ReceiptFor
from tavern_dice.table.keys import new_table_id
from tavern_dice.table.refusals import Refusal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

MOST_BYTES_IN_MEMORY = 64 * 2**20
_LONG_PASTE = 16_384
_BUSY = "The server has too much chat to read just now. Try again in a moment."


class ChatRequest(Struct, frozen=True):
    """Who asks about which game, and what they have seen of it."""

    id: str
    keepers: Sequence[str]
    seen: int | None
    """A change is refused if the game is no longer at this version."""
    back: int
    """How many lines the Roller is to be shown."""


class LiveChat:
    """A chat game in memory, and those who are watching it."""

    def __init__(self, chat_id: str) -> None:
        self.id = chat_id
        self.latest: Outcome | None = None
        self.record: tuple[int, str] | None = None
        """Its record, as of some version."""
        self.lock = asyncio.Lock()
        self.watchers: set[asyncio.Event] = set()
        """Each is set when there is news."""

    def is_at(self, version: int) -> bool:
        return self.latest is not None and self.latest.version == version

    def wake_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    @property
    def size(self) -> int:
        held = len(self.latest.snapshot) + len(self.latest.for_the_roller) if self.latest else 0
        return 1000 + held + (len(self.record[1]) if self.record else 0)


class ChatGames:
    def __init__(self, tables: Tables) -> None:
        self._store = tables.store
        self._tasks = tables.tasks
        self._workers = tables.chat_workers
        # Long work may take only some of the worker's turns, so that a short paste never waits for it.
        self._long_work = FairQueue(2, 64, _BUSY)
        self._in_memory: dict[str, LiveChat] = {}
        """The least recently used first."""
        tables.hint_listeners.append(self._hear_of)

    async def propose(self, asker: str, source: Source) -> Proposal:
        async with self._turn_for(asker, source):
            return await self._workers.solve(asker, propose, source)

    async def kept_by(self, keepers: Sequence[str]) -> list[chats.ChatListing]:
        return await asyncio.to_thread(chats.kept_by, self._store, keepers)

    async def open(
        self, keeper: str, record: Record, source: Source, most_in_all: int, receipt_for: ReceiptFor[SavedAs]
    ) -> SavedAs:
        async with self._turn_for(keeper, source):
            begun = await self._workers.solve(keeper, chat_work.begin_game, record, source)
        assert begun.to_save
        saved_as = SavedAs(new_table_id(), begun.notice)
        receipt = receipt_for(saved_as)
        await asyncio.to_thread(
            chats.add, self._store, keeper, saved_as.id, begun.to_save, most_in_all, receipt
        )
        self._tell(self._live(saved_as.id), begun)
        return saved_as

    async def look(self, request: ChatRequest) -> bytes | None:
        """The caller's view as JSON, or None if the game is still as it was seen."""
        live, head = await self._find(request.id)
        if request.seen == head.version:
            return None
        latest = await self._latest(live, head)
        if head.keeper not in request.keepers:
            return latest.for_watchers
        if request.back == WINDOW:
            return latest.for_the_roller
        return (await self._work(live, head, chat_work.look, request.back)).answer

    async def record(self, chat_id: str) -> str:
        live, head = await self._find(chat_id)
        if live.record is None or live.record[0] != head.version:
            async with self._long_work.turn(chat_id):
                # Whoever waited for the same record has it now.
                if live.record is None or live.record[0] < head.version:
                    stored = await asyncio.to_thread(chats.load_whole, self._store, chat_id, record_only=True)
                    live.record = (
                        stored.version,
                        await self._workers.solve(chat_id, chat_work.record_text, stored),
                    )
                    self._make_room()
        return live.record[1]

    async def is_roller(self, chat_id: str, keepers: Sequence[str]) -> bool:
        return (await self._find(chat_id))[1].keeper in keepers

    async def explain(self, request: ChatRequest, number: int) -> list[str]:
        live, head = await self._find_as_its_roller(request)
        return await self._work(live, head, chat_work.explain, number)

    async def change(
        self,
        request: ChatRequest,
        receipt_for: ReceiptFor[msgspec.Raw],
        action: Callable[[ChatSession, *Ts], None],
        *arguments: *Ts,
    ) -> bytes:
        """`action` is sent to another process, and so is a module's function or a method of the class."""
        live, _ = await self._find_as_its_roller(request)
        # Shielded: a caller who hangs up must not leave a saved version untold.
        return await asyncio.shield(
            self._tasks.start(self._change(live, request, receipt_for, action, arguments))
        )

    async def remove(self, request: ChatRequest, receipt_for: ReceiptFor[None]) -> None:
        live, _ = await self._find_as_its_roller(request)
        await asyncio.to_thread(chats.remove, self._store, request.id, receipt_for(None))
        self._forget(live)

    async def watch(self, chat_id: str, is_roller: bool) -> AsyncGenerator[bytes]:
        """A viewer's view as JSON, now and after each change. One who is slow misses all but the latest."""
        live, head = await self._find(chat_id)
        news = asyncio.Event()
        live.watchers.add(news)
        try:
            await self._latest(live, head)
            while live.latest:
                news.clear()
                yield live.latest.for_the_roller if is_roller else live.latest.for_watchers
                await news.wait()
        finally:
            live.watchers.discard(news)
        raise chats.no_such_game()

    async def _change(
        self,
        live: LiveChat,
        request: ChatRequest,
        receipt_for: ReceiptFor[msgspec.Raw],
        action: Callable[[ChatSession, *Ts], None],
        arguments: tuple[*Ts],
    ) -> bytes:
        source = next((argument for argument in arguments if isinstance(argument, Source)), None)
        async with live.lock:
            _, head = await self._find_as_its_roller(request)
            outcome = await self._work(
                live, head, chat_work.change, request.back, action, arguments, source=source
            )
            if outcome.to_save:
                receipt = receipt_for(msgspec.Raw(outcome.answer))
                await asyncio.to_thread(chats.append, self._store, live.id, outcome.to_save, receipt)
            self._tell(live, outcome)
        return outcome.answer

    async def _find(self, chat_id: str) -> tuple[LiveChat, ChatHead]:
        head = await asyncio.to_thread(chats.head, self._store, chat_id)
        return self._live(chat_id), head

    async def _find_as_its_roller(self, request: ChatRequest) -> tuple[LiveChat, ChatHead]:
        live, head = await self._find(request.id)
        if head.keeper not in request.keepers:
            raise Refusal("not-allowed", "Only the browser that began this game can referee it.")
        if request.seen not in (None, head.version):
            raise Refusal("stale", chats.STALE)
        return live, head

    def _live(self, chat_id: str) -> LiveChat:
        live = self._in_memory.pop(chat_id, None) or LiveChat(chat_id)
        self._in_memory[chat_id] = live
        return live

    async def _latest(self, live: LiveChat, head: ChatHead) -> Outcome:
        if live.latest is None or live.latest.version < head.version:
            async with live.lock:
                if live.latest is None or live.latest.version < head.version:
                    self._tell(live, await self._work(live, head, chat_work.look, WINDOW))
        assert live.latest
        return live.latest

    async def _work(
        self,
        live: LiveChat,
        head: ChatHead,
        work: Callable[[StoredChat, *Ts], T],
        *arguments: *Ts,
        source: Source | None = None,
    ) -> T:
        """With the game's recent part if that is enough, and otherwise with its whole journal."""
        if live.latest and live.is_at(head.version):
            recent: StoredChat | None = StoredChat(head.version, live.latest.snapshot)
        else:
            recent = await asyncio.to_thread(chats.load_recent, self._store, live.id)
        if recent:
            async with self._turn_for(live.id, source):
                done: T | None = await self._workers.solve(
                    live.id, chat_work.within_reach, work, recent, arguments
                )
            if done is not None:
                return done
        async with self._long_work.turn(live.id):
            whole = await asyncio.to_thread(chats.load_whole, self._store, live.id)
            return await self._workers.solve(live.id, work, whole, *arguments)

    def _turn_for(self, asker: str, source: Source | None) -> AbstractAsyncContextManager[None]:
        is_long = source and (len(source.chat) > _LONG_PASTE or source.log is not None)
        return self._long_work.turn(asker) if is_long else nullcontext()

    def _tell(self, live: LiveChat, outcome: Outcome) -> None:
        is_news = not live.is_at(outcome.version)
        live.latest = msgspec.structs.replace(outcome, to_save=None, answer=b"")
        if is_news:
            live.wake_watchers()
            self._make_room()

    def _make_room(self) -> None:
        total = sum(live.size for live in self._in_memory.values())
        for live in list(self._in_memory.values())[:-1]:
            if total > MOST_BYTES_IN_MEMORY and not (live.watchers or live.lock.locked()):
                total -= self._in_memory.pop(live.id).size

    def _hear_of(self, chat_id: str | None) -> None:
        """Another process may have changed this game or, with None, any."""
        for live in self._in_memory.values():
            if live.watchers and chat_id in (live.id, None):
                self._tasks.start(self._catch_up(live))

    async def _catch_up(self, live: LiveChat) -> None:
        try:
            await self._latest(live, await asyncio.to_thread(chats.head, self._store, live.id))
        except Refusal as refusal:
            if refusal.code == "not-found":
                self._forget(live)
            elif refusal.code != "damaged":
                asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._hear_of, live.id)

    def _forget(self, live: LiveChat) -> None:
        self._in_memory.pop(live.id, None)
        live.latest = None
        live.wake_watchers()
