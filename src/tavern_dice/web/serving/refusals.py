"""Every refusal over HTTP: a status, a code and a sentence."""

import json

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from tavern_dice.core.errors import TavernError, printable
from tavern_dice.table.refusals import Code, Refusal
from tavern_dice.web.serving.rate_limits import TooSoon

_CODES: dict[int, tuple[Code, ...]] = {
    401: ("no-key", "password"),
    403: ("not-allowed", "not-your-turn", "locked"),
    404: ("not-found",),
    409: ("stale", "closed", "table-full", "name-taken"),
    413: ("too-large",),
    422: ("illegal",),
    429: ("too-many",),
    503: ("damaged", "not-saved", "unavailable"),
}
STATUS = {code: status for status, codes in _CODES.items() for code in codes}


def refuse(code: Code, message: str, status: int | None = None) -> Response:
    status = status or STATUS[code]
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(json.dumps({"code": code, "message": message}), status, headers, "application/json")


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
            return refuse("not-found", "There is nothing at that address.")
        status = 422 if error.status_code == 400 else error.status_code
        response = refuse("illegal", f"{error.detail}.", status)
        response.headers.update(error.headers or {})
        return response
