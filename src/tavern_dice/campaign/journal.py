"""The changes that a campaign's journal stores, and how each applies.

Their JSON is a stored format: add tags and optional fields, but never rename one or alter its meaning.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.campaign.state import Campaign, Person, Place
from tavern_dice.core.bank import Debt


class _Change(Struct, frozen=True, tag_field="kind"):
    pass


class OutlineSet(_Change, frozen=True, tag="OutlineSet"):
    outline: Campaign
    """Everything but its people, places and debts."""


class PersonSet(_Change, frozen=True, tag="PersonSet"):
    id: str
    person: Person | None


class PlaceSet(_Change, frozen=True, tag="PlaceSet"):
    id: str
    place: Place | None
    has_same_den: bool = False
    """A den can be long, so it is left out unless it has changed."""


class DebtsSet(_Change, frozen=True, tag="DebtsSet"):
    debts: tuple[Debt, ...]


Change = OutlineSet | PersonSet | PlaceSet | DebtsSet
NOTHING = Campaign(name="")
"""What a journal's first entry is a change from."""


def apply_changes(campaign: Campaign, changes: Iterable[Change]) -> Campaign:
    for change in changes:
        match change:
            case OutlineSet(outline):
                campaign = replace(
                    outline, people=campaign.people, places=campaign.places, debts=campaign.debts
                )
            case DebtsSet(debts):
                campaign = replace(campaign, debts=debts)
            case PersonSet(person_id, person):
                people = {**campaign.people, person_id: person}
                campaign = replace(campaign, people={key: each for key, each in people.items() if each})
            case PlaceSet(place_id, place, has_same_den):
                if place and has_same_den:
                    place = replace(place, den=campaign.places[place_id].den)
                places = {**campaign.places, place_id: place}
                campaign = replace(campaign, places={key: each for key, each in places.items() if each})
    return campaign


def changes_between(old: Campaign, new: Campaign) -> Iterator[Change]:
    if _outline(old) != _outline(new):
        yield OutlineSet(_outline(new))
    if old.debts != new.debts:
        yield DebtsSet(new.debts)
    for person_id in old.people | new.people:
        if old.people.get(person_id) != new.people.get(person_id):
            yield PersonSet(person_id, new.people.get(person_id))
    for place_id in old.places | new.places:
        was = old.places.get(place_id)
        now = new.places.get(place_id)
        if was and now and was != now and was.den == now.den:
            yield PlaceSet(place_id, replace(now, den=None), has_same_den=True)
        elif was != now:
            yield PlaceSet(place_id, now)


def _outline(campaign: Campaign) -> Campaign:
    return replace(campaign, people={}, places={}, debts=())
