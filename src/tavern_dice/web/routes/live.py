"""The WebSocket that keeps a page up to date. Moves go by HTTP; this only tells."""

import asyncio
import time
from contextlib import ExitStack, suppress
from typing import Annotated

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from tavern_dice.service.live_table import Watcher
from tavern_dice.service.presence import Presence
from tavern_dice.table.keys import Caller, hash_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Table
from tavern_dice.table.views.messages import RefusedMessage
from tavern_dice.table.views.table import own_view
from tavern_dice.web.serving.rate_limits import address_of
from tavern_dice.web.site import Site
from tavern_dice.web.visits import MAX_KEYS, Brief, Id

MAX_MESSAGE = 4096
HELLO_SECONDS = 2
router = APIRouter()


class _Hello(msgspec.Struct):
    """All that a page says. Each hello is answered, so it is also the heartbeat."""

    keys: Annotated[list[str], msgspec.Meta(max_length=MAX_KEYS)]
    company: bool = False
    """It wants to be told who is here."""
    beating: bool = False
    """It will say hello again within a few seconds, unless it has dropped."""
    editing: bool = False
    away: bool = False
    """It is on a phone that is locked, or is showing something else."""


class _Connection:
    """One page's socket."""

    def __init__(self, socket: WebSocket, site: Site, address: str, brief: bool) -> None:
        self.socket = socket
        self.site = site
        self.address = address
        self.brief = brief
        self.hello: _Hello | None = None
        self.shown: Table | None = None
        self._hashes: set[str] = set()
        self._role: object = None

    def caller(self, table: Table) -> Caller:
        return Caller.by_hashes(table, self._hashes)

    async def send(self, message: object) -> None:
        await self.socket.send_text(msgspec.json.encode(message).decode())

    async def tell(self, watcher: Watcher, presence: Presence) -> None:
        while True:
            update = await watcher.next()
            last = self.shown
            self.shown = table = update.table
            you = own_view(table, self.caller(table)) if self.hello else None
            if last and table.version == last.version + 1:
                await self.send(update.message(you, self.brief))
            else:
                await self.send(update.state(you, self.brief, time.time(), presence.company))
            # For programs that look for a change of role only in a message of its own.
            if last and you and (you.host, you.seats, you.loads) != self._role:
                await self.tell_role()

    async def tell_role(self) -> None:
        if self.shown:
            you = own_view(self.shown, self.caller(self.shown))
            self._role = you.host, you.seats, you.loads
            await self.send(you)

    async def tell_company(self, presence: Presence, changed: asyncio.Event) -> None:
        while await changed.wait():
            changed.clear()
            if self.hello and self.hello.company:
                await self.send(presence.company)

    async def hear_hello(self) -> None:
        message = await self.socket.receive()
        if message["type"] != "websocket.receive":
            raise WebSocketDisconnect
        self.site.rate_limits.requests.spend(self.address)
        try:
            self.hello = msgspec.json.decode(message.get("text") or b"", type=_Hello)
        except (msgspec.DecodeError, RecursionError):
            raise Refusal("illegal", 'This socket takes only {"keys": [...]}.') from None
        self._hashes = {hash_key(key) for key in self.hello.keys}

    async def take_a_place(self, table_id: str, held: ExitStack) -> None:
        """A spectator's if there is one. If not, a hello with a good key earns a player's."""
        rate_limits = self.site.rate_limits
        try:
            held.enter_context(rate_limits.place_at(table_id, belongs=False))
        except Refusal:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.hear_hello(), HELLO_SECONDS)
            caller = self.caller((await self.site.tables.look(table_id)).table)
            held.enter_context(rate_limits.place_at(table_id, belongs=caller.host or bool(caller.seats)))

    async def follow(self, table_id: str) -> None:
        async with self.site.tables.watch(table_id) as watcher:
            presence = await self.site.tables.presence(table_id)
            changed = asyncio.Event()
            presence.listeners.add(changed.set)
            tellers = self.tell(watcher, presence), self.tell_company(presence, changed)
            telling = list(map(asyncio.create_task, tellers))
            try:
                await asyncio.sleep(0)  # The state goes out before any hello is answered.
                if not self.hello:
                    await self.hear_hello()
                changed.set()  # The company may have changed since the state went out.
                while self.hello and self.shown:
                    caller = self.caller(self.shown)
                    here = Caller(caller.host) if self.hello.away else caller
                    presence.hear(self, here, self.hello.editing, self.hello.beating)
                    await self.tell_role()
                    await self.hear_hello()
            finally:
                presence.listeners.discard(changed.set)
                presence.close(self)
                for task in telling:
                    task.cancel()
                await asyncio.gather(*telling, return_exceptions=True)


@router.websocket("/api/tables/{id}/live")
async def live(socket: WebSocket, table_id: Id, brief: Brief = False) -> None:
    site = socket.app.state.site
    address = address_of(socket.scope)
    page = _Connection(socket, site, address, brief)
    # Starlette raises RuntimeError for a socket that has closed.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.accept()
        try:
            with site.rate_limits.socket(address), ExitStack() as held:
                site.rate_limits.requests.spend(address)
                await page.take_a_place(table_id, held)
                await page.follow(table_id)
        except Refusal as refusal:
            await page.send(RefusedMessage(refusal.code, str(refusal)))
            await socket.close(1008)
