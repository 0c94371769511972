"""What every page's WebSocket shares: the hello, the limits, and how a refusal is told."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated

import msgspec
from fastapi import WebSocket, WebSocketDisconnect

from tavern_dice.table.refusals import Refusal
from tavern_dice.table.views.messages import RefusedMessage
from tavern_dice.web.serving.rate_limits import address_of
from tavern_dice.web.site import Site
from tavern_dice.web.visits import MAX_KEYS

MAX_MESSAGE = 4096


class Hello(msgspec.Struct):
    """All that a page says. Each hello is answered, so it is also the heartbeat."""

    keys: Annotated[list[str], msgspec.Meta(max_length=MAX_KEYS)]
    company: bool = False
    """It wants to be told who is here."""
    beating: bool = False
    """It will say hello again within a few seconds, unless it has dropped."""
    editing: bool = False
    away: bool = False
    """It is on a phone that is locked, or is showing something else."""


class PageSocket:
    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.site: Site = socket.app.state.site
        self.address = address_of(socket.scope)

    async def serve(self, follow: Callable[[], Awaitable[None]]) -> None:
        """Until the page goes, or something is refused."""
        # Starlette raises RuntimeError for a socket that has closed.
        with suppress(WebSocketDisconnect, RuntimeError):
            await self.socket.accept()
            try:
                with self.site.rate_limits.socket(self.address):
                    self.site.rate_limits.requests.spend(self.address)
                    await follow()
            except Refusal as refusal:
                await self.send(RefusedMessage(refusal.code, str(refusal)))
                await self.socket.close(1008)

    async def send(self, message: object) -> None:
        await self.socket.send_text(msgspec.json.encode(message).decode())

    async def next_hello(self) -> Hello:
        message = await self.socket.receive()
        if message["type"] != "websocket.receive":
            raise WebSocketDisconnect
        self.site.rate_limits.requests.spend(self.address)
        try:
            return msgspec.json.decode(message.get("text") or b"", type=Hello)
        except (msgspec.DecodeError, RecursionError):
            raise Refusal("illegal", 'This socket takes only {"keys": [...]}.') from None
