"""Costly work, shared fairly between tables and done in other processes, so that no table stalls another."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Protocol, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from tavern_dice.coach.solver import load_solvers
from tavern_dice.table.refusals import Refusal

if TYPE_CHECKING:
    from tavern_dice.service.worker_process import WorkerProcess

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

MAX_QUESTIONS = 256
_SHUTTING = "The tavern is shutting. Ask again when it is open."


class Queue:
    """Turns at something costly. When the queue is full, a newcomer is refused at once."""

    def __init__(self, at_once: int, most: int, refusal: str) -> None:
        self._turns = asyncio.Semaphore(at_once)
        self._places = most
        self._refusal = refusal

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if not self._places:
            raise Refusal("too-many", self._refusal)
        self._places -= 1
        try:
            async with self._turns:
                yield
        finally:
            self._places += 1


class FairQueue:
    """A table has one turn at a time, and then goes to the back. It may fill a quarter of the places at most."""

    def __init__(self, at_once: int, most: int, refusal: str) -> None:
        self._turns = asyncio.Semaphore(at_once)
        self._most = most
        self._refusal = refusal
        self._places = Queue(most, most, refusal)
        self._tables = WeakValueDictionary[str, Queue]()

    @asynccontextmanager
    async def turn(self, table_id: str) -> AsyncIterator[None]:
        own = self._tables.setdefault(table_id, Queue(1, self._most // 4, self._refusal))
        async with self._places.turn(), own.turn(), self._turns:
            yield


class Workers(Protocol):
    async def solve(self, table_id: str, question: Callable[[*Ts], T], *arguments: *Ts) -> T: ...

    def close(self) -> None: ...


class Processes:
    """Up to `count` processes, started when work comes. Each calls `prepare` first."""

    def __init__(self, count: int, queue: FairQueue, prepare: Callable[[], object] | None = None) -> None:
        self._count = count
        self._queue = queue
        self._prepare = prepare
        self._last_served: dict[WorkerProcess, str | None] = {}
        self._closed = False

    async def solve(self, table_id: str, question: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """`question` is a module's function."""
        async with self._queue.turn(table_id):
            return await self._worker_for(table_id).run(question, *arguments)

    def close(self) -> None:
        self._closed = True
        for worker in self._last_served:
            worker.end(_SHUTTING)

    def _worker_for(self, table_id: str) -> "WorkerProcess":
        # Not sooner, since a browser has no processes.
        from tavern_dice.service.worker_process import WorkerProcess

        if self._closed:
            raise Refusal("unavailable", _SHUTTING)
        served = self._last_served = {w: table for w, table in self._last_served.items() if w.alive}
        # One more than is needed, since the next table should not have to wait for a process to start.
        while len(served) < self._count and sum(not worker.load for worker in served) < 2:
            served[WorkerProcess(self._prepare)] = None
        # A solver remembers much of its last answer.
        worker = min(served, key=lambda worker: (worker.load, served[worker] != table_id))
        served[worker] = table_id
        return worker


def chat_workers() -> Processes:
    """One process reads everyone's chat, so that the worst of it takes one core at most."""
    return Processes(
        1, FairQueue(6, 128, "The server has too much chat to read just now. Try again in a moment.")
    )


def solver_workers() -> Processes:
    """For the coach and sharp NPCs. There are at least two, so that one table never has them all."""
    count = max(2, min(4, (os.cpu_count() or 1) - 1))
    busy = "The coach has too many questions just now. Ask again in a moment."
    return Processes(count, FairQueue(count, MAX_QUESTIONS, busy), load_solvers)
