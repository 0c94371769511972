"""Opening a campaign's next evening: a table as it was left, and all that it needs to know of who may come."""

from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.campaign.casting import belongs_at, character_at, with_its_cast, written_as
from tavern_dice.campaign.evenings import Evening
from tavern_dice.campaign.limits import must_have_room
from tavern_dice.campaign.state import PLAIN, Campaign, Person, Place, Tonight
from tavern_dice.coach.solver import has_solver
from tavern_dice.core.bank import Debt
from tavern_dice.core.coins import using
from tavern_dice.core.errors import Unreadable
from tavern_dice.core.game import Game
from tavern_dice.core.holdings import steps_to_hold
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.limits import MAX_NAME
from tavern_dice.core.money import usual_purse
from tavern_dice.core.names import same_name
from tavern_dice.core.steps import Step
from tavern_dice.records.record import Record
from tavern_dice.registry import games
from tavern_dice.scene.den import Den
from tavern_dice.scene.den_scaling import in_coins
from tavern_dice.scene.state import CharacterSet, changes_on_opening
from tavern_dice.table.actions.scene.cheating_and_drink import set_scene
from tavern_dice.table.actions.seats import add_player
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.changes import table_from_record
from tavern_dice.table.stored.journal import HostAdded, MemorySet, SettingsSet
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.memory import Known, Memory
from tavern_dice.table.stored.night import night_at
from tavern_dice.table.stored.state import Table

_HOST = Caller(host=True)
_RULING_WHEN_ALONE = 5


class Venue(Struct, frozen=True):
    """Where an evening is to be played: a den as it is written today, or the plain table."""

    id: str = PLAIN
    den: Den | None = None
    game: str | None = None
    """For the plain table. With none, it is the one that was last played there."""


class Opening(Struct, frozen=True):
    campaign: Campaign
    evening: Evening
    draft: Draft
    """Of the table's first version."""
    record: str


def next_evening(
    campaign: Campaign, campaign_id: str, venue: Venue, table_id: str, at: float, seed: str | None = None
) -> Opening:
    with using(campaign.coins):
        den = venue.den and in_coins(venue.den, campaign.coins)
        was = _place_for(campaign, venue.id, den)
        campaign = with_its_cast(campaign, was, den) if den else campaign.with_place(was)
        campaign = replace(
            campaign, evenings=campaign.evenings + 1, tonight=Tonight(table_id, was.id, at), last_place=was.id
        )
        must_have_room(campaign)
        place = campaign.places[was.id]
        record = Record.begin(_empty_game(campaign, was, place, venue.game))
        draft = Draft(table_from_record(table_id, record), at, seed)
        draft.do(*map(HostAdded, campaign.hosts))
        _set_the_scene(draft, campaign, was, place)
        _seat_the_npcs(draft, campaign, place, _memory(campaign, campaign_id, place, draft.table))
        if den and den.night and campaign.alone in campaign.people:
            _seat_alone(draft, campaign.people[campaign.alone], campaign.hosts[-1])
            _replace_a_missing_prize(draft)
        settle(draft)
        return Opening(campaign, _bare_facts(campaign, draft.table, at), draft, record.to_toml())


def first_evening(campaign_id: str, name: str, table: Table, at: float) -> Opening:
    """A new campaign, of which this table is the first evening. The draft is of the table's next version."""
    prepared = table.scene.prepared
    place = Place(prepared.id or table.id, prepared.den) if prepared else Place(PLAIN)
    tonight = Tonight(table.id, place.id, at)
    campaign = Campaign(
        name=name, coins=table.game.coins, hosts=table.hosts, evenings=1, tonight=tonight, last_place=place.id
    )
    draft = Draft(table, at)
    for player in table.game.players:
        draft.set_seat(player.name, welcomed=True)
    draft.do(MemorySet(Memory(campaign_id, name, 1)))
    return Opening(campaign.with_place(place), _bare_facts(campaign, table, at), draft, "")


def _bare_facts(campaign: Campaign, table: Table, at: float) -> Evening:
    den = table.scene.den
    return Evening(
        number=campaign.evenings, at=at, table=table.id, den=den.name if den else "", game=table.game.name
    )


def _place_for(campaign: Campaign, place_id: str, den: Den | None) -> Place:
    """A den that was imported on another server has another id there, and is still the same den."""
    alike = (place for place in campaign.places.values() if den and place.den == den)
    return campaign.places.get(place_id) or next(alike, Place(place_id))


def _empty_game(campaign: Campaign, was: Place, place: Place, wanted: str | None) -> Game:
    setup = was.setup
    last_came = max((player.last_evening for player in campaign.players), default=0)
    party = sum(player.last_evening == last_came for player in campaign.players)
    den = place.den or Den("", wanted or (setup.game if setup else next(iter(games()))), coins=campaign.coins)
    added = [each for each in place.npcs if each not in place.cast.values() and each not in place.removed]
    fresh = den.empty_game(party + len(added))
    if setup is None:
        return fresh
    if (was.den.game if was.den else setup.game) != den.game:
        return fresh.new((), fresh.rules, setup.dice)
    kind = games()[setup.game]
    rules = kind.Rules().changed(kind.Rules.from_stored(setup.rules))
    if was.den and was.den.rules != den.rules:
        if setup.game != den.game:
            return fresh.new((), fresh.rules, setup.dice)
        rules = _with_rewritten_rules(rules, was.den, den)
    left = kind.new((), rules, setup.dice)
    newcomers = len(place.npcs) - len(was.npcs)
    if newcomers and left.seats < left.most_seats:
        # An NPC who was added to the den must not take a player's seat.
        rules = rules.changed({"seats": min(left.seats + newcomers, left.most_seats)})
    return kind.new((), rules, setup.dice)


