"""The server, as it runs under Pyodide: one thread, no sockets, and a database that the browser keeps as a file."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import TypeVar, TypeVarTuple
from urllib.parse import unquote

import sqlalchemy as sa
from starlette.types import Message, Scope

from tavern_dice.service.tables import Tables
from tavern_dice.storage.store import Store
from tavern_dice.storage.upgrading import is_current, upgrade
from tavern_dice.table.keys import hash_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.app import create_api
from tavern_dice.web.serving.rate_limits import LIMIT_NAMES, RateLimits, read_limits
from tavern_dice.web.serving.reach import Reach
from tavern_dice.web.site import Abilities, Site

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

OWNER_KEY = "pocket"
"""Whoever holds the device owns it."""
_ABILITIES = Abilities(
    invite=False, show_pictures=False, follow_logs=False, keep_safe=False, forecast_evenings=30
)


def _engine(path: str) -> sa.Engine:
    return sa.create_engine(sa.URL.create("sqlite", database=path))


def needs_alembic(path: str) -> bool:
    """Alembic is slow to start, so the browser unpacks it only for a database from an older release."""
    engine = _engine(path)
    with engine.connect() as connection:
        current = is_current(connection)
    engine.dispose()
    return not current


class _InPlace:
    """In place of worker processes. NumPy is fetched when some work first asks for it."""

    def __init__(self, load_numpy: Callable[[], Awaitable[bool]] | None) -> None:
        self._load_numpy = load_numpy

    async def solve(self, table_id: str, question: Callable[[*Ts], T], *arguments: *Ts) -> T:
        # So that answers which are ready go out first.
        await asyncio.sleep(0.02)
        try:
            return question(*arguments)
        except ModuleNotFoundError as error:
            if error.name != "numpy" or not self._load_numpy:
                raise
        if not await self._load_numpy():
            raise Refusal("unavailable", "The solver has yet to be fetched, and that needs the network.")
        return question(*arguments)

    def close(self) -> None:
        pass


class PocketServer:
    def __init__(self, path: str, load_numpy: Callable[[], Awaitable[bool]] | None = None) -> None:
        self.engine = _engine(path)
        self.commits = 0
        """The browser saves the file whenever this has risen, before it passes any answer on."""
        sa.event.listen(self.engine, "commit", self._count)
        with self.engine.connect() as connection:
            if not is_current(connection):
                upgrade(connection)
        store = Store(self.engine)
        if not store.setting("owners"):
            store.set_setting("owners", hash_key(OWNER_KEY))
        store.forget_old_receipts()
        tables = Tables(store, workers=_InPlace(load_numpy))
        limitless = RateLimits(read_limits(f"{name}=999999999" for name in LIMIT_NAMES))
        self._app = create_api(Site(tables, Reach(store, 0), limitless, can=_ABILITIES))
        self._sockets: dict[int, asyncio.Queue[Message]] = {}

    def _count(self, _: object) -> None:
        self.commits += 1

    async def request(self, method: str, address: str, headers: str, body: bytes) -> str:
        """The status, headers and text of the answer. Headers come and go as JSON."""
        sent: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            sent.append(message)

        await self._app({**_scope("http", address, json.loads(headers)), "method": method}, receive, send)
        named = {name.decode(): value.decode() for name, value in sent[0]["headers"]}
        text = b"".join(message["body"] for message in sent[1:]).decode()
        return json.dumps({"status": sent[0]["status"], "headers": named, "text": text})

    def socket(self, number: int, address: str, tell: Callable[[str], object]) -> "asyncio.Future[None]":
        """Until it is closed. It listens at once, since a page says hello before the loop has had a turn."""
        heard = self._sockets[number] = asyncio.Queue()
        heard.put_nowait({"type": "websocket.connect"})

        async def send(message: Message) -> None:
            if "text" in message:
                tell(message["text"])

        serving = asyncio.ensure_future(self._app(_scope("websocket", address, {}), heard.get, send))
        serving.add_done_callback(lambda _: self._sockets.pop(number))
        return serving

    def say(self, number: int, text: str) -> None:
        """Nothing closes the socket."""
        if heard := self._sockets.get(number):
            heard.put_nowait({"type": "websocket.receive" if text else "websocket.disconnect", "text": text})


def _scope(kind: str, address: str, headers: dict[str, str]) -> Scope:
    path, _, query = address.partition("?")
    raw = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
    return {"type": kind, "path": unquote(path), "query_string": query.encode(), "headers": raw}
