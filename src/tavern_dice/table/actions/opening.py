"""What a table starts with: a den, the regulars, a record's setup, or a backup."""

import re

import msgspec

from tavern_dice.coach.solver import has_solver
from tavern_dice.core.errors import TavernError
from tavern_dice.core.holdings import steps_to_hold
from tavern_dice.core.steps import Step
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.scene.den import Den
from tavern_dice.scene.pastime_file import read_form
from tavern_dice.scene.state import Options, PastimeUsed, changes_on_opening
from tavern_dice.table.actions.moves import play
from tavern_dice.table.actions.scene.tournaments import resume
from tavern_dice.table.actions.seats import add_npc, add_player, sit
from tavern_dice.table.actions.settings import set_options
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.journal import Revealed
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.setup import _MARK, SCENE_MARK, _Setup

REGULARS_AT_A_TABLE = 3


def start_with_regulars(draft: Draft, caller: Caller, name: str, key: str) -> None:
    """One person against whichever regulars are in, with the coach in and the first round begun."""
    sit(draft, caller, name, key)
    # The solver takes seconds to start on a phone, so nobody is drawn who needs it.
    quick = [style for style, regular in REGULARS.items() if not regular.thinks]
    company = draft.rng("company").sample(quick, REGULARS_AT_A_TABLE)
    for style in company[: draft.table.spare_seats]:
        add_npc(draft, caller, style=style)
    set_options(draft, caller, coach=has_solver(draft.table.game))
    settle(draft)
    play(draft, caller, Step("round"))


def mark_restored(draft: Draft) -> None:
    """Play went on after the backup was made, so the secret that it holds may be out."""
    draft.do(Note("restored"))
    if draft.table.sealing:
        draft.do(Revealed())


def open_den(draft: Draft, den: Den, den_id: str = "") -> None:
    """At a table that was opened with the den's own empty game."""
    draft.do(*changes_on_opening(den, den_id))
    draft.set_settings(purse=den.purse)
    if den.cheating:
        draft.do(Note("cheating-on"))
    for npc in den.npcs:
        add_player(draft, npc.name, den.player(npc).coin, npc=npc.style)
    settle(draft)
    for npc in den.npcs:
        for step in steps_to_hold(draft.table.game.player(npc.name), npc.valuables):
            draft.step(step)


def restore_setup(draft: Draft, record_text: str) -> None:
    if SCENE_MARK in record_text:
        draft.do(Note("scene-unread"))
    found = re.search(rf"(?m)^{_MARK}(\{{.*)", record_text)
    if not found:
        return
    try:
        setup = msgspec.json.decode(found[1], type=_Setup)
        if setup.tournament or setup.house:
            resume(draft, setup.tournament, setup.house)
        if setup.contest:
            draft.do(PastimeUsed(read_form(setup.contest)))
    except (msgspec.DecodeError, RecursionError, TavernError):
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
