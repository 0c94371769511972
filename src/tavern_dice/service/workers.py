"""Solving in other processes, so that one table's hard question never stalls another's move."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple

from tavern_dice.table.refusals import Refusal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class Workers:
    """Worker processes, started when the first question comes."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or max(2, min(4, (os.cpu_count() or 1) - 1))
        self._pool: ProcessPoolExecutor | None = None

    async def solve(self, question: Callable[[*Ts], T], *arguments: *Ts) -> T:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _start_worker)
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, question, *arguments)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise Refusal("unavailable", "The solver stopped unexpectedly. Ask again.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


class Queue:
    """Turns at something costly. When the queue is full, a newcomer is refused at once."""

    def __init__(self, at_once: int, most: int, refusal: str) -> None:
        self._turns, self._places, self._refusal = asyncio.Semaphore(at_once), most, refusal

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
