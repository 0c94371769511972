"""A player's own character: the card that they hand in, its approval, and its coming into play."""

import zlib
from collections import Counter

import msgspec
from msgspec.structs import replace

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.holdings import steps_to_hold
from tavern_dice.core.limits import MAX_AMOUNT, MAX_VALUABLES
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import Step
from tavern_dice.table.actions.scene.agreements import game_after_agreed_deals
from tavern_dice.table.actions.scene.characters import (
    set_character,
)
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import CardSet
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.state import Card


def hand_in(draft: Draft, caller: Caller, name: str, card: Card) -> None:
    """It waits for the game master, unless they filled it in themselves."""
    name = draft.own_seat(caller, name).name
    if (waiting := draft.table.cards.get(name)) and waiting.held:
        raise IllegalStep(f"{name}'s last change comes in at the next break. Make this one after that.")
    draft.do(CardSet(name, card))
    if caller.host:
        answer_card(draft, caller, name, True)


def answer_card(draft: Draft, caller: Caller, name: str, approved: bool, as_seen: int | None = None) -> None:
    """`as_seen` is the card's `fingerprint`, so that one changed at the last moment is not approved unread."""
    draft.must_host(caller)
    table = draft.table
    seat = draft.table.known_seat(name)
    card = table.cards.get(seat.name)
    rest = game_after_agreed_deals(table)
    if card is None or card.held or as_seen not in (None, fingerprint(card)):
        raise Refusal("stale", f"That card of {seat.name}'s is no longer waiting.")
    if not approved:
        draft.do(CardSet(seat.name, None), Note("card-refused", seat.name))
        return
    is_listed = rest.bank.seat_of(seat.name) is not None
    held = rest.player(seat.name) if is_listed else Player(seat.name, seat.waiting or 0)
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


def fingerprint(card: Card) -> int:
    return zlib.crc32(msgspec.json.encode(card))


def fill_in_cards(draft: Draft) -> None:
    for name, card in draft.table.cards.items():
        if name not in draft.table.seats:
            draft.do(CardSet(name, None))
        elif card.held and draft.table.game.bank.seat_of(name) is not None:
            draft.do(CardSet(name, None))
            for step in _card_steps(draft.table.game.player(name), card.held, card):
                draft.step(step)


def _card_steps(now: Player, held: Player, card: Card) -> list[Step]:
    coin = now.coin if card.purse is None else min(max(0, now.coin + card.purse - held.coin), MAX_AMOUNT)
    steps = [Step("purse", now.name, amount=coin)] if coin != now.coin else []
    if card.valuables is None:
        return steps
    change = Counter(valuable.kept() for valuable in card.valuables)
    change.subtract(valuable.kept() for valuable in held.valuables)
    wanted = list[Valuable]()
    for valuable in now.valuables:
        if change[valuable.kept()] < 0:
            change[valuable.kept()] += 1
        else:
            wanted.append(valuable)
    return steps + steps_to_hold(now, [*wanted, *change.elements()][:MAX_VALUABLES])
