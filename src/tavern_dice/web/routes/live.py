"""The WebSocket that keeps a page up to date. Moves go by HTTP; this only tells."""

import asyncio
import time
from contextlib import ExitStack, suppress

from fastapi import APIRouter, WebSocket

from tavern_dice.service.live_table import Watcher
from tavern_dice.service.presence import Presence
from tavern_dice.table.keys import Caller, hash_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Table
from tavern_dice.table.views.table import OwnView, own_view
from tavern_dice.web.page_socket import Hello, PageSocket
from tavern_dice.web.visits import Brief, Id

HELLO_SECONDS = 2
router = APIRouter()


class _TableSocket(PageSocket):
    def __init__(self, socket: WebSocket, brief: bool) -> None:
        super().__init__(socket)
        self.brief = brief
        self.hello: Hello | None = None
        self.shown: Table | None = None
        self._hashes: set[str] = set()
        self._role: object = None
        self._own: tuple[Table, set[str], OwnView] | None = None

    def caller(self, table: Table) -> Caller:
        return Caller.by_hashes(table, self._hashes)

    def own_view(self, table: Table) -> OwnView:
        """Kept, because every heartbeat is answered with it."""
        if not self._own or self._own[0] is not table or self._own[1] != self._hashes:
            self._own = table, self._hashes, own_view(table, self.caller(table))
        return self._own[2]

    async def tell(self, watcher: Watcher, presence: Presence) -> None:
        while True:
            update = await watcher.next()
            last = self.shown
            self.shown = table = update.table
            you = self.own_view(table) if self.hello else None
            if last and table.version == last.version + 1:
                await self.send(update.message(you, self.brief))
            else:
                await self.send(update.state(you, self.brief, time.time(), presence.company))
            # For programs that look for a change of role only in a message of its own.
            if last and you and (you.host, you.seats, you.loads) != self._role:
                await self.tell_role()

    async def tell_role(self) -> None:
        if self.shown:
            you = self.own_view(self.shown)
            self._role = you.host, you.seats, you.loads
            await self.send(you)

    async def tell_company(self, presence: Presence, changed: asyncio.Event) -> None:
        while await changed.wait():
            changed.clear()
            if self.hello and self.hello.company:
                await self.send(presence.company)

    async def hear_hello(self) -> None:
        self.hello = await self.next_hello()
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
    page = _TableSocket(socket, brief)

    async def follow() -> None:
        with ExitStack() as held:
            await page.take_a_place(table_id, held)
            await page.follow(table_id)

    await page.serve(follow)
