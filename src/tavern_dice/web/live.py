"""The WebSocket that keeps a page up to date. Moves go by HTTP; this only tells."""

import asyncio
import time
from contextlib import ExitStack, suppress
from typing import Annotated

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from tavern_dice.tables.keys import Caller
from tavern_dice.tables.refusals import Refusal
from tavern_dice.tables.room import Update, Watcher
from tavern_dice.web.site import Address, Site, TableId, ThisSite

MAX_MESSAGE = 4096
HELLO_SECONDS = 2
router = APIRouter()


class _Hello(msgspec.Struct):
    """All that a page says: the keys that it holds. Each hello is answered, so it is also the heartbeat."""

    keys: Annotated[list[str], msgspec.Meta(max_length=32)]


class _Line:
    """One page's connection."""

    def __init__(self, socket: WebSocket, site: Site, address: str) -> None:
        self.socket, self.site, self.address = socket, site, address
        self.keys: list[str] = []
        self.shown: Update | None = None
        self._you: dict[str, object] | None = None

    async def send(self, message: object) -> None:
        await self.socket.send_text(msgspec.json.encode(message).decode())

    async def tell(self, watcher: Watcher) -> None:
        while True:
            update, last = await watcher.next(), self.shown
            self.shown = update
            table = update.table
            if last is None or table.version != last.table.version + 1:
                view = msgspec.Raw(update.view)
                await self.send({"type": "state", "table": view, "log": table.log, "now": time.time()})
            else:
                await self.socket.send_text(update.message)
            was = last and last.table
            if was and (table.seats is not was.seats or table.loads != was.loads or table.hosts != was.hosts):
                await self.tell_role(only_news=True)

    async def tell_role(self, only_news: bool = False) -> None:
        if self.shown is None:
            return
        table = self.shown.table
        caller = Caller.at(table, self.keys)
        you = {
            "type": "you",
            "host": caller.host,
            "seats": caller.seats,
            "loads": table.loads if caller.host else (),
        }
        if not only_news or you != self._you:
            self._you = you
            await self.send(you)

    async def hear_hello(self) -> None:
        message = await self.socket.receive()
        if message["type"] != "websocket.receive":
            raise WebSocketDisconnect
        self.site.doorman.requests.spend(self.address)
        try:
            self.keys = msgspec.json.decode(message.get("text") or b"", type=_Hello).keys
        except (msgspec.DecodeError, RecursionError):
            raise Refusal("illegal", 'This socket takes only {"keys": [...]}.') from None

    async def take_a_place(self, table_id: str, held: ExitStack) -> None:
        """A spectator's if there is one. If not, a hello with a good key earns a player's."""
        doorman = self.site.doorman
        try:
            held.enter_context(doorman.place_at(table_id, belongs=False))
        except Refusal:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.hear_hello(), HELLO_SECONDS)
            caller = Caller.at((await self.site.tables.look(table_id)).table, self.keys)
            held.enter_context(doorman.place_at(table_id, belongs=caller.host or bool(caller.seats)))

    async def follow(self, table_id: str) -> None:
        async with self.site.tables.watch(table_id) as watcher:
            telling = asyncio.create_task(self.tell(watcher))
            try:
                await asyncio.sleep(0)  # The state goes out before any hello is answered.
                if self.keys:
                    await self.tell_role()
                while True:
                    await self.hear_hello()
                    await self.tell_role()
            finally:
                telling.cancel()
                await asyncio.gather(telling, return_exceptions=True)


@router.websocket("/api/tables/{id}/live")
async def live(socket: WebSocket, table_id: TableId, site: ThisSite, address: Address) -> None:
    line = _Line(socket, site, address)
    # Starlette raises RuntimeError for a socket that has closed.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.accept()
        try:
            with site.doorman.socket(address), ExitStack() as held:
                site.doorman.requests.spend(address)
                await line.take_a_place(table_id, held)
                await line.follow(table_id)
        except Refusal as refusal:
            await line.send({"type": "refused", "code": refusal.code, "message": str(refusal)})
            await socket.close(1008)
