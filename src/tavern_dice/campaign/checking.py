"""Whether an imported campaign is one that play could have made. Anyone can write a file with a right check."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tavern_dice.campaign.edits import read_name
from tavern_dice.campaign.evenings import Evening, KeptEvening
from tavern_dice.campaign.limits import MAX_EVENINGS, MAX_RECORD_BYTES, MAX_STORY
from tavern_dice.campaign.state import Campaign, Person, Place, Setup
from tavern_dice.core.coinage import coins_from, entries_of
from tavern_dice.core.coins import STANDARD
from tavern_dice.core.errors import Unreadable
from tavern_dice.core.limits import MAX_AMOUNT, MAX_PLAYERS_EVER
from tavern_dice.core.money import check_amount
from tavern_dice.core.names import clean_label, clean_name, clean_prose
from tavern_dice.core.player import Stake
from tavern_dice.registry import games
from tavern_dice.scene.characters import MODIFIERS, SKILLS
from tavern_dice.scene.den_file import den_data, den_text, read_den
from tavern_dice.scene.portraits import read_picture, read_portrait
from tavern_dice.table.actions.settings import TIMER_SECONDS

_MOST_WON = MAX_AMOUNT * MAX_PLAYERS_EVER
_LATEST = 2**35
"""In seconds: the year 3058."""


def check_campaign(campaign: Campaign) -> None:
    coins = campaign.coins
    _must(campaign.name == read_name(campaign.name), "its name")
    _must(coins == STANDARD or coins == coins_from(entries_of(coins)), "its coins")
    _must(not (campaign.hosts or campaign.tonight), "its keys")
    _must(campaign.last_place in (None, *campaign.places), "its last den")
    for key, person in campaign.people.items():
        is_an_id = key.isascii() and key.isdecimal() and len(key) < 10 and int(key) <= campaign.people_ever
        _must(is_an_id and key == person.id and person.key is None, "a person's id")
        _check_person(person)
    npcs = {person.id for person in campaign.people.values() if person.style is not None}
    for key, place in campaign.places.items():
        _must(key == place.id == clean_label(key), "a den's id")
        _must({*place.cast.values(), *place.removed} <= {*place.npcs} <= npcs, "a den's NPCs")
        _must(
            len({*place.npcs}) == len(place.npcs) and {*place.order} <= campaign.people.keys(),
            "a den's seats",
        )
        _check_place(campaign, place)
    pairs = {(debt.debtor, debt.creditor) for debt in campaign.debts}
    _must(len(pairs) == len(campaign.debts), "a debt")
    for debt in campaign.debts:
        _must(len({debt.debtor, debt.creditor} & campaign.people.keys()) == 2, "a debt")
        _must(0 < debt.amount <= MAX_AMOUNT, "a debt")


def check_evenings(campaign: Campaign, evenings: Sequence[KeptEvening]) -> None:
    numbers = [kept.facts.number for kept in evenings]
    _must(campaign.evenings <= MAX_EVENINGS and numbers == [*range(1, campaign.evenings + 1)], "its evenings")
    size = sum(len(kept.record.encode()) for kept in evenings)
    _must(size == campaign.record_bytes <= MAX_RECORD_BYTES, "its records")
    for kept in evenings:
        _must(kept.story is None or kept.story == clean_prose(kept.story, "A story", MAX_STORY), "a story")
        _check_facts(kept.facts)


def _must(holds: bool, what: str) -> None:
    if not holds:
        raise Unreadable(f"There is something wrong with {what}.")


def _check_stakes(stakes: Iterable[Stake | None]) -> None:
    for stake in stakes:
        if isinstance(stake, int):
            check_amount(stake, "A sum")
        elif stake:
            _must(stake.name == clean_label(stake.name), "a valuable's name")
            check_amount(stake.worth, "A valuable's worth")


def _check_person(person: Person) -> None:
    character = person.character
    _must(
        person.name == clean_name(person.name) and 0 <= person.coin <= _MOST_WON, "a person's name or purse"
    )
    _check_stakes([*person.valuables, *character.hidden, *(deed.prize for deed in person.deeds)])
    names = [*person.former_names, *(deed.contest for deed in person.deeds if deed.contest)]
    _must(all(name == clean_name(name) for name in names), f"what {person.name} is known by")
    _must(all(getattr(character, skill) in MODIFIERS for skill in SKILLS), f"{person.name}'s modifiers")
    _must(not (character.lines or character.notes), f"{person.name}'s lines")
    _must(person.style is None or person.style == clean_label(person.style), f"{person.name}'s style")
    read_portrait(character.portrait)
    read_picture(character.picture)


def _check_place(campaign: Campaign, place: Place) -> None:
    if den := place.den:
        _must(den.game in games() and den.coins == campaign.coins, "a den's game or coins")
        # What is not its rules must be just as a den's file would give it. Those may be spelt otherwise.
        reread = read_den(den_text(den_data(den)), den.name)
        _must(replace(reread, rules={}) == replace(den, rules={}), "a den's text")
    if place.setup:
        _check_setup(place.setup)


def _check_setup(setup: Setup) -> None:
    settings = setup.settings
    _must(setup.game in games(), "a table's game")
    rules = games()[setup.game].Rules
    rules().changed(rules.from_stored(setup.rules))
    check_amount(settings.purse, "A purse")
    clocks = all(
        not seconds or seconds in TIMER_SECONDS for seconds in (settings.timer, settings.ruling_seconds)
    )
    _must(clocks and not (settings.closed or settings.labels), "a table's settings")


def _check_facts(facts: Evening) -> None:
    _must(facts.game in games() and not facts.table and 0 <= facts.at < _LATEST, f"evening {facts.number}")
    debts = (*facts.debts, *facts.settled, *facts.forgiven)
    names = [
        *(guest.name for guest in facts.guests),
        *(feat.name for feat in facts.feats),
        *(feat.by for feat in facts.feats),
        *(feat.contest for feat in facts.feats),
        *(name for moved in facts.things for name in (moved.giver, moved.to)),
        *(name for debt in debts for name in (debt.debtor, debt.creditor)),
        facts.den,
    ]
    _must(all(name == clean_label(name) for name in names if name), f"a name in evening {facts.number}")
    _check_stakes([*(feat.prize for feat in facts.feats), *(moved.what for moved in facts.things)])
