"""Four pages at one table, doing over the network what the real page does."""

import asyncio
import random
import secrets
import time
from typing import Any

import aiohttp
import msgspec

from tests.support.helpers import modest_move

NAMES = ("Ada", "Bram", "Old Tom", "Zoë")
HEARTBEAT_SECONDS = 15


class Seal(msgspec.Struct):
    hash: str


class View(msgspec.Struct):
    version: int = 0
    turn: str | None = None
    moves: list[str] = []
    seal: Seal | None = None


class _Version(msgspec.Struct):
    version: int


class _Message(msgspec.Struct):
    type: str
    table: _Version | None = None
    message: str = ""


class Party:
    """Posts messages to a room, and waits until all four sockets have been told."""

    def __init__(self, url: str, number: int, errors: list[str]) -> None:
        self.number, self.errors, self.rng = number, errors, random.Random(number)
        self.path, self.keys, self.view = f"/api/tables/{number}", dict.fromkeys(NAMES, "none"), View()
        self.bytes_heard = self.updates_heard = 0
        connector = aiohttp.TCPConnector(keepalive_timeout=20)
        self._http = aiohttp.ClientSession(url, connector=connector, timeout=aiohttp.ClientTimeout(30))
        self._tasks: list[asyncio.Task[None]] = []
        self._told, self._news = dict.fromkeys(NAMES, 0), asyncio.Event()

    async def sit_down(self) -> None:
        for name in NAMES:
            socket = await self._http.ws_connect(f"{self.path}/live")
            await socket.send_json({"keys": [self.keys[name]]})
            self._tasks += map(asyncio.create_task, (self._listen(socket, name), self._beat(socket, name)))

    async def move(self) -> float:
        """Returns the moment by which the answer and all four updates had come."""
        body = {"version": self.view.version, "move": self._choose()}
        answer = await self._call("POST", f"{self.path}/moves", self.keys[self.view.turn or NAMES[0]], body)
        self.view = msgspec.json.decode(answer, type=View)
        async with asyncio.timeout(30):
            while min(self._told.values()) < self.view.version:
                self._news.clear()
                await self._news.wait()
        return time.perf_counter()

    async def leave(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._http.close()

    def _choose(self) -> str:
        return "rolls"

    async def _call(self, method: str, path: str, key: str = "none", body: Any = None) -> bytes:
        # As a page does.
        headers = {"Authorization": f"Bearer {key}", "Idempotency-Key": secrets.token_hex(24)}
        async with self._http.request(method, path, json=body, headers=headers) as got:
            if not got.ok:
                raise RuntimeError(f"{got.status} {await got.text()}")
            return await got.read()

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse, name: str) -> None:
        async for frame in socket:
            message = msgspec.json.decode(frame.data, type=_Message)
            if message.table:
                self._told[name] = message.table.version
                self.bytes_heard, self.updates_heard = (
                    self.bytes_heard + len(frame.data),
                    self.updates_heard + 1,
                )
                self._news.set()
            elif message.type == "refused":
                self.errors.append(message.message)
        self.errors.append("A socket was closed.")

    async def _beat(self, socket: aiohttp.ClientWebSocketResponse, name: str) -> None:
        await asyncio.sleep(self.rng.uniform(0, HEARTBEAT_SECONDS))
        while True:
            await socket.send_json({"keys": [self.keys[name]]})
            await asyncio.sleep(HEARTBEAT_SECONDS)


class Players(Party):
    """Play a legal game with their own keys. Each adds randomness to every seal, and fetches its secret."""

    async def sit_down(self) -> None:
        game = ("knucklebones", "devil-fives")[self.number % 2]
        opened = msgspec.json.decode(await self._call("POST", "/api/tables", body={"game": game}))
        self.path = f"/api/tables/{opened['id']}"
        await self._call("PATCH", self.path, opened["host_key"], {"purse": "1,000,000gp"})
        for name in NAMES:
            seated = await self._call("POST", f"{self.path}/seats", body={"name": name})
            self.keys[name] = msgspec.json.decode(seated)["seat_key"]
        await super().sit_down()
        self.view = msgspec.json.decode(await self._call("GET", self.path), type=View)
        await self._add_randomness()

    async def move(self) -> float:
        seal = self.view.seal
        told_at = await super().move()
        if seal and seal != self.view.seal:
            for _ in NAMES:
                await self._call("GET", f"{self.path}/seals/{seal.hash}")
            await self._add_randomness()
        return told_at

    def _choose(self) -> str:
        return modest_move(self.view.moves, self.rng)

    async def _add_randomness(self) -> None:
        assert self.view.seal
        for key in self.keys.values():
            body = {"seal": self.view.seal.hash, "value": secrets.token_hex(16)}
            answer = await self._call("POST", f"{self.path}/randomness", key, body)
        self.view = msgspec.json.decode(answer, type=View)
