"""Chat games on a server. Nothing of one stays in memory: each request loads it, and saves it whole."""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from typing import TypeVarTuple

import msgspec
from msgspec import Struct

from tavern_dice.core.errors import listed
from tavern_dice.records.record import Record
from tavern_dice.referee.chat_game import ChatGame, ChatSession, begin
from tavern_dice.referee.chat_view import ChatView, chat_view
from tavern_dice.referee.sources import Proposal, Source, propose, take_in
from tavern_dice.service.history_reader import BYTES_IN_A_STEP, SHORT_STEPS
from tavern_dice.service.saved_as import SavedAs
from tavern_dice.service.tables import Tables
from tavern_dice.storage import chats
from tavern_dice.storage.receipts import ReceiptFor
from tavern_dice.table.keys import new_table_id
from tavern_dice.table.refusals import Refusal, suspecting_damage

Ts = TypeVarTuple("Ts")


class ChatRequest(Struct, frozen=True):
    """Who asks about which game, and what they have seen of it."""

    id: str
    keepers: Sequence[str]
    seen: int | None
    """A change is refused if the game is no longer at this version."""
    back: int
    """How many lines the Roller is to be shown."""


class ChatGames:
    def __init__(self, tables: Tables) -> None:
        self._store = tables.store
        self._work = tables.histories.work

    async def propose(self, asker: str, source: Source) -> Proposal:
        return await self._work(asker, _weight(source), propose, source)

    async def kept_by(self, keepers: Sequence[str]) -> list[chats.ChatListing]:
        return await asyncio.to_thread(chats.kept_by, self._store, keepers)

    async def open(
        self, keeper: str, record: Record, source: Source, most_in_all: int, receipt_for: ReceiptFor[SavedAs]
    ) -> SavedAs:
        packed, notice = await self._work(keeper, _weight(source), _begin, record, source)
        saved_as = SavedAs(new_table_id(), notice)
        title = f"{record.game.title} with {listed(player.name for player in record.game.players)}"
        receipt = receipt_for(saved_as)
        await asyncio.to_thread(
            chats.add, self._store, keeper, saved_as.id, title, packed, most_in_all, receipt
        )
        return saved_as

    async def look(self, request: ChatRequest) -> ChatView | None:
        """None if the game is still as it was seen."""
        saved = await asyncio.to_thread(chats.load, self._store, request.id, request.seen or 0)
        if saved.packed is None:
            return None
        back = request.back if saved.keeper in request.keepers else None
        return await self._work(request.id, len(saved.packed) // BYTES_IN_A_STEP, _look, saved, back)

    async def record(self, chat_id: str) -> str:
        saved = await asyncio.to_thread(chats.load, self._store, chat_id)
        return (await asyncio.to_thread(_unpack, saved)).record

    async def change(
        self,
        request: ChatRequest,
        receipt_for: ReceiptFor[ChatView],
        action: Callable[[ChatSession, *Ts], None],
        *arguments: *Ts,
    ) -> ChatView:
        """`action` may be sent to another process, and so is a module's function or a method of the class."""
        saved = await self._load_to_change(request)
        weight = len(saved.packed or b"") // BYTES_IN_A_STEP
        weight += sum(_weight(argument) for argument in arguments if isinstance(argument, Source))
        packed, view = await self._work(request.id, weight, _change, saved, request.back, action, arguments)
        if packed:
            await asyncio.to_thread(
                chats.change, self._store, request.id, saved.version, packed, receipt_for(view)
            )
        return view

    async def remove(self, request: ChatRequest, receipt_for: ReceiptFor[None]) -> None:
        await self._load_to_change(request)
        await asyncio.to_thread(chats.remove, self._store, request.id, receipt_for(None))

    async def _load_to_change(self, request: ChatRequest) -> chats.SavedChat:
        saved = await asyncio.to_thread(chats.load, self._store, request.id)
        if saved.keeper not in request.keepers:
            raise Refusal("not-allowed", "Only the browser that began this game can referee it.")
        if request.seen not in (None, saved.version):
            raise Refusal("stale", chats.STALE)
        return saved


def _weight(source: Source) -> int:
    return len(source.chat) // BYTES_IN_A_STEP if source.log is None else SHORT_STEPS + 1


def _pack(session: ChatSession) -> bytes:
    return zlib.compress(msgspec.json.encode(session.close()))


def _unpack(saved: chats.SavedChat) -> ChatGame:
    with suspecting_damage():
        return msgspec.json.decode(zlib.decompress(saved.packed or b""), type=ChatGame)


def _begin(record: Record, source: Source) -> tuple[bytes, str]:
    session = begin(record)
    take_in(session, source)
    return _pack(session), session.notice


def _look(saved: chats.SavedChat, back: int | None) -> ChatView:
    return chat_view(ChatSession(_unpack(saved)), saved.version, back)


def _change(
    saved: chats.SavedChat, back: int, action: Callable[[ChatSession, *Ts], None], arguments: tuple[*Ts]
) -> tuple[bytes | None, ChatView]:
    """Nothing is to be saved if nothing has changed, as when a log has no new line."""
    session = ChatSession(_unpack(saved))
    action(session, *arguments)
    packed = _pack(session)
    if packed == saved.packed:
        return None, chat_view(session, saved.version, back)
    return packed, chat_view(session, saved.version + 1, back)
