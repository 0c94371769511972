"""Checks made on every request before it is routed, and headers put on every answer."""

import asyncio

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tavern_dice.campaign.limits import MAX_FILE_BYTES
from tavern_dice.core.errors import quoted
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.serving.guests import is_guest, must_be_open_to_guests
from tavern_dice.web.serving.proxies import ProxyWatch
from tavern_dice.web.serving.rate_limits import RateLimits, address_of
from tavern_dice.web.serving.reach import Reach
from tavern_dice.web.serving.refusals import refuse_with

MAX_BODY = 64 * 1024
MAX_RECORD_BODY = 4 * 2**20
MAX_DEN_BODY = 3 * 2**19
"""Room for the longest den, with every character spelled out in JSON."""
BODY_SECONDS = 60
_LARGER_BODIES = {
    "/api/records": MAX_RECORD_BODY,
    "/api/chat": MAX_RECORD_BODY,
    "/api/campaign-files": MAX_FILE_BYTES,
    "/api/den": MAX_DEN_BODY,
    "/api/forecast": MAX_DEN_BODY,
}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors "
)
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


class RequestChecks:
    def __init__(self, app: ASGIApp, reach: Reach, rate_limits: RateLimits) -> None:
        self.app = app
        self.reach = reach
        self.rate_limits = rate_limits
        self._proxies = ProxyWatch()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                framers = self.reach.embedders if scope["path"].startswith("/t/") else ()
                policy = _POLICY + (" ".join(framers) or "'none'")
                added = [(b"content-security-policy", policy.encode()), *_HEADERS]
                message["headers"] = [*message.get("headers", []), *added]
            await send(message)

        try:
            headers = Headers(scope=scope)
            self._check_source(scope, headers)
            if is_guest(scope):
                must_be_open_to_guests(scope)
            else:
                self._proxies.look_at(headers, (scope.get("client") or [""])[0], self.reach.public_url)
            if scope["type"] == "http":
                self.rate_limits.requests.spend(address_of(scope))
                receive = await _whole_body(scope["path"], headers, receive)
            elif not scope["path"].startswith("/api/"):
                raise Refusal("not-found", "There is nothing at that address.")
        except Refusal as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await refuse_with(refusal)(scope, receive, send_with_headers)
        if scope.get("method") == "HEAD":
            # The server itself still knows it for a HEAD, and leaves the body out.
            scope = {**scope, "method": "GET"}
        return await self.app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _check_source(self, scope: Scope, headers: Headers) -> None:
        host = headers.get("host", "")
        origin = headers.get("origin")
        if not (is_guest(scope) or self.reach.knows(host)):
            remedy = "Its owner can give that address under Invite friends, or with --public-url."
            raise Refusal("not-allowed", f"This server does not know itself as {quoted(host)}. {remedy}")
        if origin in self.reach.embedders and scope["path"].endswith("/owlbear.json"):
            return
        if origin is not None and origin != self.reach.public_url and origin.partition("://")[2] != host:
            raise Refusal("not-allowed", "Another site's page may not act at this tavern.")


async def _whole_body(path: str, headers: Headers, receive: Receive) -> Receive:
    """Read the body up to its limit, whatever length it claims, and hand it on in one piece."""
    most = next((size for start, size in _LARGER_BODIES.items() if path.startswith(start)), MAX_BODY)
    claimed = headers.get("content-length", "")
    if claimed.isdecimal() and (len(claimed) > 12 or int(claimed) > most):
        raise _too_large(most)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > most:
                    raise _too_large(most)
                if not message.get("more_body"):
                    break
            else:
                raise Refusal("illegal", "The request was cut short.")
    except TimeoutError:
        raise Refusal("illegal", f"The request did not arrive within {BODY_SECONDS} seconds.") from None
    unread = [{"type": "http.request", "body": bytes(body)}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _too_large(most: int) -> Refusal:
    return Refusal("too-large", f"That is more than the {most // 1024:,} kB that this server takes at once.")
