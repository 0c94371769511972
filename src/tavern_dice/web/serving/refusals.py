"""Every refusal over HTTP: a status, a code and a sentence."""

import html
import json

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from tavern_dice.core.errors import TavernError, printable
from tavern_dice.table.refusals import Code, Refusal
from tavern_dice.web.serving.rate_limits import TooSoon

_CODES: dict[int, tuple[Code, ...]] = {
    401: ("no-key", "password"),
    403: ("not-allowed", "not-your-turn", "locked"),
    404: ("not-found",),
    409: ("stale", "closed", "paused", "table-full", "name-taken"),
    413: ("too-large",),
    422: ("illegal",),
    429: ("too-many",),
    503: ("damaged", "not-saved", "unavailable"),
}
STATUS = {code: status for status, codes in _CODES.items() for code in codes}


_PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tavern Dice</title>
<link rel="stylesheet" href="/static/css/base.css">
<link rel="stylesheet" href="/static/css/front.css">
<body class="front"><h1>Tavern Dice</h1><p>{message}</p><a href="/">Back to the tavern</a></body>
</html>
"""


class _Refused(Response):
    """JSON for a program, and a page for someone who has followed a link."""

    def __init__(self, code: Code, message: str, status: int) -> None:
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        super().__init__(json.dumps({"code": code, "message": message}), status, headers, "application/json")
        self._message = message

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        top = scope["path"].partition("/")[2].partition("/")[0]
        if top == "t" or (top != "api" and "text/html" in Headers(scope=scope).get("accept", "")):
            self.body = _PAGE.format(message=html.escape(self._message)).encode()
            self.headers.update(
                {"Content-Type": "text/html; charset=utf-8", "Content-Length": str(len(self.body))}
            )
        await super().__call__(scope, receive, send)


def refuse(code: Code, message: str, status: int | None = None) -> Response:
    return _Refused(code, message, status or STATUS[code])


def refuse_with(error: TavernError) -> Response:
    response = refuse(error.code if isinstance(error, Refusal) else "illegal", str(error))
    if isinstance(error, TooSoon):
        response.headers["Retry-After"] = str(error.seconds)
    return response


def word_refusals(app: FastAPI) -> None:
    @app.exception_handler(TavernError)
    async def refused(_: Request, error: TavernError) -> Response:
        return refuse_with(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        place = ".".join(part for part in fault["loc"][1:] if isinstance(part, str)) or fault["loc"][0]
        return refuse("illegal", printable(f"The request is malformed. {place[:80]}: {fault['msg']}."))

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> Response:
        if error.status_code == 404:
            return refuse("not-found", "There is nothing at that address. The link may have been cut short.")
        status = 422 if error.status_code == 400 else error.status_code
        response = refuse("illegal", f"{error.detail}.", status)
        response.headers.update(error.headers or {})
        return response
