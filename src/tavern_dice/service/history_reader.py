"""Work that replays a whole game. A long one goes to a process of its own, so that it holds up no move."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from typing import TypeVar, TypeVarTuple

from msgspec.structs import replace

from tavern_dice.core.coins import using
from tavern_dice.parsing.record_file import read_record
from tavern_dice.records.exact import read_stored_record
from tavern_dice.service.workers import FairQueue, Processes, Queue, Workers
from tavern_dice.storage.store import Row, Store, read_entries
from tavern_dice.table.refusals import Refusal, suspecting_damage
from tavern_dice.table.stored.changes import table_from_record
from tavern_dice.table.stored.history import History, history
from tavern_dice.table.stored.state import Table

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

SHORT_STEPS = 1000
"""A game this long replays sooner than a process starts."""
MAX_ROUND_STEPS = 20_000
"""A table keeps its latest round in memory, and copies it at every step."""
BYTES_IN_A_STEP = 20
_BUSY = "The server has too many records to read or write just now. Try again in a moment."


class HistoryReader:
    def __init__(self, store: Store, workers: Workers | None = None) -> None:
        self._store = store
        self._short = FairQueue(2, 500, _BUSY)
        # Four long replays share one process, so that none waits for another's end, and together they use one core.
        self._worker = workers or Processes(1, FairQueue(4, 64, _BUSY))
        # Each record that is opened is a new table, and so they could otherwise take every turn.
        self._long_imports = Queue(2, 16, _BUSY)

    async def recall(self, table_id: str, question: Callable[[History], T]) -> T:
        """What `question`, a module's function, makes of a table's history."""
        async with self._short.turn(table_id):
            opening, rows = await asyncio.to_thread(self._store.journal, table_id)
        steps = len(opening) // BYTES_IN_A_STEP + len(rows)
        return await self.work(table_id, steps, _recall, table_id, opening, rows, question)

    async def read(self, table_id: str, text: str) -> tuple[Table, str]:
        """The table that a record opens as, and the record as it is to be kept."""
        steps = len(text) // BYTES_IN_A_STEP
        async with self._long_imports.turn() if steps > SHORT_STEPS else nullcontext():
            return await self.work(table_id, steps, _read, table_id, text)

    def close(self) -> None:
        self._worker.close()

    async def work(self, table_id: str, steps: int, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """`work` is a module's function, and about as long as replaying so many steps."""
        if steps <= SHORT_STEPS:
            async with self._short.turn(table_id):
                return await asyncio.to_thread(lambda: work(*arguments))
        return await self._worker.solve(table_id, work, *arguments)


def _recall(table_id: str, opening: str, rows: list[Row], question: Callable[[History], T]) -> T:
    with suspecting_damage():
        past = history(table_id, read_stored_record(opening), read_entries(rows))
    with using(past.record.game.coins):
        return question(past)


def _read(table_id: str, text: str) -> tuple[Table, str]:
    record = read_record(text)
    steps = 0
    was_in_play = False
    for _, game, _ in record.replay():
        steps = 1 if game.in_play and not was_in_play else steps + 1
        was_in_play = game.in_play
        if steps > MAX_ROUND_STEPS:
            raise Refusal("too-large", f"A table takes no round of more than {MAX_ROUND_STEPS:,} steps.")
    table = table_from_record(table_id, record)
    # A record that was cut short may carry seals of rounds that will now be played with other dice.
    seals = tuple(seal for seal in record.seals if seal.round <= table.rounds_begun)
    return table, replace(record, seals=seals).to_toml()
