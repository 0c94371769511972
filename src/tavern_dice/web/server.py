"""Listening: on loopback at first, and on more addresses as they are asked for."""

import asyncio
import errno
import os
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from fastapi import FastAPI

from tavern_dice.core.errors import TavernError
from tavern_dice.web.app import create_app
from tavern_dice.web.live import MAX_MESSAGE
from tavern_dice.web.site import Site

DEFAULT_PORT = 8555
LOOPBACK = "127.0.0.1"


def bind(address: str, port: int | None) -> socket.socket:
    """A listening socket. With no port, the first free one from the usual."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + 20) if port is None else [port]:
        try:
            bound = socket.create_server((address, candidate), family=family, backlog=2048)
        except OSError as error:
            fault = error
            if error.errno != errno.EADDRINUSE:
                break
        else:
            # Accepted sockets inherit this. asyncio would set it only on sockets that it made itself.
            bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return bound
    cause = os.strerror(fault.errno) if fault.errno and fault.errno > 0 else fault.strerror
    raise TavernError(f"Cannot listen on {address}, port {candidate}: {cause}. Try another --port.")


class _Listener(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Several listeners share one process, so none of them takes over Ctrl-C."""
        yield


async def _listen(app: FastAPI, bound: socket.socket) -> Callable[[], Awaitable[None]]:
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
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
    app, reach = create_app(site), site.reach
    reach.listen = lambda address: _listen(app, bind(address, reach.port))
    host = bound.getsockname()[0]
    reach.everywhere = host in ("0.0.0.0", "::")
    if not host.startswith(("127.", "::1")):
        reach.open_on = [a.address for a in reach.adapters() if reach.everywhere or a.address == host]
    stop = await _listen(app, bound)
    try:
        yield
    finally:
        await asyncio.gather(stop(), reach.stop())
