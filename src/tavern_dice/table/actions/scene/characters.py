"""What the game master sets of a character, and the face that a player chooses."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.holdings import steps_to_hold
from tavern_dice.core.names import name_key
from tavern_dice.pastimes.pastime import Skill
from tavern_dice.scene.characters import SKILLS, STATES
from tavern_dice.scene.drink import judged_drink
from tavern_dice.scene.state import CharacterSet
from tavern_dice.table.actions.names import must_not_be_the_house
from tavern_dice.table.actions.scene.agreements import RESERVE
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.state import Table


def set_character(draft: Draft, caller: Caller, name: str, traits: Mapping[Any, object]) -> None:
    draft.must_host(caller)
    seat = draft.table.known_seat(name)
    if not seat.npc and traits.keys() - set(SKILLS):
        raise IllegalStep(f"{seat.name} is not an NPC, and makes their own choices.")
    was = draft.table.scene.character(seat.name)
    if (character := replace(was, **traits)) != was:
        draft.do(CharacterSet(seat.name, character))


def set_portrait(draft: Draft, caller: Caller, name: str, portrait: str | None, picture: str | None) -> None:
    """It changes nothing in play, so a player needs nobody's approval. None leaves a thing as it is."""
    seat = draft.own_seat(caller, name)
    if picture and not seat.npc:
        raise IllegalStep("Only an NPC can be given a picture.")
    was = draft.table.scene.character(seat.name)
    now = replace(
        was,
        portrait=was.portrait if portrait is None else portrait,
        picture=was.picture if picture is None else picture,
    )
    if now != was:
        draft.do(CharacterSet(seat.name, now))


def set_state(draft: Draft, caller: Caller, name: str, state: str) -> None:
    """Sobering someone also forgets their drinks."""
    draft.must_host(caller)
    table = draft.table
    level = STATES.index(state)
    name = table.game.player(name).name
    was = table.scene.condition(name)
    draft.do(table.scene.changed(name, state=level, drinks=was.drinks if level else 0, unjudged=()))
    if level != was.state:
        draft.do(Note(f"state-{level}", name))
    if was.is_under and table.seat(name).leaving:
        draft.set_seat(name, leaving=False)


def judge_drink(draft: Draft, caller: Caller, name: str, held: bool) -> None:
    draft.must_host(caller)
    name = draft.table.game.player(name).name
    was = draft.table.scene.condition(name)
    if not was.unjudged:
        raise Refusal("stale", f"No drink of {name}'s is waiting for your word.")
    judged = judged_drink(draft.table.scene, name, held)
    draft.do(judged)
    if not held:
        draft.do(Note(f"state-{judged.condition.state}", name))


def set_total(draft: Draft, caller: Caller, name: str, skill: Skill, total: int | None) -> None:
    draft.must_host(caller)
    name = draft.table.game.player(name).name
    scene = draft.table.scene
    totals = {**scene.condition(name).totals, skill: total}
    draft.do(scene.changed(name, totals={kind: told for kind, told in totals.items() if told is not None}))


def set_face(draft: Draft, caller: Caller, name: str, face: int) -> None:
    """Have an NPC try for this face on its next roll. 0 calls that off."""
    draft.must_host(caller)
    table = draft.table
    seat = draft.table.known_seat(name)
    if not (table.scene.options.cheating and seat.npc and 0 <= face <= table.game.sides):
        raise IllegalStep(f"That needs cheating to be on, an NPC, and a face from 1 to {table.game.sides}.")
    draft.do(table.scene.changed(table.game.player(name).name, face=face))


def bring_out(draft: Draft, caller: Caller, name: str, thing: str) -> None:
    draft.must_host(caller)
    player = draft.table.game.player(name)
    character = draft.table.scene.character(player.name)
    hidden = list(character.hidden)
    found = next((valuable for valuable in hidden if name_key(valuable.name) == name_key(thing)), None)
    if found is None:
        raise IllegalStep(f"{player.name} has no such thing out of sight.")
    hidden.remove(found)
    draft.do(CharacterSet(player.name, replace(character, hidden=tuple(hidden))))
    for step in steps_to_hold(player, [*player.valuables, found]):
        draft.step(step)


def why_kept_out(table: Table, caller: Caller, name: str) -> str:
    """Why someone who is out of the game cannot sit back down by themselves, or nothing."""
    condition = table.scene.condition(name)
    if caller.host:
        return ""
    if condition.barred or condition.is_under:
        why = "was caught cheating" if condition.barred else "is under the table"
        return f"{name} {why}. Only the game master can let them back."
    return (
        f"The seats are locked, so only the game master can let {name} in." if table.settings.locked else ""
    )


def readmit(draft: Draft, caller: Caller, name: str) -> None:
    must_not_be_the_house(draft.table, name)
    if why := why_kept_out(draft.table, caller, name):
        raise Refusal("not-allowed", why)
    condition = draft.table.scene.condition(name)
    game = draft.table.game
    if draft.table.seat(name).parked and not caller.host and game.player(name).means < RESERVE * game.buy_in:
        raise Refusal(
            "not-allowed", f"{name} has given away nearly all their coin. Ask the game master for a seat."
        )
    if condition.barred:
        draft.do(draft.table.scene.changed(name, barred=False))
    if condition.is_under:
        draft.do(draft.table.scene.changed(name, state=0, drinks=0))
