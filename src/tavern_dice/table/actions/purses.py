"""The game master setting what a player holds."""

from collections.abc import Sequence

from msgspec.structs import replace

from tavern_dice.core.holdings import steps_to_hold
from tavern_dice.core.player import Valuable
from tavern_dice.core.steps import Step
from tavern_dice.table.actions.names import must_not_be_the_house
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.journal import RequestsSet
from tavern_dice.table.stored.state import Request


def set_purse(draft: Draft, caller: Caller, name: str, coin: int) -> None:
    draft.must_host(caller)
    must_not_be_the_house(draft.table, name)
    seat = draft.table.known_seat(name)
    if draft.table.game.bank.seat_of(seat.name) is None and seat.watcher:
        arrival = Step("watches", seat.name, amount=coin)
        requests = [_arriving_with(arrival, request) for request in draft.table.requests]
        draft.do(RequestsSet(tuple(requests)))
    elif draft.table.game.bank.seat_of(seat.name) is None:
        draft.set_seat(seat.name, waiting=coin)
    elif draft.table.game.player(seat.name).coin != coin:
        draft.step(Step("purse", seat.name, amount=coin))


def _arriving_with(arrival: Step, request: Request) -> Request:
    is_theirs = (request.step.verb, request.step.player) == (arrival.verb, arrival.player)
    return replace(request, step=arrival) if is_theirs else request


def set_valuables(draft: Draft, caller: Caller, name: str, wanted: Sequence[Valuable]) -> None:
    draft.must_host(caller)
    must_not_be_the_house(draft.table, name)
    for step in steps_to_hold(draft.table.game.player(name), wanted):
        draft.step(step)
