"""A server killed at random moments under play loses no move, doubles none, and shows none unsaved."""

import asyncio
import os
import tempfile
from collections import Counter
from pathlib import Path

from tavern_dice.storage.database import open_database
from tavern_dice.storage.store import Store
from tests.support.soak import soak

ONLY_WHEN_NAMED = True
KILLS, TABLES = 100, 8


def run() -> bool:
    database = os.environ.get("TAVERN_DICE_TEST_POSTGRES", "")
    with tempfile.TemporaryDirectory() as folder:
        witnesses = asyncio.run(soak(Path(folder), database, KILLS, TABLES))
        store = Store(open_database(Path(folder), database))
        faults = [fault for witness in witnesses for fault in witness.audit(store)]
        store.engine.dispose()
    totals = Counter[str]()
    for witness in witnesses:
        totals.update(moves=len(witness.acknowledged), shown=len(witness.shown), cut_off=witness.cut_off)
    print(
        f"  {KILLS} kills on {store.engine.dialect.name}, at {TABLES} tables: {totals['moves']:,} moves acknowledged, "
        f"{totals['cut_off']:,} cut off and sent again, {totals['shown']:,} views held against the journal."
    )
    print(*(f"  {fault}" for fault in faults[:20] or ["No faults."]), sep="\n")
    return not faults
