"""Running the server on Windows, where asyncio's own loop stops listening after one failed accept.

A phone that hangs up as it connects is enough: https://github.com/python/cpython/issues/93821. The selector
loop has no such fault, but on Windows it holds only 512 sockets.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")

PAUSE_SECONDS = 1.0
_HUNG_UP = {59, 64, 121, 1236, 10053, 10054, 10057}
"""Windows' numbers for a connection that broke, timed out, was aborted or reset, or was never completed."""
_log = logging.getLogger(__name__)


def _hung_up(error: object) -> bool:
    return getattr(error, "winerror", None) in _HUNG_UP


async def keep_accepting(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    """The next connection that arrives whole. Only a closed listener ends the wait."""
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            if not _hung_up(error):
                _log.warning("A connection could not be accepted: %s", error)
            await asyncio.sleep(0 if _hung_up(error) else PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> "asyncio.Future[Any]":
            return asyncio.ensure_future(keep_accepting(super().accept, listener))

    class _Loop(asyncio.ProactorEventLoop):
        def default_exception_handler(self, context: dict[str, Any]) -> None:
            # asyncio prints a traceback for a peer that has gone, both in accepting it and in closing it.
            if not _hung_up(context.get("exception")):
                super().default_exception_handler(context)


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return _Loop(_Proactor())
    return asyncio.new_event_loop()
