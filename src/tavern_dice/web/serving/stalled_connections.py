"""Cutting off peers that stall. uvicorn would keep one that reads nothing, or asks nothing, for ever."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

STUCK_SECONDS = 30.0
MAX_UNSENT = 2**20


class _StallChecked(asyncio.Protocol):
    """Looks at its connection every so often, to see whether anything has moved."""

    transport: asyncio.Transport
    _unsent = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._look_later()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._next_look.cancel()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._unsent = 0

    def _look_later(self) -> None:
        self._next_look = asyncio.get_running_loop().call_later(STUCK_SECONDS, self._look)

    def _look(self) -> None:
        was = self._unsent
        self._unsent = self.transport.get_write_buffer_size()
        if 0 < was <= self._unsent:
            self.transport.abort()
        elif self._is_silent() and not self._unsent:
            self.transport.close()
        else:
            self._look_later()

    def _is_silent(self) -> bool:
        return False


class StallCheckedHttp(_StallChecked, H11Protocol):
    _last_request: object = None

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.transport.get_protocol() is not self:
            self._next_look.cancel()  # It has become a WebSocket.

    def _is_silent(self) -> bool:
        was = self._last_request
        self._last_request = self.cycle
        return was is self.cycle and (was is None or self.cycle.response_complete)


class StallCheckedWebSocket(_StallChecked, WebSocketsSansIOProtocol):
    def data_received(self, data: bytes) -> None:
        unsent = self.transport.get_write_buffer_size()
        super().data_received(data)
        # Each ping is answered at once, however much is waiting to be read.
        if self.transport.get_write_buffer_size() > unsent > MAX_UNSENT:
            self.transport.abort()
