"""The sockets under the server: opening them, and having enough of them."""

import errno
import socket
import sys
from contextlib import suppress

from tavern_dice.core.errors import TavernError, printable

DEFAULT_PORT = 8555
LOOPBACK = "127.0.0.1"
_PORTS_TO_TRY = 2000
"""Windows reserves ports for Hyper-V and WSL by the hundred, and often several hundreds in a row."""
_TAKEN = (errno.EADDRINUSE, errno.EACCES)
"""The second is Python's name for Windows' error 10013, which a reserved port gives."""


def bind(address: str, port: int | None) -> socket.socket:
    """A listening socket. With no port, the first free one from the usual."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY) if port is None else [port]:
        try:
            bound = socket.create_server((address, candidate), family=family, backlog=2048)
        except OSError as error:
            fault = error
            if error.errno not in _TAKEN:
                break
        else:
            # Accepted sockets inherit this. asyncio would set it only on sockets that it made itself.
            bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return bound
    # Not os.strerror, which knows none of Windows' socket errors.
    cause = str(fault.strerror).partition(" (while attempting")[0].rstrip(".")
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
