"""What visitors from the internet may reach, through the tunnel's own listener."""

import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from tavern_dice.table.refusals import Refusal

_ANY_METHOD = re.compile(r"/api/(?:tables/[^/]+(?:/.*)?|chats/[^/]+/live|qr\.svg)")
_ONLY_READING = re.compile(
    r"/|/(?:t|r|c|static)/.*|/healthz|/preview\.png"
    r"|/api/(?:tavern|games/.*|chats/[^/]+(?:/record)?|campaigns/[^/]+(?:/evenings.*)?)"
)


def for_guests(app: ASGIApp) -> ASGIApp:
    async def marked(scope: Scope, receive: Receive, send: Send) -> None:
        # Cloudflare sets this itself, whatever a visitor sends.
        address = Headers(scope=scope).get("cf-connecting-ip")
        await app({**scope, "guest": True, **({"client": (address, 0)} if address else {})}, receive, send)

    return marked


def is_guest(scope: Scope) -> bool:
    return "guest" in scope


def must_be_open_to_guests(scope: Scope) -> None:
    reading = scope.get("method") in ("GET", "HEAD") and _ONLY_READING.fullmatch(scope["path"])
    if not (reading or _ANY_METHOD.fullmatch(scope["path"])):
        raise Refusal("not-allowed", "From this address you can only join a table that you are invited to.")
