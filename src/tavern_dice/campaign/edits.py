"""The game master correcting what a campaign remembers."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tavern_dice.campaign.closing import latest_deeds
from tavern_dice.campaign.limits import MAX_HOSTS
from tavern_dice.campaign.state import Campaign, Person, Place
from tavern_dice.core.bank import Debt
from tavern_dice.core.debts import owed, with_debt
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.names import clean_label, new_name, same_name
from tavern_dice.core.player import Valuable
from tavern_dice.table.refusals import Refusal

_FORMER_NAMES_KEPT = 10


def rename(campaign: Campaign, name: str) -> Campaign:
    return replace(campaign, name=read_name(name))


def read_name(text: str) -> str:
    return clean_label(text, "A campaign's name")


def add_host(campaign: Campaign, key_hash: str) -> Campaign:
    """The first key stays, since that is the link which its game master is likeliest to have kept."""
    first, later = campaign.hosts[:1], campaign.hosts[1:]
    return replace(campaign, hosts=(*first, *(*later, key_hash)[1 - MAX_HOSTS :]))


def rename_person(campaign: Campaign, person_id: str, name: str) -> Campaign:
    person = campaign.person(person_id)
    name = new_name(name)
    others = [player.name for player in campaign.players if player.id != person_id]
    if person.style is None and same_name(name, others):
        raise Refusal(
            "name-taken", f"Another player is called {name}. If they are one person, say so instead."
        )
    if name == person.name:
        return campaign
    return campaign.with_people([replace(person, name=name, former_names=_all_names(person))])


def _all_names(*people: Person) -> tuple[str, ...]:
    names = dict.fromkeys(name for person in people for name in (*person.former_names, person.name))
    return tuple(names)[-_FORMER_NAMES_KEPT:]


def set_holdings(
    campaign: Campaign, person_id: str, coin: int | None, valuables: Sequence[Valuable] | None
) -> Campaign:
    """None leaves a thing as it is."""
    person = campaign.person(person_id)
    if coin is not None:
        person = replace(person, coin=coin)
    if valuables is not None:
        person = replace(person, valuables=tuple(valuables))
    return campaign.with_people([person])


def set_traits(campaign: Campaign, person_id: str, traits: Mapping[str, object]) -> Campaign:
    person = campaign.person(person_id)
    return campaign.with_people([replace(person, character=replace(person.character, **traits))])


def wipe_deed(campaign: Campaign, person_id: str, at: int) -> Campaign:
    """An NPC who is no longer known for a cheat is no longer kept out for it."""
    person = campaign.person(person_id)
    if not 0 <= at < len(person.deeds):
        raise Refusal("stale", f"That is no longer remembered of {person.name}.")
    person = replace(person, deeds=person.deeds[:at] + person.deeds[at + 1 :])
    return campaign.with_people([replace(person, barred=person.barred and person.is_a_cheat)])


def bring_back(campaign: Campaign, person_id: str) -> Campaign:
    """To every place from which this NPC was removed."""
    campaign.person(person_id)
    for place in campaign.places.values():
        campaign = campaign.with_place(
            replace(place, removed=tuple(each for each in place.removed if each != person_id))
        )
    return campaign


def set_debt(campaign: Campaign, debtor: str, creditor: str, amount: int) -> Campaign:
    """A debt of nothing is wiped."""
    if campaign.person(debtor) == campaign.person(creditor):
        raise IllegalStep("Nobody can owe themselves.")
    return replace(campaign, debts=with_debt(campaign.debts, debtor, creditor, amount))


def forget_person(campaign: Campaign, person_id: str) -> Campaign:
    """With their debts. One of a den's NPCs comes afresh from its text, the next time that it is opened."""
    campaign.person(person_id)
    return _replacing(campaign, person_id, None)


def merge_people(campaign: Campaign, person_id: str, other_id: str) -> Campaign:
    """The two are one person, who has the first one's name and character, and all that either holds or owes."""
    person = campaign.person(person_id)
    other = campaign.person(other_id)
    if person == other or (person.style is None) != (other.style is None):
        raise IllegalStep("Only two players, or two NPCs, can be made one person.")
    latest = max(person, other, key=lambda each: each.last_evening)
    # Two copies of one den's NPC each came with the same things out of sight.
    hidden = Counter(person.character.hidden) | Counter(other.character.hidden)
    merged = replace(
        person,
        coin=person.coin + other.coin,
        valuables=(*person.valuables, *other.valuables),
        character=replace(person.character, hidden=tuple(hidden.elements())),
        former_names=_all_names(person, other),
        deeds=latest_deeds([*person.deeds, *other.deeds]),
        met=tuple(dict.fromkeys([*person.met, *other.met])),
        last_evening=latest.last_evening,
        key=latest.key,
    )
    return _replacing(campaign.with_people([merged]), other_id, person_id)


def forget_place(campaign: Campaign, place_id: str) -> Campaign:
    """With the NPCs who belong nowhere else, so that it opens as it is written."""
    place = campaign.places.get(place_id)
    if place is None:
        raise Refusal("not-found", "This campaign has not been to that den.")
    places = {key: other for key, other in campaign.places.items() if key != place_id}
    last_place = None if campaign.last_place == place_id else campaign.last_place
    campaign = replace(campaign, places=places, last_place=last_place)
    for person_id in place.npcs:
        if not any(person_id in other.npcs for other in places.values()):
            campaign = _replacing(campaign, person_id, None)
    return campaign


def _replacing(campaign: Campaign, gone: str, heir: str | None) -> Campaign:
    """Without one person. Wherever they were named, the heir is, or else nobody."""

    def one(person_id: str | None) -> str | None:
        return heir if person_id == gone else person_id

    def several(ids: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(one, ids))))

    def at(place: Place) -> Place:
        cast = {name: now for name, was in place.cast.items() if (now := one(was))}
        staying = several([each for each in place.npcs if each not in place.removed])
        return replace(
            place,
            cast=cast,
            npcs=several(place.npcs),
            removed=tuple(each for each in several(place.removed) if each not in staying),
            order=several(place.order),
        )

    people = {
        key: replace(each, met=several(each.met), deeds=tuple(replace(d, by=one(d.by)) for d in each.deeds))
        for key, each in campaign.people.items()
        if key != gone
    }
    debts: tuple[Debt, ...] = ()
    for debt in campaign.debts:
        debtor = one(debt.debtor)
        creditor = one(debt.creditor)
        if debtor and creditor and debtor != creditor:
            debts = with_debt(debts, debtor, creditor, owed(debts, debtor, creditor) + debt.amount)
    return replace(
        campaign, people=people, debts=debts, places={key: at(each) for key, each in campaign.places.items()}
    )