def _with_rewritten_rules(rules: HouseRules, was: Den, now: Den) -> HouseRules:
    """The table's own changes stay, unless the den's new rules contradict them."""
    before = was.empty_game().rules.written()
    written = now.empty_game().rules
    try:
        return rules.changed(
            {name: value for name, value in written.written().items() if value != before[name]}
        )
    except Unreadable:
        return written


def _set_the_scene(draft: Draft, campaign: Campaign, was: Place, place: Place) -> None:
    den = place.den
    setup = was.setup
    if den:
        former_names = [name for player in campaign.players for name in player.former_names]
        party = tuple(person for person in den.party if not same_name(person.name, former_names))
        draft.do(*changes_on_opening(replace(den, party=party), place.id))
    if setup:
        draft.do(SettingsSet(setup.settings), setup.options)
    else:
        starter = "host-first" if den else "anyone"
        draft.set_settings(purse=den.purse if den else usual_purse(), ruling_seconds=0, starter=starter)
    if draft.table.scene.options.cheating:
        draft.do(Note("cheating-on"))
    if den and was.den and setup:
        rewritten = [name for name in ("cheating", "drink") if getattr(den, name) != getattr(was.den, name)]
        set_scene(draft, _HOST, {name: getattr(den, name) for name in rewritten})
        if den.purse != was.den.purse:
            draft.set_settings(purse=den.purse)


def _memory(campaign: Campaign, campaign_id: str, place: Place, table: Table) -> Memory:
    names: dict[str, str] = {}
    people = [*campaign.players, *(campaign.people[each] for each in place.npcs)]
    for person in people:
        # Two people may share a name in a campaign, but not at one table.
        spellings = (person.name if n == 1 else f"{person.name[: MAX_NAME - 4]} {n}" for n in count(1))
        names[person.id] = next(name for name in spellings if not same_name(name, names.values()))
    debts = [debt for debt in campaign.debts if debt.debtor in names and debt.creditor in names]
    elsewhere = [
        Debt(names[debt.debtor], campaign.people[debt.creditor].name, debt.amount)
        for debt in campaign.debts
        if debt.debtor == campaign.alone and debt not in debts
    ]
    return Memory(
        campaign=campaign_id,
        name=campaign.name,
        evening=campaign.evenings,
        people=tuple(_known(place, person, names[person.id], table) for person in people),
        order=tuple(names[each] for each in place.order if each in names),
        debts=tuple(Debt(names[debt.debtor], names[debt.creditor], debt.amount) for debt in debts),
        returning=place.setup is not None,
        alone=names.get(campaign.alone or "", ""),
        first_den=next(iter(campaign.places)) if campaign.alone else "",
        owed_elsewhere=tuple(elsewhere),
    )


def _known(place: Place, person: Person, name: str, table: Table) -> Known:
    known = Known(person.id, name, person.coin, person.valuables)
    if person.style is None:
        return known
    npc = written_as(place, person)
    stock = npc.purse if npc and npc.purse else table.settings.purse
    ruined_by = tuple(deed.by for deed in person.deeds if deed.kind == "cleaned-out" and deed.by)
    return replace(known, style=person.style, stock=stock, met=person.met, ruined_by=ruined_by)


def _seat_the_npcs(draft: Draft, campaign: Campaign, place: Place, memory: Memory) -> None:
    draft.do(MemorySet(memory))
    for known in memory.people:
        person = campaign.people[known.id]
        if (character := character_at(place, person)) != draft.table.scene.character(known.name):
            draft.do(CharacterSet(known.name, character))
        if person.is_a_cheat or person.barred:
            draft.do(
                draft.table.scene.changed(known.name, known_cheat=person.is_a_cheat, barred=person.barred)
            )
    npcs = {known.name: known for known in memory.people if known.style}
    for name in dict.fromkeys([*(name for name in memory.order if name in npcs), *npcs]):
        person = campaign.people[npcs[name].id]
        if belongs_at(place, person):
            _seat(draft, name, person)


def _seat_alone(draft: Draft, player: Person, host_key: str) -> None:
    """There is no game master to wait for, so the dice soon rule on any accusation."""
    draft.set_settings(
        ruling_seconds=_RULING_WHEN_ALONE, starter="anyone", coach=has_solver(draft.table.game)
    )
    add_player(draft, player.name, player.coin, key=player.key or host_key)
    draft.set_seat(player.name, carded=True)


def _replace_a_missing_prize(draft: Draft) -> None:
    """Its den may have been rewritten since. Nothing is put aside yet, so if nobody holds it, it is gone."""
    settle(draft)
    night = night_at(draft.table)
    held = [thing for player in draft.table.game.players for thing in player.valuables]
    if night and not any(map(night.chapter.is_the_prize, held)):
        rival = draft.table.game.player(night.rival)
        for step in steps_to_hold(rival, (*rival.valuables, night.prize)):
            draft.step(step)


def _seat(draft: Draft, name: str, npc: Person) -> None:
    """One who cannot play waits by the fire, where the game master can bring them back."""
    means = npc.coin + sum(thing.worth for thing in npc.valuables if not thing.pocketed)
    can_play = not npc.barred and means >= draft.table.game.buy_in
    if can_play and draft.table.spare_seats > 1:
        add_player(draft, name, npc.coin, npc=npc.style, puppet=npc.puppet)
    else:
        draft.set_seat(name, npc=npc.style, puppet=npc.puppet, watcher=can_play)
        draft.step(Step("watches", name, amount=npc.coin))
    settle(draft)
