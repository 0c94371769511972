"""A table with no server: it lives in memory, its user is the game master, and its record is all that is kept."""

from collections.abc import Callable

from msgspec.structs import replace

from tavern_dice.core.game import Game
from tavern_dice.records.record import Record
from tavern_dice.table.changes import opened
from tavern_dice.table.draft import Draft
from tavern_dice.table.journal import Retracted, Stepped
from tavern_dice.table.keys import Caller
from tavern_dice.table.log import Happening

HOST = Caller(host=True)


class LocalTable:
    def __init__(self, record: Record, seed: str | None = None) -> None:
        self.record, self._seed = record, seed
        self.table = replace(opened("", record), sealed=False)

    @property
    def game(self) -> Game:
        return self.table.game

    def draft(self) -> Draft:
        """The next version, to try something on or to `keep`."""
        return Draft(self.table, seed=self._seed)

    def keep(self, draft: Draft, save: Callable[[Record], None]) -> list[Happening]:
        """Make a draft real, and return what happened. If `save` raises, nothing has."""
        draft.settle()
        record = self.record
        for change in draft.changes:
            if isinstance(change, Stepped):
                record = replace(record, steps=(*record.steps, change.step))
            elif isinstance(change, Retracted):
                record = record.rewound(len(record.steps) - change.count)
        record = replace(record, game=draft.table.game)
        save(record)
        self.table, self.record = draft.table, record
        return draft.happenings
