"""Characters at a table: a player's own card, and what the game master sets."""

import zlib
from collections import Counter
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.names import name_key
from tavern_dice.core.player import Player, Valuable
from tavern_dice.scene.characters import SKILLS, STATES, UNDER, Skill
from tavern_dice.scene.state import CharacterSet
from tavern_dice.table.agreements import once_agreed
from tavern_dice.table.draft import Draft
from tavern_dice.table.journal import CardSet
from tavern_dice.table.keys import Caller
from tavern_dice.table.log import Note
from tavern_dice.table.purses import steps_to_hold
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.seats import known_seat, own_seat
from tavern_dice.table.state import Card


def hand_in(draft: Draft, caller: Caller, name: str, card: Card) -> None:
    """It waits for the game master, unless they filled it in themselves."""
    name = own_seat(draft, caller, name).name
    if (waiting := draft.table.cards.get(name)) and waiting.held:
        raise IllegalStep(f"{name}'s last change comes in at the next break. Make this one after that.")
    draft.do(CardSet(name, card))
    if caller.host:
        judge(draft, caller, name, True)


def judge(draft: Draft, caller: Caller, name: str, approved: bool, as_seen: int | None = None) -> None:
    """`as_seen` is the card's `mark`, so that one changed at the last moment is not approved unread."""
    draft.must_host(caller)
    table, seat = draft.table, known_seat(draft.table, name)
    card, rest = table.cards.get(seat.name), once_agreed(table)
    if card is None or card.held or as_seen not in (None, mark(card)):
        raise Refusal("stale", f"That card of {seat.name}'s is no longer waiting.")
    if not approved:
        draft.do(CardSet(seat.name, None), Note("card-refused", seat.name))
        return
    held = (
        Player(seat.name, seat.waiting or 0)
        if rest.bank.seat_of(seat.name) is None
        else rest.player(seat.name)
    )
    # What they have put up is still theirs, and must not come a second time.
    stakes = rest.bank.aside.of(seat.name)
    if not seat.carded:
        held = replace(held, coin=held.coin + sum(stake for stake in stakes if isinstance(stake, int)))
    if card.valuables is not None:
        aside = Counter(stake.kept() for stake in stakes if isinstance(stake, Valuable))
        listed = Counter(valuable.kept() for valuable in card.valuables)
        new = listed - Counter(valuable.kept() for valuable in held.valuables)
        card = replace(card, valuables=tuple((listed - (new & aside)).elements()))
    draft.do(CardSet(seat.name, replace(card, held=held)))
    draft.set_seat(seat.name, carded=True)
    set_character(draft, caller, seat.name, card.modifiers)


def mark(card: Card) -> int:
    return zlib.crc32(msgspec.json.encode(card))


def set_character(draft: Draft, caller: Caller, name: str, traits: Mapping[Any, object]) -> None:
    draft.must_host(caller)
    seat = known_seat(draft.table, name)
    if not seat.npc and traits.keys() - set(SKILLS):
        raise IllegalStep(f"{seat.name} is not an NPC, and makes their own choices.")
    was = draft.table.scene.character(seat.name)
    if (character := replace(was, **traits)) != was:
        draft.do(CharacterSet(seat.name, character))


def set_portrait(draft: Draft, caller: Caller, name: str, portrait: str | None, picture: str | None) -> None:
    """It changes nothing in play, so a player needs nobody's approval. None leaves a thing as it is."""
    seat = own_seat(draft, caller, name)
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
    table, level = draft.table, STATES.index(state)
    name = table.game.player(name).name
    was = table.scene.condition(name)
    draft.do(table.scene.changed(name, state=level, drinks=was.drinks if level else 0))
    if level != was.state:
        draft.do(Note(f"state-{level}", name))
    if was.state == UNDER and table.seat(name).leaving:
        draft.set_seat(name, leaving=False)


def set_total(draft: Draft, caller: Caller, name: str, skill: Skill, total: int | None) -> None:
    draft.must_host(caller)
    name, scene = draft.table.game.player(name).name, draft.table.scene
    totals = {**scene.condition(name).totals, skill: total}
    draft.do(scene.changed(name, totals={kind: told for kind, told in totals.items() if told is not None}))


def set_face(draft: Draft, caller: Caller, name: str, face: int) -> None:
    """Have an NPC try for this face on its next roll. 0 calls that off."""
    draft.must_host(caller)
    table, seat = draft.table, known_seat(draft.table, name)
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
