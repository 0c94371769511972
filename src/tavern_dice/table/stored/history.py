"""A table's whole past, read from its journal."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.player import Player
from tavern_dice.core.steps import CHANCE
from tavern_dice.records.ledger import PLAYERS_OWN
from tavern_dice.records.record import Record
from tavern_dice.scene.state import Scene
from tavern_dice.table.stored.changes import apply_change, table_from_record
from tavern_dice.table.stored.journal import Entry, Retracted, Revealed, Stepped
from tavern_dice.table.stored.log import Note, Talk, was_typed
from tavern_dice.table.stored.setup import setup_comments
from tavern_dice.table.stored.state import SealWithThrows, Table

TABLES_THROW = "# The table made the next throw."
"""Stands before each such step in a record of real dice."""


class History(Struct, frozen=True):
    record: Record
    """Without retracted steps, or the secret of a round still in play."""
    revealed: dict[str, SealWithThrows]
    """By hash."""
    table: Table
    """As it stands at the end."""
    said: tuple[tuple[int, Note | Talk], ...] = ()
    """What people said in character, each line with how many steps came before it."""

    @property
    def scene(self) -> Scene:
        return self.table.scene

    @property
    def left_with(self) -> list[Player]:
        """Those whom its campaign remembers, as their last evening left them."""
        people = self.table.memory.people if self.table.memory else ()
        return [Player(known.name, known.coin, known.valuables) for known in people]


def history(table_id: str, opening: Record, entries: Iterable[Entry]) -> History:
    table = table_from_record(table_id, opening)
    steps = list(opening.steps)
    revealed = {}
    marks = [(at, comment) for at, comment in opening.comments if comment in (TABLES_THROW, PLAYERS_OWN)]
    said: list[tuple[int, Note | Talk]] = []
    for entry in entries:
        table = replace(table, version=entry.version)
        for change in entry.changes:
            table, _ = apply_change(table, change, entry.at)
            if isinstance(change, Stepped):
                if change.by != "person" and change.step.verb in CHANCE and table.game.dice_kind == "real":
                    marks.append((len(steps), TABLES_THROW))
                elif change.by == "card":
                    marks.append((len(steps), PLAYERS_OWN))
                steps.append(change.step)
            elif isinstance(change, Retracted):
                del steps[-change.count :]
                marks = [(at, mark) for at, mark in marks if at < len(steps)]
                said = [(min(at, len(steps)), line) for at, line in said]
            elif isinstance(change, Note | Talk) and was_typed(change):
                said.append((len(steps), change))
            elif isinstance(change, Revealed) and table.revealed:
                revealed[table.revealed.seal.hash] = table.revealed
    seals = [sealing.seal for sealing in revealed.values()]
    if table.sealing:
        seals.append(replace(table.sealing.seal, secret=None))
    npcs = {p.name: style for p in table.game.players if (style := table.seat(p.name).npc)}
    used = (*opening.seals, *(seal for seal in seals if seal.round))
    record = replace(opening, steps=tuple(steps), game=table.game, npcs=npcs, seals=used)
    record = replace(record, comments=(*setup_comments(table), *marks))
    if not (opening.opening.players or opening.steps):
        record = _seat_first_comers(record)
    gone = len(steps) - len(record.steps)
    return History(record, revealed, table, tuple((max(0, at - gone), line) for at, line in said))


def _seat_first_comers(record: Record) -> Record:
    """A table opens empty, but its record reads better with those who came first listed as its players."""
    joins = list(takewhile(lambda step: step.verb == "joins", record.steps))
    empty = record.opening
    players = [Player(step.player or "", step.amount or 0) for step in joins]
    opening = empty.new(players, empty.rules, empty.dice_kind, empty.coins)
    comments = tuple((max(-1, at - len(joins)), comment) for at, comment in record.comments)
    return replace(record, opening=opening, steps=record.steps[len(joins) :], comments=comments)
