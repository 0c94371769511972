"""What a record remembers of its table, beside the game. It is a comment, so that any release reads past it."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.money import DEFAULT_PURSE
from tavern_dice.scene.den import Drink
from tavern_dice.scene.tournament import Tournament
from tavern_dice.table.stored.state import Table

_MARK = "# table: "
SCENE_MARK = "# scene: {"
"""Starts the comment in which a terminal keeps its scene."""


class _Setup(Struct, frozen=True, omit_defaults=True):
    """Not the timer, which would play for those who have yet to claim their seats."""

    locked: bool = False
    coach: bool = False
    purse: Annotated[int, Meta(ge=0, le=MAX_AMOUNT)] = DEFAULT_PURSE
    puppets: tuple[int, ...] = ()
    """By seat, counted from 1."""
    cheating: bool = False
    drink: Drink | None = None
    npc_dice: bool = False
    tournament: Tournament | None = None
    house: str | None = None


def setup_comments(table: Table) -> tuple[tuple[int, str], ...]:
    puppets = tuple(at for at, player in enumerate(table.game.players, 1) if table.seat(player.name).puppet)
    options = table.scene.options
    setup = _Setup(
        table.settings.locked,
        table.settings.coach,
        table.settings.purse,
        puppets,
        options.cheating,
        options.drink,
        table.settings.npc_dice,
        table.scene.tournament,
        table.scene.house,
    )
    return () if setup == _Setup() else ((-1, _MARK + msgspec.json.encode(setup).decode()),)
