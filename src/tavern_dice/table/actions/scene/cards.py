"""A player's own character: the card that they hand in, its approval, and its coming into play."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.holdings import steps_to_hold
from tavern_dice.core.limits import MAX_AMOUNT, MAX_VALUABLES
from tavern_dice.core.player import Player, Stake, Valuable
from tavern_dice.core.steps import Step
from tavern_dice.table.actions.names import must_not_be_the_house
from tavern_dice.table.actions.scene.agreements import game_after_agreed_deals
from tavern_dice.table.actions.scene.characters import set_character
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import CardSet
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.state import Card, Seat, Table, fingerprint


def hand_in(draft: Draft, caller: Caller, name: str, card: Card) -> None:
    """It waits for the game master, unless they filled it in themselves."""
    seat = draft.own_seat(caller, name)
    name = seat.name
    must_not_be_the_house(draft.table, name)
    if (waiting := draft.table.cards.get(name)) and waiting.held:
        raise IllegalStep(f"{name}'s last change comes in at the next break. Make this one after that.")
    draft.do(CardSet(name, _anchored(draft.table, seat, card)))
    if caller.host:
        answer_card(draft, caller, name, True)


def answer_card(draft: Draft, caller: Caller, name: str, approved: bool, as_seen: int | None = None) -> None:
    """`as_seen` is the card's `fingerprint`."""
    draft.must_host(caller)
    table = draft.table
    seat = draft.table.known_seat(name)
    card = table.cards.get(seat.name)
    if card is None or card.held or as_seen not in (None, fingerprint(card)):
        raise Refusal("stale", f"That card of {seat.name}'s is no longer waiting.")
    if not approved:
        draft.do(CardSet(seat.name, None), Note("card-refused", seat.name))
        return
    card = as_of_now(table, seat, card)
    draft.do(CardSet(seat.name, replace(card, held=card.start)))
    draft.set_seat(seat.name, carded=True)
    set_character(draft, caller, seat.name, card.modifiers)


def purse_on_card(table: Table, seat: Seat) -> int:
    """The purse that a card would replace. A first card says what its player came with, however late it comes."""
    rest = game_after_agreed_deals(table)
    if rest.bank.seat_of(seat.name) is None:
        return seat.waiting or 0
    coin = rest.player(seat.name).coin
    # A watcher who is yet to be listed has done nothing with their coin.
    return coin if seat.carded else table.came_with.get(seat.name, coin)


def _anchored(table: Table, seat: Seat, card: Card) -> Card:
    """A card is a change to what its player saw, so nothing that befalls them while it waits is undone by it."""
    name = seat.name
    held = table.valuables_of(name)
    if card.valuables is not None and table.game.bank.seat_of(name) is not None:
        # What they have put up, or paid into the pot, must not come a second time.
        rest = table.at_rest
        own = _counted([*rest.player(name).valuables, *rest.bank.aside.of(name)])
        listed = _counted(card.valuables)
        twice = (listed - _counted(held)) & (own - _counted(held))
        card = replace(card, valuables=tuple((listed - twice).elements()))
    return replace(card, start=Player(name, purse_on_card(table, seat), valuables=held))


def as_of_now(table: Table, seat: Seat, card: Card) -> Card:
    """A card that waits for approval, allowing for whatever the game master has since given by hand."""
    if card.start is None:
        # An older release left it waiting.
        return _anchored(table, seat, card)
    gained = _counted(table.valuables_of(seat.name)) - _counted(card.start.valuables)
    already = (gained & change_of_valuables(card)).elements()
    coin = card.start.coin if seat.carded else purse_on_card(table, seat)
    return replace(card, start=Player(seat.name, coin, valuables=(*card.start.valuables, *already)))


def _counted(things: Iterable[Stake]) -> Counter[Valuable]:
    return Counter(thing.kept() for thing in things if isinstance(thing, Valuable))


def change_of_valuables(card: Card) -> Counter[Valuable]:
    """Above zero for each that it adds, and below for each that it gives up."""
    if card.valuables is None:
        return Counter()
    start = card.held or card.start
    change = _counted(card.valuables)
    change.subtract(_counted(start.valuables if start else ()))
    return change


def fill_in_cards(draft: Draft) -> None:
    for name, card in draft.table.cards.items():
        if name not in draft.table.seats:
            draft.do(CardSet(name, None))
        elif card.held and draft.table.game.bank.seat_of(name) is not None:
            draft.do(CardSet(name, None))
            _fill_in(draft, draft.table.game.player(name), card.held, card)


def _fill_in(draft: Draft, now: Player, held: Player, card: Card) -> None:
    coin = now.coin if card.purse is None else now.coin + card.purse - held.coin
    if coin < 0:
        draft.do(Note("card-overspent", now.name))
    coin = min(max(0, coin), MAX_AMOUNT)
    if coin != now.coin:
        draft.step(Step("purse", now.name, amount=coin), "card")
    change = change_of_valuables(card)
    wanted = list[Valuable]()
    for valuable in now.valuables:
        if change[valuable.kept()] < 0:
            change[valuable.kept()] += 1
        else:
            wanted.append(valuable)
    if -change & _counted(draft.table.game.bank.aside.of(now.name)):
        draft.do(Note("card-at-stake", now.name))
    wanted += (card.valuables or ()) if card.as_listed else change.elements()
    for step in steps_to_hold(now, wanted[:MAX_VALUABLES]):
        draft.step(step, "card")
    if len(wanted) > MAX_VALUABLES:
        draft.do(Note("card-too-full", now.name))
