"""Chat games on a server. Nothing of one stays in memory: each request loads it, and saves it whole."""

import asyncio
import zlib
from collections.abc import Callable

import msgspec

from tavern_dice.core.errors import listed
from tavern_dice.records.record import Record
from tavern_dice.referee.chat_game import ChatGame, Sitting, begin
from tavern_dice.referee.chat_view import ChatView, chat_view
from tavern_dice.referee.sources import Proposal, Source, propose, take_in
from tavern_dice.service.history_reader import BYTES_IN_A_STEP, SHORT_STEPS
from tavern_dice.service.tables import Tables
from tavern_dice.storage import chats
from tavern_dice.table.keys import new_table_id
from tavern_dice.table.refusals import Refusal, suspecting_damage

Change = Callable[[Sitting], None]
"""It may be sent to another process, and so is a module's function or a `methodcaller`."""


class ChatGames:
    def __init__(self, tables: Tables) -> None:
        self._store, self._work = tables.store, tables.histories.work

    async def propose(self, asker: str, source: Source) -> Proposal:
        return await self._work(asker, _weight(source), propose, source)

    async def open(self, keeper: str, record: Record, source: Source, most_in_all: int) -> tuple[str, str]:
        """The new game's id, and anything that the Roller should be told."""
        chat_id, game = new_table_id(), record.game
        packed, notice = await self._work(keeper, _weight(source), _begin, record, source)
        title = f"{game.title} with {listed(player.name for player in game.players)}"
        await asyncio.to_thread(chats.add, self._store, keeper, chat_id, title, packed, most_in_all)
        return chat_id, notice

    async def look(self, chat_id: str, keeper: str, unless_at: int, back: int) -> ChatView | None:
        kept = await asyncio.to_thread(chats.load, self._store, chat_id, unless_at)
        if kept.packed is None:
            return None
        shown = back if kept.keeper == keeper else None
        return await self._work(chat_id, len(kept.packed) // BYTES_IN_A_STEP, _look, kept, shown)

    async def record(self, chat_id: str) -> str:
        kept = await asyncio.to_thread(chats.load, self._store, chat_id)
        return (await asyncio.to_thread(_unpack, kept)).record

    async def change(
        self,
        chat_id: str,
        keeper: str,
        seen: int | None,
        back: int,
        change: Change,
        source: Source | None = None,
    ) -> ChatView:
        """It is refused if the game is no longer at the version `seen`. A `source` is only weighed."""
        kept = await self._own(chat_id, keeper)
        if seen not in (None, kept.version):
            raise Refusal("stale", chats.STALE)
        weight = len(kept.packed or b"") // BYTES_IN_A_STEP + (_weight(source) if source else 0)
        packed, view = await self._work(chat_id, weight, _change, kept, back, change)
        if packed:
            await asyncio.to_thread(chats.change, self._store, chat_id, kept.version, packed)
        return view

    async def remove(self, chat_id: str, keeper: str) -> None:
        await self._own(chat_id, keeper)
        await asyncio.to_thread(chats.remove, self._store, chat_id)

    async def _own(self, chat_id: str, keeper: str) -> chats.Kept:
        kept = await asyncio.to_thread(chats.load, self._store, chat_id)
        if kept.keeper != keeper:
            raise Refusal("not-allowed", "Only the browser that began this game can referee it.")
        return kept


def _weight(source: Source) -> int:
    return len(source.chat) // BYTES_IN_A_STEP if source.log is None else SHORT_STEPS + 1


def _pack(sitting: Sitting) -> bytes:
    return zlib.compress(msgspec.json.encode(sitting.close()))


def _unpack(kept: chats.Kept) -> ChatGame:
    with suspecting_damage():
        return msgspec.json.decode(zlib.decompress(kept.packed or b""), type=ChatGame)


def _begin(record: Record, source: Source) -> tuple[bytes, str]:
    take_in(sitting := begin(record), source)
    return _pack(sitting), sitting.notice


def _look(kept: chats.Kept, back: int | None) -> ChatView:
    return chat_view(Sitting(_unpack(kept)), kept.version, back)


def _change(kept: chats.Kept, back: int, change: Change) -> tuple[bytes | None, ChatView]:
    """Nothing is to be saved if nothing has changed, as when a log has no new line."""
    change(sitting := Sitting(_unpack(kept)))
    packed = _pack(sitting)
    changed = packed != kept.packed
    return packed if changed else None, chat_view(sitting, kept.version + changed, back)
