"""A table with no server: it lives in memory, its user is the game master, and its record is all that is kept."""

from collections.abc import Sequence
from typing import Protocol

import msgspec
from msgspec.structs import replace

from tavern_dice.core.errors import TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.steps import Step
from tavern_dice.records.record import Record, format_for
from tavern_dice.scene.state import Scene
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.changes import table_from_record
from tavern_dice.table.stored.journal import Retracted, Stepped
from tavern_dice.table.stored.log import Happening
from tavern_dice.table.stored.setup import SCENE_MARK, as_a_comment
from tavern_dice.table.stored.state import Request, Table

HOST = Caller(host=True)


class Saver(Protocol):
    """Where a record is kept. The comment follows its last step, in place of the one that was given before."""

    def write(self, record: Record, comment: str) -> None: ...

    def add(self, steps: Sequence[Step], comment: str) -> None:
        """More steps for the record that was last written."""


class LocalTable:
    def __init__(self, record: Record, seed: str | None = None) -> None:
        self.table = _with_its_scene(replace(table_from_record("", record), sealed=False), record)
        self._seed = seed
        comments = tuple(comment for comment in record.comments if not comment[1].startswith(SCENE_MARK))
        self._record = replace(record, comments=comments)
        self._is_written = False
        self._format = record.format
        self._added: list[Step] = []

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def record(self) -> Record:
        """It is put together when asked for, so that a step costs no more late in a game."""
        return replace(self._record, steps=(*self._record.steps, *self._added), game=self.game)

    def draft(self) -> Draft:
        """The next version, to try something on or to `keep`."""
        return Draft(self.table, seed=self._seed)

    def keep(self, draft: Draft, saver: Saver, comment: str = "") -> list[Happening]:
        """Make a draft real, and return what happened. If saving fails, nothing has."""
        settle(draft)
        steps = [change.step for change in draft.changes if isinstance(change, Stepped)]
        comment = "\n".join(filter(None, (comment, _scene_comment(draft.table))))
        retracts = any(isinstance(change, Retracted) for change in draft.changes)
        if self._is_written and not retracts and format_for(steps) <= self._format:
            saver.add(steps, comment)
            self._added += steps
        else:
            saver.write(record := self._record_after(draft), comment)
            self._record = record
            self._added = []
            self._is_written = True
            self._format = record.format
        self.table = draft.table
        return draft.happenings

    def _record_after(self, draft: Draft) -> Record:
        record = self.record
        for change in draft.changes:
            if isinstance(change, Stepped):
                record = replace(record, steps=(*record.steps, change.step))
            elif isinstance(change, Retracted):
                record = record.rewound(len(record.steps) - change.count)
        return replace(record, game=draft.table.game)


class _SceneNotes(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the steps do not say. It holds the secrets, since this record is the game master's own file."""

    scene: Scene = Scene()
    requests: tuple[Request, ...] = ()


def _scene_comment(table: Table) -> str:
    notes = _SceneNotes(table.scene, table.requests)
    return "" if notes == _SceneNotes() else SCENE_MARK[:-1] + as_a_comment(notes)


def _with_its_scene(table: Table, record: Record) -> Table:
    for _, comment in record.comments:
        if comment.startswith(SCENE_MARK):
            try:
                notes = msgspec.json.decode(comment[len(SCENE_MARK) - 1 :], type=_SceneNotes)
            except (msgspec.DecodeError, RecursionError):
                damaged = 'The "# scene:" line of this record is damaged. Delete it to play on without it.'
                raise TavernError(damaged) from None
            settings = (
                replace(table.settings, purse=notes.scene.den.purse) if notes.scene.den else table.settings
            )
            return replace(table, scene=notes.scene, requests=notes.requests, settings=settings)
    return table
