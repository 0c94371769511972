"""A table played through the service itself, with no server around it."""

import asyncio
import random
import secrets
import time

from tavern_dice import Record, new_game
from tavern_dice.storage.journal_writer import Write, append
from tavern_dice.storage.store import Store
from tavern_dice.table.actions import moves, seats, settings, throws
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.actions.turns import postable_moves
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Table
from tests.support.helpers import modest_move

HOST = "the host's key"


async def open_table(tables, game="knucklebones", people=("Ada", "Bram"), npcs=()):
    """Each person's key is their name."""

    def prepare(draft, caller):
        settings.set_options(draft, caller, purse=10**8)
        for name in people:
            seats.sit(draft, caller, name, name)
        for style in npcs:
            seats.add_npc(draft, caller, style=style)

    return (await tables.open(Record.begin(new_game(game, ())), HOST, prepare)).table


async def act(tables, table, action, *arguments, key=HOST, **options):
    _, update = await tables.change(table.id, [key], lambda d, c: action(d, c, *arguments, **options))
    return update.table


async def play(tables, table, script):
    for move in map(str.strip, script.split(";")):
        table = await act(tables, table, moves.post_move, table.version, move)
    return table


async def add_randomness(tables, table, key="Ada"):
    return await act(
        tables, table, throws.add_randomness, table.sealing.seal.hash, secrets.token_hex(16), key=key
    )


async def play_round(tables, table, rng):
    """Begin a round, or go on with one, and play it out."""
    while (table := await play(tables, table, modest_move(postable_moves(table), rng))).game.in_round:
        pass
    return table


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found


def lengthen(store: Store, table: Table, steps: int) -> Table:
    """Play so many more steps, and then to the end of the round, without a flush for each."""
    rng, last = random.Random(steps), table.version + steps
    with store.engine.begin() as connection:
        while table.version < last or table.game.in_round:
            draft = Draft(table, time.time())
            moves.post_move(draft, Caller(host=True), table.version, modest_move(postable_moves(table), rng))
            settle(draft)
            table = draft.table
            append(connection, Write(table, draft.entry))
    return table
