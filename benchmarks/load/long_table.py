"""A table with a long past, made without a flush for each of its moves."""

import random
import time

from benchmarks.load.parties import modest_move
from tavern_dice.tables.draft import Draft
from tavern_dice.tables.keys import Caller
from tavern_dice.tables.moves import post_move
from tavern_dice.tables.scribe import Write
from tavern_dice.tables.store import Store
from tavern_dice.tables.table import Table
from tavern_dice.tables.view import moves


def lengthen(store: Store, table: Table, steps: int) -> Table:
    """Play so many more steps, and then to the end of the round."""
    rng, last = random.Random(steps), table.version + steps
    with store.engine.begin() as connection:
        while table.version < last or table.game.in_round:
            draft = Draft(table, time.time())
            post_move(draft, Caller(host=True), table.version, modest_move(moves(table), rng))
            draft.settle()
            table = draft.table
            Write(table, draft.entry).run(connection)
    return table
