"""The sockets under the server: opening them, having enough of them, and cutting off one that is stuck."""

import asyncio
import errno
import os
import socket
import sys
from contextlib import suppress

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from tavern_dice.core.errors import TavernError, printable

DEFAULT_PORT = 8555
LOOPBACK = "127.0.0.1"
STUCK_SECONDS = 30.0
MAX_UNSENT = 2**20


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
    raise TavernError(
        f"Cannot listen on {printable(address)}, port {candidate}: {cause}. Try another --port."
    )


def make_room_for(pages: int) -> int:
    """Raise the limit on open files, which starts at 256 on macOS. Returns how many pages then fit."""
    if sys.platform == "win32":
        return pages
    import resource

    # A page holds a WebSocket, and often a connection for its requests too.
    spare = 100
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return pages
    for wanted in (2 * pages + spare, hard, 10_240):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            soft = max(soft, wanted)
            break
    return max(1, min(pages, (soft - spare) // 2))


class ImpatientWebSocket(WebSocketsSansIOProtocol):
    """uvicorn would keep a peer that reads nothing for ever, and queue an answer to its every ping."""

    _cutting_off: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._cutting_off = self.loop.call_later(STUCK_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._spare()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._spare()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._cutting_off and self.transport.get_write_buffer_size() > MAX_UNSENT:
            self.transport.abort()

    def _spare(self) -> None:
        if self._cutting_off:
            self._cutting_off.cancel()
            self._cutting_off = None
