"""Who a den's NPCs are in a campaign. What is remembered of them holds, unless the den's text has changed since."""

from msgspec.structs import replace

from tavern_dice.campaign.state import Campaign, Person, Place
from tavern_dice.core.names import name_key
from tavern_dice.core.player import Valuable
from tavern_dice.scene import den as written
from tavern_dice.scene.characters import SKILLS, Character

_TRAITS = (*SKILLS, "portrait", "cheats", "accuses", "wagers")


def with_its_cast(campaign: Campaign, place: Place, den: written.Den) -> Campaign:
    """The campaign with this as the place's den, and with a person for each of its NPCs."""
    before = {npc.name: npc for npc in place.den.npcs} if place.den else {}
    cast = dict(place.cast)
    # A den that was replaced by tonight's table lists those who were added there.
    added = {campaign.people[each].name: each for each in place.npcs if each not in cast.values()}
    cast |= {npc.name: added[npc.name] for npc in den.npcs if npc.name in added and npc.name not in cast}
    for npc in den.npcs:
        if npc.name in cast:
            person = _rewritten(campaign.people[cast[npc.name]], before.get(npc.name, npc), npc)
        else:
            campaign, person = campaign.with_newcomer(npc.name)
            character = replace(npc.character, lines={}, notes="", picture="")
            coin = den.player(npc).coin
            person = replace(person, coin=coin, valuables=npc.valuables, character=character, style=npc.style)
            cast[npc.name] = person.id
        campaign = campaign.with_people([person])
    return campaign.with_place(
        replace(place, den=den, cast=cast, npcs=tuple(dict.fromkeys([*place.npcs, *cast.values()])))
    )


def _rewritten(person: Person, was: written.Person, now: written.Person) -> Person:
    changed = [name for name in _TRAITS if getattr(was.character, name) != getattr(now.character, name)]
    character = replace(person.character, **{name: getattr(now.character, name) for name in changed})
    added = _new_things(person, was, now)
    return replace(
        person,
        style=person.style if was.style == now.style else now.style,
        valuables=(*person.valuables, *(thing for thing in now.valuables if thing in added)),
        character=replace(
            character,
            hidden=(*character.hidden, *(thing for thing in now.character.hidden if thing in added)),
        ),
    )


def _new_things(person: Person, was: written.Person, now: written.Person) -> list[Valuable]:
    """Not one whose name or worth was only corrected, nor one that they came by in play."""
    before = (*was.valuables, *was.character.hidden)
    things = (*now.valuables, *now.character.hidden)
    known = {name_key(thing.name) for thing in (*before, *person.valuables, *person.character.hidden)}
    still_named = {name_key(thing.name) for thing in things}
    renamed_worths = {thing.worth for thing in before if name_key(thing.name) not in still_named}
    return [
        thing for thing in things if name_key(thing.name) not in known and thing.worth not in renamed_worths
    ]


def written_as(place: Place, person: Person) -> written.Person | None:
    npcs = place.den.npcs if place.den else ()
    return next((npc for npc in npcs if place.cast.get(npc.name) == person.id), None)


def belongs_at(place: Place, person: Person) -> bool:
    """Not one who was removed at the table, or who has been written out of the den."""
    is_written_out = person.id in place.cast.values() and written_as(place, person) is None
    return person.id in place.npcs and person.id not in place.removed and not is_written_out


def character_at(place: Place, person: Person) -> Character:
    """With the lines, notes and picture that the den gives them today."""
    own = person.character
    npc = written_as(place, person)
    if npc is None:
        return own
    return replace(
        own,
        lines=npc.character.lines,
        notes=npc.character.notes,
        picture=own.picture or npc.character.picture,
    )
