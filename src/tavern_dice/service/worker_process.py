"""One worker process, from both ends of its pipes.

The standard pool will not do: before Python 3.14 it cannot end a busy worker, and the program waits for one at exit.
"""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection
from typing import TypeVar, TypeVarTuple

from tavern_dice.core.coins import coins_in_use, using
from tavern_dice.core.errors import TavernError
from tavern_dice.table.refusals import Refusal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class WorkerProcess:
    """Each job gets a thread there, so jobs that are in hand together take turns of a few milliseconds."""

    def __init__(self, prepare: Callable[[], object] | None) -> None:
        self.alive = True
        self._loop = asyncio.get_running_loop()
        self._numbers = count()
        self._sender = ThreadPoolExecutor(1)
        self._in_hand: dict[int, asyncio.Future[bytes]] = {}
        context = multiprocessing.get_context("spawn")
        (their_jobs, self._jobs) = context.Pipe(False)
        (self._answers, their_answers) = context.Pipe(False)
        self._process = context.Process(target=_serve, args=(their_jobs, their_answers, prepare), daemon=True)
        # Only the worker may hold its ends, so that each side hears when the other has gone.
        with their_jobs, their_answers:
            self._process.start()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def load(self) -> int:
        return len(self._in_hand)

    async def run(self, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        number = next(self._numbers)
        job = pickle.dumps((coins_in_use(), work, arguments))
        answer = self._in_hand[number] = self._loop.create_future()
        # A pipe blocks when it is full. If it breaks, the listener hears of that too.
        self._sender.submit(self._jobs.send, (number, job))
        result: T
        result, error = pickle.loads(await answer)
        if error:
            raise error
        return result

    def end(self, why: str = "A worker process stopped unexpectedly. Ask again.") -> None:
        """At once, refusing whatever is in hand. A worker saves nothing, so nothing is lost."""
        if self.alive:
            self.alive = False
            self._process.kill()
            self._process.join()
            self._sender.submit(self._jobs.close)
            self._sender.shutdown(wait=False)
            for number in list(self._in_hand):
                self._answered(number, pickle.dumps((None, Refusal("unavailable", why))))

    def _listen(self) -> None:
        # RuntimeError is the loop's way of saying that it has closed.
        with self._answers, suppress(RuntimeError):
            with suppress(EOFError, OSError):
                while True:
                    self._loop.call_soon_threadsafe(self._answered, *self._answers.recv())
            self._loop.call_soon_threadsafe(self.end)

    def _answered(self, number: int, answer: bytes) -> None:
        waiting = self._in_hand.pop(number, None)
        if waiting and not waiting.done():
            waiting.set_result(answer)


def _serve(jobs: Connection, answers: Connection, prepare: Callable[[], object] | None) -> None:
    # Ctrl-C reaches every process, and only the server should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Left alone, NumPy would spin a thread on every core for each worker.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sending = threading.Lock()

    def answer(number: int, job: bytes) -> None:
        outcome = _outcome(job)
        with sending, suppress(OSError):
            answers.send((number, outcome))

    if prepare:
        prepare()
    with suppress(EOFError, OSError):
        while True:
            threading.Thread(target=answer, args=jobs.recv()).start()
    # The server has gone, so the jobs in hand are not waited for.
    os._exit(0)


def _outcome(job: bytes) -> bytes:
    try:
        coins, work, arguments = pickle.loads(job)
        with using(coins):
            return pickle.dumps((work(*arguments), None))
    except TavernError as error:
        return pickle.dumps((None, error))
    except Exception:
        return pickle.dumps((None, RuntimeError(f"A worker's job failed.\n{traceback.format_exc()}")))
