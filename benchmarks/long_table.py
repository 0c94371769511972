"""A table of 10,000 steps comes back from disk and takes a move about as fast as a new one."""

import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.load.parties import NAMES
from benchmarks.timing import verdict
from tavern_dice import Record, new_game
from tavern_dice.service.tables import Tables
from tavern_dice.storage.database import open_database
from tavern_dice.storage.store import Store
from tavern_dice.table.actions.moves import post_move
from tavern_dice.table.actions.seats import sit
from tavern_dice.table.actions.settings import set_options
from tavern_dice.table.actions.turns import postable_moves
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tests.support.helpers import modest_move
from tests.support.seated import lengthen


def _seat_four(draft: Draft, caller: Caller) -> None:
    set_options(draft, caller, purse=10**8)
    for name in NAMES:
        sit(draft, caller, name, name)


async def _open_and_move(tables: Tables, table_id: str, rng: random.Random) -> float:
    tables.in_memory.clear()
    start = time.perf_counter()
    table = (await tables.look(table_id)).table
    move = modest_move(postable_moves(table), rng)
    await tables.change(
        table_id, ["host"], lambda draft, caller: post_move(draft, caller, table.version, move)
    )
    return time.perf_counter() - start


async def _measure(store: Store) -> tuple[float, float]:
    tables, rng, record = Tables(store), random.Random(0), Record.begin(new_game("knucklebones", ()))
    old, new = [], []
    async with tables.running():
        long = lengthen(store, (await tables.open(record, "host", _seat_four)).table, 10_000)
        for _ in range(200):
            fresh = (await tables.open(record, "host", _seat_four)).table
            old.append(await _open_and_move(tables, long.id, rng))
            new.append(await _open_and_move(tables, fresh.id, rng))
    return statistics.median(old), statistics.median(new)


def run() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(open_database(Path(folder)))
        old, new = asyncio.run(_measure(store))
        store.engine.dispose()
    return verdict("Open and move", f"{old * 1000:.2f} ms against {new * 1000:.2f} ms", old / new, most=1.5)
