"""Listening: on loopback at first, and on more addresses as they are asked for."""

import asyncio
import gc
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.types import ASGIApp

from tavern_dice.web.app import create_app
from tavern_dice.web.page_socket import MAX_MESSAGE
from tavern_dice.web.serving.guests import for_guests
from tavern_dice.web.serving.sockets import LOOPBACK, bind
from tavern_dice.web.serving.stalled_connections import StallCheckedHttp, StallCheckedWebSocket
from tavern_dice.web.serving.tunnel import Stop
from tavern_dice.web.site import Site

KEEP_ALIVE_SECONDS = 30
PING_SECONDS = 45
"""Under the minute after which nginx drops a quiet connection."""


class _Listener(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Several listeners share one process, so none of them takes over Ctrl-C."""
        yield


async def start_listening(app: ASGIApp, bound: socket.socket) -> Stop:
    """Start serving, and return how to stop."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="warning",
        access_log=False,
        server_header=False,
        http=StallCheckedHttp,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        ws=StallCheckedWebSocket,
        ws_ping_interval=PING_SECONDS,
        ws_max_size=MAX_MESSAGE,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    # At Python's own rate, the collector stalls a full server so often that 1 move in 100 takes over a second.
    gc.set_threshold(50_000)
    listener = _Listener(config)
    task = asyncio.create_task(listener.serve([bound]))
    while not listener.started and not task.done():
        await asyncio.sleep(0.005)

    async def stop() -> None:
        listener.should_exit = True
        await task

    return stop


@asynccontextmanager
async def serving(site: Site, bound: socket.socket) -> AsyncIterator[None]:
    """Serve on this socket, and on whatever the site's reach opens. The site's tables must be running."""
    app = create_app(site)
    reach = site.reach

    async def listen_for_guests() -> tuple[int, Stop]:
        own = bind(LOOPBACK, 0)
        return own.getsockname()[1], await start_listening(for_guests(app), own)

    reach.tunnel.listen = listen_for_guests
    reach.listen = lambda address: start_listening(app, bind(address, reach.port))
    host = bound.getsockname()[0]
    reach.everywhere = host in ("0.0.0.0", "::")
    if not host.startswith(("127.", "::1")):
        reach.open_on = [a.address for a in reach.adapters() if reach.everywhere or a.address == host]
    stop = await start_listening(app, bound)
    try:
        yield
    finally:
        # First, or the listeners would wait for the requests that wait for them.
        site.tables.end_workers()
        await asyncio.gather(stop(), reach.stop(), reach.tunnel.shut())
