"""Sharing evenings out among processes."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from tavern_dice.core.errors import TavernError
from tavern_dice.lab.evening import Evening
from tavern_dice.lab.night import NightReport, play_a_night, sum_up_nights
from tavern_dice.lab.plan import Plan
from tavern_dice.lab.report import Run, sum_up
from tavern_dice.lab.tally import Tally, merge
from tavern_dice.npcs.plugins import load_plugin
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.scene.den import Den

MOST_WORKERS = 61
"""Windows can wait on no more."""
_ROUNDS_A_BATCH = 500


def simulate(plan: Plan, workers: int | None = None, done: Callable[[int], object] = lambda _: None) -> Run:
    """Play the plan, on every core unless told otherwise. `done` hears of each few evenings finished."""
    plan.check()
    thinking = any(style in REGULARS and REGULARS[style].thinks for style in plan.styles)
    size = 1 if thinking else max(1, _ROUNDS_A_BATCH // plan.length)
    starts = range(0, plan.evenings, size)
    batches = (range(start, min(start + size, plan.evenings)) for start in starts)
    workers = min(workers or os.cpu_count() or 1, MOST_WORKERS, len(starts))
    total: Tally = {}
    alone = (play(plan, batch) for batch in batches)
    for tally in _shared(plan, batches, workers) if workers > 1 else alone:
        merge(total, tally)
        done(max(ratio.samples for ratio in tally.values()))
    return sum_up(plan, total)


def simulate_nights(dens: Sequence[Den], nights: int, seed: str, workers: int | None = None) -> NightReport:
    seeds = [f"{seed}/{number}" for number in range(nights)]
    workers = min(workers or os.cpu_count() or 1, MOST_WORKERS, nights)
    if workers == 1:
        return sum_up_nights(dens, [play_a_night(dens, each) for each in seeds])
    with _pool(workers, ()) as pool:
        return sum_up_nights(dens, list(pool.map(partial(play_a_night, dens), seeds)))


def play(plan: Plan, evenings: range) -> Tally:
    total: Tally = {}
    for number in evenings:
        merge(total, Evening(plan, number).play())
    return total


def _shared(plan: Plan, batches: Iterator[range], workers: int) -> Iterator[Tally]:
    running: set[Future[Tally]] = set()
    with _pool(workers, plan.plugins) as pool:
        # Only a few batches are ever queued, so that memory does not grow with the run.
        while running := running | {
            pool.submit(play, plan, b) for b in islice(batches, 2 * workers - len(running))
        }:
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in finished)


@contextmanager
def _pool(workers: int, plugins: tuple[Path, ...]) -> Iterator[ProcessPoolExecutor]:
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (plugins,))
    try:
        yield pool
    except BrokenProcessPool:
        raise TavernError("A worker process was stopped from outside. Try again with --workers 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(plugins: tuple[Path, ...]) -> None:
    # Ctrl-C reaches every process, and only the first should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Each core has its own process already.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for path in plugins:
        load_plugin(path)
