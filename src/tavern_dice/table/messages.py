"""What a page is told of a table, whatever carries it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tavern_dice.table.log import Happening, worded
from tavern_dice.table.refusals import Code
from tavern_dice.table.state import Table
from tavern_dice.table.view import OwnView, table_view

# What all viewers share is encoded once. The titles name it in the page's types.
EncodedTable = Annotated[msgspec.Raw, Meta(title="TableView")]
EncodedHappenings = Annotated[msgspec.Raw, Meta(title="Array<Happening>")]


class StateMessage(Struct, frozen=True, tag="state", tag_field="type"):
    """The whole present, for a viewer who is new or has missed something."""

    table: EncodedTable
    you: OwnView | None
    """None until the viewer has said which keys they hold."""
    log: EncodedHappenings
    now: float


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
        self.table, self.happenings = table, happenings

    @cached_property
    def view(self) -> EncodedTable:
        return msgspec.Raw(msgspec.json.encode(table_view(self.table)))

    @cached_property
    def _events(self) -> EncodedHappenings:
        return _encoded(self.happenings)

    def message(self, you: OwnView | None) -> UpdateMessage:
        return UpdateMessage(self.view, you, self._events)

    def state(self, you: OwnView | None, now: float) -> StateMessage:
        return StateMessage(self.view, you, _encoded(self.table.log), now)


def _encoded(happenings: Sequence[Happening]) -> EncodedHappenings:
    """The facts of each, with its words under `text`."""
    lines = [msgspec.to_builtins(happening) | {"text": worded(happening)} for happening in happenings]
    return msgspec.Raw(msgspec.json.encode(lines))
