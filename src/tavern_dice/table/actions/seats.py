"""Coming to a table and going from it."""

from collections.abc import Collection

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.limits import MAX_PLAYERS_EVER
from tavern_dice.core.names import new_name, same_name
from tavern_dice.core.player import Player
from tavern_dice.core.steps import Step
from tavern_dice.npcs.regulars import REGULARS, find_regular, regular_for
from tavern_dice.table.actions.names import must_not_be_the_house, unused_name
from tavern_dice.table.actions.scene.agreements import new_request
from tavern_dice.table.actions.scene.characters import readmit
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller, hash_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import CardSet, ChallengeSet, RequestsSet, SeatDropped
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.memory import Known
from tavern_dice.table.stored.state import Card, Table

MAX_QUEUE = 8
MAX_WATCHERS = 20
NAMES_KEPT_FOR_HOST = 100


def sit(draft: Draft, caller: Caller, name: str, key: str, queue: bool = False, watch: bool = False) -> str:
    """Give a person a seat, now or at the next break, or a freed seat back. Returns the name as kept.

    A key that has a seat already is someone asking again, because the answer was lost.
    """
    if held := Caller.at(draft.table, [key]).seats:
        return held[0]
    draft.must_be_open()
    table = draft.table
    seat = table.seat_named(name)
    if seat and seat.free:
        _must_be_unlocked(table, caller, "If this seat is yours, ask them for its private link.")
        draft.set_seat(seat.name, key=hash_key(key), free=False)
        draft.do(Note("seat-claimed", seat.name))
        return seat.name
    _must_be_unlocked(table, caller)
    if len(table.seats) >= MAX_PLAYERS_EVER - NAMES_KEPT_FOR_HOST and not caller.host:
        raise Refusal(
            "table-full", "This table has seen so many players that only the game master can add one."
        )
    name = new_name(name)
    if remembered := _remembered(table, name, as_an_npc=False):
        return _sit_again(draft, remembered, hash_key(key), watch)
    known = table.scene.den and table.scene.den.in_party(name)
    name = known.name if known else name
    purse = known.purse if known and known.purse is not None else table.settings.purse
    if watch:
        _watch(draft, name, purse, hash_key(key))
    else:
        add_player(draft, name, purse, queue, key=hash_key(key))
    if known:
        draft.set_seat(name, carded=True)
        draft.do(CardSet(name, Card(valuables=known.valuables, held=Player(name), as_listed=True)))
    return name


def _remembered(table: Table, name: str, as_an_npc: bool) -> Known | None:
    known = table.memory.known(name) if table.memory else None
    if known and bool(known.style) != as_an_npc:
        raise Refusal(
            "name-taken", f"Someone else in this campaign is called {known.name}. Choose another name."
        )
    return known


def _sit_again(draft: Draft, known: Known, key: str, watch: bool) -> str:
    """One of a campaign's players, with the coin that they left with. If there is no seat, they watch."""
    if watch or draft.table.spare_seats <= 0:
        _watch(draft, known.name, known.coin, key)
    else:
        add_player(draft, known.name, known.coin, key=key)
    draft.set_seat(known.name, carded=True)
    return known.name


def _watch(draft: Draft, name: str, purse: int, key: str) -> None:
    table = draft.table
    _must_be_new(table, name)
    if sum(seat.watcher and seat.key is not None for seat in table.seats.values()) >= MAX_WATCHERS:
        raise Refusal(
            "table-full", f"No more than {MAX_WATCHERS} can watch with a purse. You can still watch without."
        )
    draft.set_seat(name, key=key, watcher=True)
    arrival = new_request(table, Step("watches", name, amount=purse), None, (name,), approved=True)
    draft.do(RequestsSet((*table.requests, arrival)))


def add_npc(draft: Draft, caller: Caller, name: str | None = None, style: str | None = None) -> str:
    caller.must_host()
    draft.must_be_open()
    table = draft.table
    styles = [seat.npc for seat in table.seats.values()]
    regular = find_regular(style) if style else min(REGULARS.values(), key=lambda r: styles.count(r.style))
    name = new_name(name or unused_name(table, regular.name))
    purse = table.settings.purse
    if known := _remembered(table, name, as_an_npc=True):
        name = known.name
        purse = known.coin
        regular = regular if style else regular_for(known.style or "")
    add_player(draft, name, purse, queue=table.seats_can_grow, npc=regular.style)
    return name


def _must_be_unlocked(table: Table, caller: Caller, remedy: str = "You can still watch.") -> None:
    if table.settings.locked and not caller.host:
        raise Refusal("locked", f"The game master has locked the seats. {remedy}")


def _must_have_room(table: Table, queue: bool) -> None:
    if table.spare_seats <= (-MAX_QUEUE if queue else 0):
        raise Refusal("table-full", f"All {table.game.seats} seats are taken. You can still watch.")


def _must_be_new(table: Table, name: str) -> None:
    if taken := table.seat_named(name):
        remedy = "Choose another name, or ask the game master for that seat if it is yours."
        raise Refusal("name-taken", f"Two players cannot both be called {taken.name}. {remedy}")
    entrants = table.game.contest.entrants if table.game.contest else ()
    if runner := same_name(name, [entrant.name for entrant in entrants]):
        raise Refusal("name-taken", f"{runner} is running in this contest. Choose another name.")
    if len(table.seats) >= MAX_PLAYERS_EVER:
        raise Refusal("table-full", f"One table may see {MAX_PLAYERS_EVER:,} different players at most.")


