"""Asking whether the tunnel's address really leads to this server."""

import socket
import ssl
from functools import cache
from http.client import HTTPConnection, HTTPException
from importlib.metadata import version
from urllib.parse import urlsplit

SECONDS = 5
_DOMAIN = ".trycloudflare.com"
_EDGE = f"api{_DOMAIN}"
"""It is served by the same machines as every quick tunnel. A new tunnel's own name is never looked up, because a
resolver that is asked too soon remembers it as missing, and would keep every phone on this network out."""


def tunnel_answers(url: str) -> bool:
    address = urlsplit(url)
    name = address.hostname or ""
    is_secure = address.scheme == "https"
    connection = HTTPConnection(address.netloc, timeout=SECONDS)
    try:
        way_in = (_EDGE if name.endswith(_DOMAIN) else name, address.port or (443 if is_secure else 80))
        connection.sock = socket.create_connection(way_in, SECONDS)
        if is_secure:
            connection.sock = _trust().wrap_socket(connection.sock, server_hostname=name)
        # Cloudflare may turn away a request that looks like a script's.
        connection.request("GET", "/healthz", headers={"User-Agent": f"tavern-dice/{version('tavern-dice')}"})
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


@cache
def _trust() -> ssl.SSLContext:
    """The system's certificates and certifi's, since Python on macOS often has none."""
    # Not sooner, since the pocket edition goes without.
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
