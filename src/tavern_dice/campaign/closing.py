"""Taking an evening into its campaign: what everyone leaves with, and how the place is left."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.campaign.evenings import Evening, facts_of
from tavern_dice.campaign.limits import MAX_RECORD_BYTES
from tavern_dice.campaign.state import Campaign, Deed, Person, Place, Setup, Tonight
from tavern_dice.core.bank import Debt
from tavern_dice.records.record import Record
from tavern_dice.scene.characters import Character
from tavern_dice.table.actions.closing import set_closed
from tavern_dice.table.actions.scene.play import give_verdict
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.history import History
from tavern_dice.table.stored.journal import Entry, EveningOver, Stepped
from tavern_dice.table.stored.state import Table

_DEEDS_OF_A_KIND = 3
"""The latest are kept, so that a person does not grow with the years."""

Ids = Mapping[str, str]
"""By the names that people had tonight."""


class Ending(Struct, frozen=True):
    """A campaign as it would be if its latest evening ended now. None of it is real until it is stored."""

    campaign: Campaign
    evening: Evening
    record: str = ""
    last_entry: tuple[Table, Entry] | None = None
    """What closes the table for good."""


def ending(campaign: Campaign, tonight: Tonight, at: float, history: History) -> Ending:
    draft = Draft(history.table, at)
    # Nobody is there to rule on it, and the dice must convict nobody unseen.
    give_verdict(draft, "dropped")
    set_closed(draft, Caller(host=True), True)
    draft.do(EveningOver())
    table = draft.table
    steps = [change.step for change in draft.changes if isinstance(change, Stepped)]
    record = replace(history.record, steps=(*history.record.steps, *steps), game=table.game)
    evening = facts_of(table, record, campaign.evenings, tonight.opened_at)
    place = campaign.places[tonight.place]
    campaign, ids = _with_everyone(campaign, table)
    people = [_as_left(campaign, place, table, evening, ids, name) for name in _listed(table)]
    campaign = campaign.with_people(people).with_place(_place_as_left(place, table, ids))
    text = _record_if_room(campaign, record)
    campaign = replace(
        campaign,
        debts=_debts(campaign, table, ids),
        tonight=None,
        record_bytes=campaign.record_bytes + len(text.encode()),
    )
    return Ending(campaign, evening, text, (table, draft.entry))


def ending_unread(campaign: Campaign, facts: Evening) -> Ending:
    """A damaged table must not take its campaign with it."""
    return Ending(replace(campaign, tonight=None), replace(facts, was_lost=True, table=""))


def _listed(table: Table) -> list[str]:
    return [player.name for player in table.game.players if player.name != table.scene.house]


def _with_everyone(campaign: Campaign, table: Table) -> tuple[Campaign, Ids]:
    ids = {known.name: known.id for known in (table.memory.people if table.memory else ())}
    for name in _listed(table):
        if name not in ids:
            campaign, newcomer = campaign.with_newcomer(name)
            ids[name] = newcomer.id
    return campaign, ids


def _as_left(campaign: Campaign, place: Place, table: Table, evening: Evening, ids: Ids, name: str) -> Person:
    person = campaign.people[ids[name]]
    player = table.game.player(name)
    seat = table.seat(name)
    feats = [feat for feat in evening.feats if feat.name == name]
    deeds = [
        Deed(feat.kind, evening.number, ids.get(feat.by or ""), feat.prize, feat.contest) for feat in feats
    ]
    person = replace(
        person,
        coin=player.coin,
        valuables=player.valuables,
        character=_own_part(table.scene.character(name), place),
        deeds=latest_deeds([*person.deeds, *deeds]),
        last_evening=evening.number,
        key=seat.key or person.key,
    )
    if not seat.npc:
        return person
    players = [ids[other] for other in _listed(table) if not table.seat(other).npc]
    met = tuple(dict.fromkeys([*person.met, *players]))
    return replace(
        person, style=seat.npc, puppet=seat.puppet, barred=table.scene.condition(name).barred, met=met
    )


def _own_part(character: Character, place: Place) -> Character:
    dens_pictures = {npc.character.picture for npc in place.den.npcs} if place.den else set()
    picture = "" if character.picture in dens_pictures else character.picture
    return replace(character, lines={}, notes="", picture=picture)


def latest_deeds(deeds: Sequence[Deed]) -> tuple[Deed, ...]:
    in_order = sorted(deeds, key=lambda deed: deed.evening)
    kinds = [deed.kind for deed in in_order]
    return tuple(deed for at, deed in enumerate(in_order) if kinds[at:].count(deed.kind) <= _DEEDS_OF_A_KIND)


def _place_as_left(place: Place, table: Table, ids: Ids) -> Place:
    game = table.game
    npcs = [name for name in _listed(table) if table.seat(name).npc]
    written = [npc.name for npc in place.den.npcs if npc.name in npcs] if place.den else []
    here = {ids[name] for name in npcs}
    removed = [
        *(each for each in place.removed if each not in here),
        *(ids[n] for n in npcs if table.was_removed(n)),
    ]
    settings = replace(table.settings, closed=False, locked=False, hushed=False, more_seats=False, labels={})
    return replace(
        place,
        setup=Setup(
            game.name, tuple(game.rules.stored().items()), game.dice_kind, settings, table.scene.options
        ),
        cast={name: ids[name] for name in written} | place.cast,
        npcs=tuple(dict.fromkeys([*place.npcs, *(ids[name] for name in npcs)])),
        removed=tuple(removed),
        order=_with_the_absent([ids[name] for name in _listed(table)], place.order),
    )


def _with_the_absent(tonight: list[str], before: Sequence[str]) -> tuple[str, ...]:
    """Someone who missed an evening keeps their place, after whoever used to sit before them."""
    order = list(tonight)
    for at, person_id in enumerate(before):
        if person_id not in order:
            order.insert(order.index(before[at - 1]) + 1 if at else 0, person_id)
    return tuple(order)


def _debts(campaign: Campaign, table: Table, ids: Ids) -> tuple[Debt, ...]:
    """The table was handed every debt between two people who might come, and has the last word on those."""
    memory = table.memory
    handed = {known.id for known in memory.people} if memory else set()
    elsewhere = [debt for debt in campaign.debts if not {debt.debtor, debt.creditor} <= handed]
    tonights = [*(memory.debts if memory else ()), *table.game.bank.debts]
    return (*elsewhere, *(Debt(ids[debt.debtor], ids[debt.creditor], debt.amount) for debt in tonights))


def _record_if_room(campaign: Campaign, record: Record) -> str:
    """Without its seals, which are half of its length, and which the table's own record still has."""
    text = replace(record, seals=()).to_toml()
    return text if campaign.record_bytes + len(text.encode()) <= MAX_RECORD_BYTES else ""
