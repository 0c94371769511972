"""What a record remembers of its table, beside the game. It is a comment, so that any release reads past it."""

import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.money import DEFAULT_PURSE
from tavern_dice.pastimes.pastime import find_pastime, shipped_pastimes
from tavern_dice.scene.den import Drink
from tavern_dice.scene.pastime_file import pastime_data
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
    contest: dict[str, Any] | None = None
    """The game master's own definition of the one that is under way, by a den's keys."""


def as_a_comment(notes: object) -> str:
    """In ASCII and without apostrophes, JSON is written into a record and read from it just as it stands."""
    return json.dumps(msgspec.to_builtins(notes), separators=(",", ":")).replace("'", "\\u0027")


def _own_contest(table: Table) -> dict[str, Any] | None:
    contest = table.game.contest
    pastime = contest and find_pastime(contest.name, table.scene.own_pastimes)
    return pastime_data(pastime) if pastime and pastime not in shipped_pastimes() else None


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
        _own_contest(table),
    )
    return () if setup == _Setup() else ((-1, _MARK + as_a_comment(setup)),)
