"""The WebSocket that keeps a chat game's page up to date. Like a table's, it only tells."""

import asyncio
from contextlib import aclosing
from typing import Annotated

import msgspec
from fastapi import APIRouter, WebSocket
from msgspec import Meta, Struct

from tavern_dice.web.page_socket import PageSocket
from tavern_dice.web.serving.guests import is_guest
from tavern_dice.web.visits import Id, Visit

router = APIRouter()


class ChatMessage(Struct, frozen=True, tag="chat", tag_field="type"):
    game: Annotated[msgspec.Raw, Meta(title="ChatView | null")]
    """Null in answer to a hello."""


class _ChatSocket(PageSocket):
    async def follow(self, chat_id: str) -> None:
        keys = (await self.next_hello()).keys
        visit = Visit(self.site, self.address, keys, is_guest(self.socket.scope), keyed=None)
        is_roller = await self.site.chat_games.is_roller(chat_id, await visit.keepers_if_any())
        with self.site.rate_limits.place_at(chat_id, belongs=is_roller):
            tasks = [asyncio.create_task(self._tell(chat_id, is_roller)), asyncio.create_task(self._listen())]
            try:
                ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                ended.pop().result()
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    async def _tell(self, chat_id: str, is_roller: bool) -> None:
        async with aclosing(self.site.chat_games.watch(chat_id, is_roller)) as views:
            async for view in views:
                await self.send(ChatMessage(msgspec.Raw(view)))

    async def _listen(self) -> None:
        while await self.next_hello():
            await self.send(ChatMessage(msgspec.Raw(b"null")))


@router.websocket("/api/chats/{id}/live")
async def live(socket: WebSocket, chat_id: Id) -> None:
    page = _ChatSocket(socket)
    await page.serve(lambda: page.follow(chat_id))
