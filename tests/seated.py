"""A table played through the service itself, with no server around it."""

import asyncio
import secrets

from benchmarks.load.parties import modest_move
from tavern_dice import Record, new_game
from tavern_dice.tables import hosting, moves, seats
from tavern_dice.tables.view import moves as offered

HOST = "the host's key"


async def open_table(tables, game="knucklebones", people=("Ada", "Bram"), npcs=()):
    """Each person's key is their name."""

    def prepare(draft, caller):
        hosting.set_options(draft, caller, purse=10**8)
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
        tables, table, moves.add_randomness, table.sealing.seal.hash, secrets.token_hex(16), key=key
    )


async def play_round(tables, table, rng):
    """Begin a round, or go on with one, and play it out."""
    while (table := await play(tables, table, modest_move(offered(table), rng))).game.in_round:
        pass
    return table


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found
