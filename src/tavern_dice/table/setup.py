"""What a record remembers of its table, beside the game. It is a comment, so that any release reads past it."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tavern_dice.coach.solver import has_solver
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.money import DEFAULT_PURSE
from tavern_dice.scene.den import Drink
from tavern_dice.scene.state import Options
from tavern_dice.table.draft import Draft
from tavern_dice.table.log import Note
from tavern_dice.table.state import Table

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
    )
    return () if setup == _Setup() else ((-1, _MARK + msgspec.json.encode(setup).decode()),)


def restore_setup(draft: Draft, record_text: str) -> None:
    if SCENE_MARK in record_text:
        draft.do(Note("scene-unread"))
    found = re.search(rf"(?m)^{_MARK}(\{{.*)", record_text)
    if not found:
        return
    try:
        setup = msgspec.json.decode(found[1], type=_Setup)
    except (msgspec.DecodeError, RecursionError):
        draft.do(Note("setup-unread"))
        return
    game = draft.table.game
    draft.set_settings(
        locked=setup.locked,
        coach=setup.coach and has_solver(game),
        purse=setup.purse,
        npc_dice=setup.npc_dice,
    )
    if setup.cheating or setup.drink:
        draft.do(Options(cheating=setup.cheating, drink=setup.drink))
    for at, player in enumerate(game.players, 1):
        if at in setup.puppets and draft.table.seat(player.name).npc:
            draft.set_seat(player.name, puppet=True)
