"""One server with all its tables, and the ways of putting load on it."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable

from benchmarks.load.parties import Party
from tests.support.server_process import Server

AT_ONCE = 64
TURN_SECONDS = 5


class Hall:
    def __init__(self, server: Server, kind: type[Party], tables: int) -> None:
        self.server, self.errors = server, list[str]()
        self.parties = [kind(server.url, number, self.errors) for number in range(tables)]
        self.latencies: list[float] = []
        self.rates: list[float] = []
        self.cpu_per_move: list[float] = []
        self.megabytes = 0.0

    async def fill(self, most_moves: int) -> None:
        """Each table plays a few moves first, or all their rounds would begin and end together."""

        async def warm(party: Party) -> None:
            await party.sit_down()
            for _ in range(party.rng.randint(1, most_moves)):
                await party.move()

        await self._each(warm)

    async def empty(self) -> None:
        await self._each(lambda party: party.leave())

    async def play_steadily(self, seconds: float) -> None:
        """Latency counts from when a move was due, so a stall is charged to every move that it holds up."""
        start = time.perf_counter() + 0.2

        async def play(party: Party, due: float) -> None:
            while due < start + seconds:
                await asyncio.sleep(due - time.perf_counter())
                if told_at := await self._move(party):
                    self.latencies.append(told_at - due)
                due += TURN_SECONDS

        rng = random.Random(len(self.latencies))
        await asyncio.gather(
            *(play(p, start + rng.uniform(0, min(TURN_SECONDS, seconds))) for p in self.parties)
        )
        self.megabytes = max(self.megabytes, self.server.megabytes())

    async def play_flat_out(self, seconds: float) -> None:
        start, cpu, moves = time.perf_counter(), self.server.cpu_seconds(), 0

        async def play(party: Party) -> None:
            nonlocal moves
            while time.perf_counter() < start + seconds and await self._move(party):
                moves += 1

        await asyncio.gather(*map(play, self.parties[:AT_ONCE]))
        self.rates.append(moves / (time.perf_counter() - start))
        self.cpu_per_move.append((self.server.cpu_seconds() - cpu) / max(moves, 1))
        self.megabytes = max(self.megabytes, self.server.megabytes())

    async def _move(self, party: Party) -> float | None:
        try:
            return await party.move()
        except Exception as error:
            self.errors.append(repr(error))
            return None

    async def _each(self, work: Callable[[Party], Awaitable[None]]) -> None:
        waiting = iter(self.parties)

        async def worker() -> None:
            for party in waiting:
                await work(party)

        await asyncio.gather(*(worker() for _ in range(AT_ONCE)))
