"""What a table allows of cheating and drink, and revealing who cheated."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tavern_dice.core.steps import Step
from tavern_dice.scene.state import AttemptsRevealed
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.log import Note


def set_scene(draft: Draft, caller: Caller, changes: Mapping[str, Any]) -> None:
    """By the fields of `Options`."""
    draft.must_host(caller)
    game = draft.table.game
    was = draft.table.scene.options
    now = replace(was, **changes)
    if now.cheating != was.cheating:
        draft.must_be_a_break("Cheating is turned on or off")
        if (dice := "loadable" if now.cheating else "thrown") != game.dice_kind:
            draft.step(Step.change_dice(dice))
        draft.do(Note("cheating-on" if now.cheating else "cheating-off"))
    if now.drink != was.drink:
        if now.drink and game.rules.written().get("drinking") is False:
            draft.step(Step("rules", rules=(("drinking", "true"),)))
        draft.do(Note(f"drink-{now.drink or 'off'}"))
    if now != was:
        draft.do(now)
    if not (now.ask_me and now.drink):
        forget_unjudged_drinks(draft)


def forget_unjudged_drinks(draft: Draft) -> None:
    """They count as held."""
    for name, condition in draft.table.scene.conditions.items():
        if condition.unjudged:
            draft.do(draft.table.scene.changed(name, unjudged=()))


def reveal(draft: Draft, caller: Caller) -> None:
    caller.must_host()
    draft.must_be_a_break("Attempts are revealed")
    draft.do(AttemptsRevealed(), Note("revealed"))


def end_cheating_unless_loadable(draft: Draft) -> None:
    options = draft.table.scene.options
    if options.cheating and draft.table.game.dice_kind != "loadable":
        draft.do(replace(options, cheating=False), Note("cheating-off"))
