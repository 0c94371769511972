"""A table's whole past, read from its journal."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.player import Player
from tavern_dice.records.record import Record
from tavern_dice.scene.state import Scene
from tavern_dice.table.changes import evolve, opened
from tavern_dice.table.journal import Entry, Retracted, Revealed, Stepped
from tavern_dice.table.setup import setup_comments
from tavern_dice.table.state import Sealing


class History(Struct, frozen=True):
    record: Record
    """Without retracted steps, or the secret of a round still in play."""
    revealed: dict[str, Sealing]
    """By hash."""
    scene: Scene


def history(table_id: str, opening: Record, entries: Iterable[Entry]) -> History:
    table, steps, revealed = opened(table_id, opening), list(opening.steps), {}
    for entry in entries:
        for change in entry.changes:
            table, _ = evolve(table, change, entry.at)
            if isinstance(change, Stepped):
                steps.append(change.step)
            elif isinstance(change, Retracted):
                del steps[-change.count :]
            elif isinstance(change, Revealed) and table.revealed:
                revealed[table.revealed.seal.hash] = table.revealed
    seals = [sealing.seal for sealing in revealed.values()]
    if table.sealing:
        seals.append(replace(table.sealing.seal, secret=None))
    npcs = {p.name: style for p in table.game.players if (style := table.seat(p.name).npc)}
    used = (*opening.seals, *(seal for seal in seals if seal.round))
    record = replace(opening, steps=tuple(steps), game=table.game, npcs=npcs, seals=used)
    record = replace(record, comments=setup_comments(table))
    began_empty = not (opening.opening.players or opening.steps)
    return History(_seat_first_comers(record) if began_empty else record, revealed, table.scene)


def _seat_first_comers(record: Record) -> Record:
    """A table opens empty, but its record reads better with those who came first listed as its players."""
    joins = list(takewhile(lambda step: step.verb == "joins", record.steps))
    empty = record.opening
    opening = empty.new([Player(s.player or "", s.amount or 0) for s in joins], empty.rules, empty.dice_kind)
    return replace(record, opening=opening, steps=record.steps[len(joins) :])
