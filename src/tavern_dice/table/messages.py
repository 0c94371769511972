"""What a page is told of a table, whatever carries it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tavern_dice.table.log import Happening, worded
from tavern_dice.table.refusals import Code
from tavern_dice.table.state import Table
from tavern_dice.table.view import OwnView, TableView, table_view

HappeningView = Annotated[dict[str, Any], Meta(title="Happening")]
"""Its facts, and under `text` its words."""


class StateMessage(Struct, frozen=True, tag="state", tag_field="type"):
    """The whole present, for a viewer who is new or has missed something."""

    table: TableView
    you: OwnView | None
    """None until the viewer has said which keys they hold."""
    log: list[HappeningView]
    now: float


class UpdateMessage(Struct, frozen=True, tag="update", tag_field="type"):
    """The next version, and what led to it."""

    table: TableView
    you: OwnView | None
    events: list[HappeningView]


class RefusedMessage(Struct, frozen=True, tag="refused", tag_field="type"):
    code: Code
    message: str


class Update:
    """One saved version of a table. What all its viewers share is built once."""

    def __init__(self, table: Table, happenings: Sequence[Happening] = ()) -> None:
        self.table, self.happenings = table, happenings

    @cached_property
    def view(self) -> TableView:
        return table_view(self.table)

    @cached_property
    def _events(self) -> list[HappeningView]:
        return list(map(_happening, self.happenings))

    def message(self, you: OwnView | None) -> UpdateMessage:
        return UpdateMessage(self.view, you, self._events)

    def state(self, you: OwnView | None, now: float) -> StateMessage:
        return StateMessage(self.view, you, list(map(_happening, self.table.log)), now)


def _happening(happening: Happening) -> HappeningView:
    return {**msgspec.to_builtins(happening), "text": worded(happening)}
