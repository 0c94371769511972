"""A short way to the routes that every round takes, round FastAPI's routing, which costs more than the move."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import BaseModel, ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from tavern_dice.core.errors import TavernError
from tavern_dice.web import exports, playing
from tavern_dice.web.bodies import Move, Randomness
from tavern_dice.web.guards import replaying
from tavern_dice.web.limits import address_of
from tavern_dice.web.refusing import refuse_with
from tavern_dice.web.site import Site, keys_of

_ROUTES: dict[str, tuple[type[BaseModel], Callable[[str, Any, Site, list[str]], Awaitable[Response]]]] = {
    "moves": (Move, playing.make_a_move),
    "randomness": (Randomness, playing.add_randomness),
}
_PATH = re.compile(rf"/api/tables/([^/]+)/({'|'.join(_ROUTES)})")
_SEAL = re.compile(r"/api/tables/([^/]+)/seals/([^/]+)")


class Shortcut:
    """It calls the same functions with the same models. Anything unusual goes the long way, to be refused there."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app, self.site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET" and (seal := _SEAL.fullmatch(scope["path"])):
            answering = exports.revealed_seal(seal[1], seal[2], self.site, address_of(scope))
            return await _answer(answering, scope, receive, send)
        found = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        if not found or (b"content-type", b"application/json") not in scope["headers"]:
            return await self.app(scope, receive, send)
        request, (model, route) = Request(scope, receive), _ROUTES[found[2]]
        body = await request.body()
        try:
            asked = model.model_validate_json(body)
        except ValidationError:
            return await self.app(scope, replaying(body, receive), send)
        return await _answer(route(found[1], asked, self.site, await keys_of(request)), scope, receive, send)


async def _answer(answering: Awaitable[Response], scope: Scope, receive: Receive, send: Send) -> None:
    try:
        response = await answering
    except TavernError as error:
        response = refuse_with(error)
    await response(scope, receive, send)