def add_player(draft: Draft, name: str, purse: int, queue: bool = False, **fields: object) -> None:
    _must_be_new(draft.table, name)
    _must_have_room(draft.table, queue)
    _wait(draft, name, purse, **fields)


def _wait(draft: Draft, name: str, coin: int, **fields: object) -> None:
    draft.set_seat(name, waiting=coin, sent_away=False, **fields)
    if draft.table.spare_seats < 0:
        draft.do(Note("waiting", name))
    elif draft.table.game.in_play:
        draft.do(Note("joining", name))


def leave(draft: Draft, caller: Caller, name: str) -> None:
    """A player gives up their seat, or the game master removes them, which also voids their key."""
    seat = draft.own_seat(caller, name)
    if seat.name not in caller.seats:
        draft.set_seat(seat.name, key=None, free=False)
        if (card := draft.table.cards.get(seat.name)) and not card.held:
            draft.do(CardSet(seat.name, None))
        if seat.key:
            draft.do(Note("removed", seat.name))
    if seat.waiting is not None:
        draft.set_seat(seat.name, waiting=None)
        if draft.table.game.bank.seat_of(seat.name) is None:
            draft.do(SeatDropped(seat.name))
    elif seat.name in draft.table.playing and not seat.leaving:
        draft.set_seat(seat.name, leaving=True)
        if draft.table.game.in_round:
            draft.do(Note("leaving", seat.name))
    elif seat.npc and not (seat.leaving or seat.sent_away):
        # If the round is abandoned, they must not be in the game again.
        draft.set_seat(seat.name, sent_away=True, leaving=draft.table.game.in_round)
    _leave_contests(draft, seat.name)


def _leave_contests(draft: Draft, name: str) -> None:
    """An entrant is played for, even one who only watches the dice. A challenge that still waits is off."""
    contest, made = draft.table.game.contest, draft.table.challenge
    if contest and contest.entrant(name):
        draft.set_seat(name, leaving=True)
    elif made and not contest and name in (made.by, made.other):
        draft.do(ChallengeSet(None), Note("challenge-off", made.by, other=made.other))


def come_back(draft: Draft, caller: Caller, name: str) -> None:
    """Someone who left, or was ousted, returns with what they hold."""
    seat = draft.own_seat(caller, name)
    table = draft.table
    _must_be_unlocked(table, caller, "Ask them to let you in.")
    readmit(draft, caller, seat.name)
    free = not (seat.key or seat.npc)
    if seat.leaving:
        draft.set_seat(seat.name, leaving=False, free=free)
    elif seat.name in table.playing or seat.waiting is not None:
        raise IllegalStep(f"{seat.name} has a seat already.")
    elif table.game.bank.seat_of(seat.name) is None:
        raise IllegalStep(f"{seat.name} can sit down at the next break.")
    else:
        _must_have_room(table, queue=True)
        _wait(draft, seat.name, 0, free=free)


def restock(draft: Draft, caller: Caller, name: str) -> None:
    """Bring back an NPC who was caught or cleaned out, with a fresh purse if they need one."""
    draft.must_host(caller)
    draft.must_be_a_break("An NPC is restocked")
    table = draft.table
    seat = table.known_seat(name)
    if not seat.npc:
        raise IllegalStep(f"{seat.name} is not an NPC.")
    if table.game.player(seat.name).means < table.game.buy_in:
        known = table.memory and table.memory.known(seat.name)
        draft.step(Step("purse", seat.name, amount=known.stock if known else table.settings.purse))
    if seat.name not in table.playing and seat.waiting is None:
        come_back(draft, caller, seat.name)


def move_seat(draft: Draft, caller: Caller, name: str, place: int) -> None:
    draft.must_host(caller)
    draft.step(Step.sit(draft.table.game.player(name).name, place))


def set_npc(draft: Draft, caller: Caller, name: str, style: str | None, puppet: bool | None) -> None:
    draft.must_host(caller)
    seat = draft.table.known_seat(name)
    if not seat.npc:
        raise IllegalStep(f"{seat.name} is not an NPC.")
    style = find_regular(style).style if style else seat.npc
    draft.set_seat(seat.name, npc=style, puppet=seat.puppet if puppet is None else puppet)


def free_seat(draft: Draft, caller: Caller, name: str) -> None:
    """Void a lost key, so that its player can claim the seat from another device."""
    draft.must_host(caller)
    seat = draft.table.known_seat(name)
    if seat.npc:
        raise IllegalStep(f"{seat.name} is an NPC.")
    must_not_be_the_house(draft.table, seat.name)
    draft.set_seat(seat.name, key=None, free=True)
    draft.do(Note("seat-freed", seat.name))


def free_every_seat(draft: Draft, caller: Caller, but: Collection[str]) -> None:
    draft.must_host(caller)
    for seat in draft.table.seats.values():
        if seat.key and seat.name not in but:
            free_seat(draft, caller, seat.name)
