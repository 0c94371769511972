"""Noticing a proxy that hides its visitors' addresses, which the limits are counted against."""

import logging
import re

from starlette.datastructures import Headers

_MARKS = ("forwarded", "via", "x-real-ip", "x-forwarded-host", "x-forwarded-proto")
_UNSENT = (
    "Requests are coming through a proxy that does not send X-Forwarded-For. All its visitors share one "
    "address's limits, and any of them can escape those by sending that header. Have the proxy set it. "
    "In nginx, that is: proxy_set_header X-Forwarded-For $remote_addr;"
)
_UNBELIEVED = (
    "Requests from {0} carry X-Forwarded-For, which is believed only from a proxy on this computer or in "
    "FORWARDED_ALLOW_IPS. If that is your proxy, all its visitors share one address's limits until you "
    "start the server with FORWARDED_ALLOW_IPS={0}"
)
_log = logging.getLogger(__name__)


class ProxyWatch:
    """Tells whoever runs the server of each kind of fault once."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def look_at(self, headers: Headers, client: str, public_url: str | None) -> None:
        """`client` is as uvicorn gives it: taken from X-Forwarded-For, if it believed that."""
        if forwarded_for := ",".join(headers.getlist("x-forwarded-for")):
            if not re.search(rf"(?<![\w.]){re.escape(client)}(?![\w.])", forwarded_for):
                self._tell(_UNBELIEVED, client)
        elif any(mark in headers for mark in _MARKS) or _is_relayed(headers, client, public_url):
            self._tell(_UNSENT, client)

    def _tell(self, fault: str, client: str) -> None:
        if fault not in self._told:
            self._told.add(fault)
            _log.warning(fault.format(client))


def _is_relayed(headers: Headers, client: str, public_url: str | None) -> bool:
    """Whether a request for the public address cannot have come straight here, as by a forwarded port."""
    if public_url is None:
        return False
    scheme, _, host = public_url.partition("://")
    for_public = headers.get("host") == host or headers.get("origin") == public_url
    # This server speaks no https itself.
    return for_public and (scheme == "https" or client.startswith(("127.", "::1")))
