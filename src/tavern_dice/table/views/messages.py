"""What a page is told of a table, whatever carries it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tavern_dice.core.coins import using
from tavern_dice.table.refusals import Code
from tavern_dice.table.stored.log import Happening
from tavern_dice.table.stored.state import Table
from tavern_dice.table.views.log import worded
from tavern_dice.table.views.table import OwnView, table_view

# What all viewers share is encoded once. The titles name it in the page's types.
EncodedTable = Annotated[msgspec.Raw, Meta(title="TableView")]
EncodedHappenings = Annotated[msgspec.Raw, Meta(title="Array<Happening>")]


class Company(Struct, frozen=True, tag="company", tag_field="type"):
    """Who has the table open. A seat that no page has shown, such as one played on Discord, is in neither list."""

    here: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
    editing: bool = False
    """The game master is changing the house rules."""


class StateMessage(Struct, frozen=True, tag="state", tag_field="type"):
    """The whole present, for a viewer who is new or has missed something."""

    table: EncodedTable
    you: OwnView | None
    """None until the viewer has said which keys they hold."""
    log: EncodedHappenings
    now: float
    company: Company


class UpdateMessage(Struct, frozen=True, tag="update", tag_field="type"):
    """The next version, and what led to it."""

    table: EncodedTable
    you: OwnView | None
    events: EncodedHappenings


class RefusedMessage(Struct, frozen=True, tag="refused", tag_field="type"):
    code: Code
    message: str


class Update:
    """One saved version of a table."""

    def __init__(self, table: Table, happenings: Sequence[Happening] = ()) -> None:
        self.table = table
        self.happenings = happenings
        self._views: dict[bool, EncodedTable] = {}

    def view(self, brief: bool = False) -> EncodedTable:
        if brief not in self._views:
            self._views[brief] = msgspec.Raw(msgspec.json.encode(table_view(self.table, brief)))
        return self._views[brief]

    @cached_property
    def _events(self) -> EncodedHappenings:
        return _encoded(self.table, self.happenings)

    def message(self, you: OwnView | None, brief: bool) -> UpdateMessage:
        return UpdateMessage(self.view(brief), you, self._events)

    def state(self, you: OwnView | None, brief: bool, now: float, company: Company) -> StateMessage:
        return StateMessage(self.view(brief), you, _encoded(self.table, self.table.log), now, company)


def _encoded(table: Table, happenings: Sequence[Happening]) -> EncodedHappenings:
    """The facts of each, with its words under `text`."""
    with using(table.game.coins):
        lines = [msgspec.to_builtins(each) | {"text": worded(each, table.scene)} for each in happenings]
    return msgspec.Raw(msgspec.json.encode(lines))
