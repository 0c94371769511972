"""A thousand tables on one server, beside a bare room on the same transport."""

import asyncio
import gc
import os
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.load.hall import TURN_SECONDS, Hall
from benchmarks.load.parties import NAMES, Party, Players
from benchmarks.timing import verdict
from tavern_dice.web.serving.sockets import make_room_for
from tests.support.server_process import Server

ONLY_WHEN_NAMED = True
TABLES = 1000
MOST_SECONDS = 600


async def measure(folder: Path, tables: int, seconds: float, turns: int) -> tuple[Hall, Hall]:
    """Ours and the bare room. They take turns, so that both meet whatever else the machine is doing."""
    async with AsyncExitStack() as stack, asyncio.timeout(MOST_SECONDS):
        halls = []
        for start, kind, warm_up in (
            (lambda: Server.tavern(folder), Players, 20),
            (lambda: Server("benchmarks.load.bare_room", folder / "bare.sqlite3"), Party, 2),
        ):
            server = start()
            stack.callback(server.kill)
            halls.append(Hall(server, kind, tables))
            stack.push_async_callback(halls[-1].empty)
            await halls[-1].fill(warm_up)
        # A pause of the players' own would be charged to the server.
        gc.disable()
        stack.callback(gc.enable)
        for hall in halls * turns:
            await hall.play_steadily(seconds)
        for hall in halls * turns:
            await hall.play_flat_out(seconds / 2)
    return halls[0], halls[1]


def flush_seconds(folder: Path) -> float:
    times = []
    with (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(100):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def _percentile(hall: Hall, which: int) -> float:
    return statistics.quantiles(hall.latencies, n=100)[which - 1]


def run() -> bool:
    make_room_for(10 * TABLES)
    with tempfile.TemporaryDirectory() as folder:
        print(f"  One flush of the disk takes {flush_seconds(Path(folder)) * 1000:.2f} ms.", flush=True)
        ours, bare = asyncio.run(measure(Path(folder), TABLES, seconds=10, turns=3))
    rate = f"{TABLES // TURN_SECONDS} moves a second"
    print(f"  {f'{TABLES:,} tables of {len(NAMES)} connected players':48}{'ours':>10}{'bare':>10}")
    for label, figure in {
        "Memory, MB": lambda hall: hall.megabytes,
        "Errors": lambda hall: len(hall.errors),
        "Bytes in an update": lambda hall: hall.parties[0].bytes_heard / hall.parties[0].updates_heard,
        f"Median latency at {rate}, ms": lambda hall: 1000 * _percentile(hall, 50),
        f"99th percentile at {rate}, ms": lambda hall: 1000 * _percentile(hall, 99),
        "Peak moves a second": lambda hall: statistics.median(hall.rates),
        "Server CPU for a move at the peak, ms": lambda hall: 1000 * statistics.median(hall.cpu_per_move),
    }.items():
        print(f"  {label:48}{figure(ours):10,.1f}{figure(bare):10,.1f}")
    peak = statistics.median(ours.rates) / statistics.median(bare.rates)
    errors = [*ours.errors, *bare.errors]
    print(*(f"  Error: {error}\n" for error in errors[:3]), sep="", end="")
    met = [
        verdict("Memory", "against 500 MB", ours.megabytes / 500, most=1),
        verdict("Peak", "against the bare room", peak, least=0.3),
    ]
    return all(met) and not errors
