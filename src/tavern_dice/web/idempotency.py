"""Asking once: a call that is sent again under the same `Idempotency-Key` has its effect only the first time."""

import asyncio
import hashlib
import secrets
import time
import zlib
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import msgspec
from fastapi import APIRouter, Request
from fastapi.routing import APIRoute
from pydantic import BaseModel, TypeAdapter
from starlette.responses import Response

from tavern_dice.core.coins import STANDARD, using
from tavern_dice.core.errors import TavernError, Unreadable
from tavern_dice.storage.receipts import Receipt
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.answers import REFUSALS
from tavern_dice.web.site import Site

MAX_KEY = 200
CHANGES_NOTHING = {"x-changes-nothing": True}
"""The `openapi_extra` of a POST that only asks a question."""

_HEADER = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Sent again with the same key and Authorization, the call succeeds and has no second effect.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY},
}
_BUSIEST = ("/moves", "/randomness")
"""These are most of a server's calls, so their receipt is looked for only once saving it has failed."""
_SALT_BYTES = 16
_IS_TRUE = TypeAdapter(bool)
_Handler = Callable[[Request], Awaitable[Response]]


class KeyedCall:
    """One call that came with a key. Whatever saves its change asks for its `receipt`, and saves that too."""

    def __init__(self, request: Request, key: str, body: bytes) -> None:
        secret = msgspec.json.encode([request.headers.get("authorization", ""), key])
        # With its other credentials, so that nobody who lacks them is given its answer.
        credentials = [request.headers.get(name) for name in ("x-other-keys", "x-password")]
        asked = msgspec.json.encode(
            [request.method, request.scope["path"], request.scope["query_string"], credentials]
        )
        self.id = hashlib.sha256(b"id" + secret).hexdigest()
        self.call = hashlib.sha256(asked + body).hexdigest()
        self.has_receipt = False
        self._secret = secret

    def receipt(self, answer: object) -> Receipt:
        """With None, no answer is kept: it is empty, or else the table, which is shown afresh."""
        self.has_receipt = True
        if answer is None:
            return Receipt(self.id, self.call, time.time(), b"")
        packed = zlib.compress(msgspec.json.encode(answer, enc_hook=_model_as_json))
        salt = secrets.token_bytes(_SALT_BYTES)
        return Receipt(self.id, self.call, time.time(), salt + self._masked(packed, salt))

    def answer_in(self, receipt: Receipt) -> bytes:
        if receipt.call != self.call:
            raise Unreadable("That Idempotency-Key has been used for another call. Give each call its own.")
        salt = receipt.answer[:_SALT_BYTES]
        masked = receipt.answer[_SALT_BYTES:]
        return zlib.decompress(self._masked(masked, salt)) if masked else b""

    def _masked(self, data: bytes, salt: bytes) -> bytes:
        """An answer may hold a table's keys, so only its caller's own key reads it. Masking it twice undoes it."""
        mask = hashlib.shake_256(salt + self._secret).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))


def _model_as_json(model: BaseModel) -> object:
    return model.model_dump(exclude_none=True)


class _OnceRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        extra = options.get("openapi_extra") or {}
        self._changes = "GET" not in options["methods"] and not CHANGES_NOTHING.items() <= extra.items()
        if self._changes:
            options["openapi_extra"] = {**extra, "parameters": [_HEADER]}
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_once(request: Request) -> Response:
            key = request.headers.get("idempotency-key") if self._changes else None
            # A visit to a table changes the coins, and the next request on this connection must not inherit them.
            with using(STANDARD):
                if key is None:
                    return await handle(request)
                if not 0 < len(key) <= MAX_KEY:
                    raise Unreadable(f"An Idempotency-Key is from 1 to {MAX_KEY} characters long.")
                return await self._once(request, KeyedCall(request, key, await request.body()), handle)

        return handle_once

    async def _once(self, request: Request, keyed: KeyedCall, handle: _Handler) -> Response:
        request.state.keyed = keyed
        if not self.path.endswith(_BUSIEST) and (again := await self._answer_again(request, keyed)):
            return again
        try:
            response = await handle(request)
            if not keyed.has_receipt:
                await _add_receipt(request.app.state.site, keyed, response)
        except TavernError:
            # Whatever the refusal says, its cause may be that the same call got there first.
            if again := await self._answer_again(request, keyed):
                return again
            raise
        return response

    async def _answer_again(self, request: Request, keyed: KeyedCall) -> Response | None:
        site: Site = request.app.state.site
        receipt = await asyncio.to_thread(site.tables.store.receipt, keyed.id)
        if receipt is None:
            return None
        answer = keyed.answer_in(receipt)
        if self.status_code == 204:
            return Response(status_code=204)
        if not answer:
            brief = _IS_TRUE.validate_python(request.query_params.get("brief", False))
            answer = bytes((await site.tables.look(request.path_params["id"])).view(brief))
        return Response(answer, self.status_code or 200, media_type="application/json")


async def _add_receipt(site: Site, keyed: KeyedCall, response: Response) -> None:
    """For a call that saved nothing with it: it may have had nothing to do, and must not find something next time."""
    answer = msgspec.Raw(response.body) if response.body else None
    try:
        await asyncio.to_thread(site.tables.store.add_receipt, keyed.receipt(answer))
    except Refusal as refusal:
        # Whatever it did is done, so a full disk is no reason to say that it failed.
        if refusal.code != "not-saved":
            raise


def new_router(prefix: str, tag: str, **options: Any) -> APIRouter:
    """Every route but a GET takes an `Idempotency-Key`, unless it says that it `CHANGES_NOTHING`."""
    return APIRouter(prefix=prefix, tags=[tag], route_class=_OnceRoute, responses=REFUSALS, **options)
