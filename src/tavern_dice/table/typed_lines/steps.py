"""Steps of the record's language, as the game master types them."""

from msgspec.structs import replace

from tavern_dice.core.steps import BETWEEN_ROUNDS, Step
from tavern_dice.registry import find_game
from tavern_dice.table.actions.house_rules import change_game, set_rules
from tavern_dice.table.actions.moves import play
from tavern_dice.table.actions.names import must_not_be_the_house
from tavern_dice.table.actions.scene.characters import readmit
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller


def take_steps(draft: Draft, caller: Caller, *steps: Step) -> None:
    """Steps of the record's language, as the game master types them. Each means what its button would."""
    draft.must_host(caller)
    for step in steps:
        if draft.table.game.contest:
            play(draft, caller, step, and_roll=True)
        elif step.verb == "rules":
            set_rules(draft, caller, draft.table.game.Rules.from_stored(step.rules))
        elif step.verb == "game":
            kind = find_game(step.new_game or "")
            change_game(draft, caller, kind, kind.Rules.from_stored(step.rules))
        elif step.verb in BETWEEN_ROUNDS - {"round"}:
            must_not_be_the_house(draft.table, step.player, step.other)
            if known := draft.table.memory and draft.table.memory.known(step.player or ""):
                step = replace(step, player=known.name)
            draft.step(step)
            if step.verb in ("joins", "watches") and step.player:
                is_new = step.player not in draft.table.seats
                free = is_new or draft.table.seat(step.player).free
                draft.set_seat(step.player, free=free, watcher=step.verb == "watches")
                readmit(draft, caller, step.player)
        else:
            play(draft, caller, step, and_roll=True)
