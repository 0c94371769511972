"""Whose agreement a dealing needs."""

from contextlib import suppress

from tavern_dice.core.dealings import find_thing
from tavern_dice.core.errors import TavernError, listed
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.player import Valuable
from tavern_dice.core.steps import Step
from tavern_dice.records.ledger import gain
from tavern_dice.table.draft import Draft
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import RequestsSet
from tavern_dice.table.stored.state import Request, Table

MAX_REQUESTS = 40
MAX_EACH = 4
RESERVE = 5
"""In antes. Coin parked elsewhere would dodge a Hand of Death."""


def new_request(
    table: Table,
    step: Step,
    by: str | None,
    agreed: tuple[str, ...],
    approved: bool,
    for_contest: bool = False,
) -> Request:
    things = valuables_moved_by(table.game if for_contest else game_after_agreed_deals(table), step)
    return Request(table.version * 100 + len(table.requests), step, by, agreed, approved, things, for_contest)


def add_request(draft: Draft, request: Request) -> None:
    """Unless the same is waiting already."""
    requests = draft.table.requests
    if any(other.step == request.step for other in requests):
        return
    if len(requests) >= MAX_REQUESTS or sum(other.by == request.by for other in requests) >= MAX_EACH:
        raise Refusal("too-many", "Too many requests are waiting for an answer. Withdraw one first.")
    draft.do(RequestsSet((*requests, request)))


def game_for(table: Table, request: Request) -> Game:
    """The one that it would be taken in."""
    return table.game if request.for_contest else table.at_rest


def givers_in(step: Step) -> list[str]:
    """Those who part with something, or take on a debt."""
    both = step.verb in ("wagers", "calls off", "lends")
    return [name for name in (step.player, step.other if both else None) if name]


def yet_to_agree(request: Request) -> list[str]:
    return [name for name in givers_in(request.step) if name not in request.agreed]


def valuables_moved_by(game: Game, step: Step) -> tuple[Valuable, ...]:
    """Those that would change hands, or be put aside."""
    if step.verb in ("pockets", "offers"):
        return ()
    named = [(step.player, step.thing), (step.other, step.counter)]
    things = [find_thing(game.player(who), name) for who, name in named if who and isinstance(name, str)]
    return tuple(thing.kept(False) for thing in things)


def still_holds(game: Game, request: Request) -> bool:
    try:
        game.apply(request.step)
    except TavernError:
        return False
    return valuables_moved_by(game, request.step) == request.things


def left_with_too_little(game: Game, step: Step, playing: bool = True) -> list[str]:
    """Those in the game, or else those out of it, whom this would leave with too little in reserve."""
    with suppress(TavernError):
        after, _ = game.apply(step)
        pairs = ((game.player(name), after.player(name)) for name in givers_in(step))
        reserve = RESERVE * game.buy_in
        return [
            now.name for was, now in pairs if now.in_game == playing and now.means < min(was.means, reserve)
        ]
    return []


def note_who_parks_coin(draft: Draft, request: Request) -> None:
    """Before its step is taken. Whoever empties their purse while out of the game must ask to come back."""
    if not request.approved:
        for name in left_with_too_little(draft.table.game, request.step, playing=False):
            draft.set_seat(name, parked=True)


def why_host_must_allow(table: Table, game: Game, request: Request) -> str:
    """Why the game master must allow this too, or nothing."""
    if request.approved:
        return ""
    if short := left_with_too_little(game, request.step):
        return f"It leaves {listed(short)} with under {format_amount(RESERVE * game.buy_in)} to play with."
    # A cheat could otherwise put their winnings out of reach before anyone accuses.
    if request.things and table.scene.options.cheating and table.round_ended:
        listed_before = (
            name for name in givers_in(request.step) if table.base.bank.seat_of(name) is not None
        )
        for name in listed_before:
            if won := [thing.name for thing in request.things if gain(table.base, game, name)[1][thing] > 0]:
                return f"{name} has only just come by {won[0]}, and that round can still be questioned."
    return ""


def is_ready(table: Table, request: Request) -> bool:
    return not yet_to_agree(request) and not why_host_must_allow(table, game_for(table, request), request)


def first_unanswered(table: Table) -> Request | None:
    return next((request for request in table.requests if not is_ready(table, request)), None)


def request_for_an_npc(table: Table) -> tuple[Request, str] | None:
    """The first request that waits only for an NPC to make up its own mind, and that NPC.

    All but a wager are the game master's to answer, unless it is a night on the town, which has none.
    """
    for request in () if table.game.in_play or table.paused else table.requests:
        waiting = yet_to_agree(request)
        is_their_own = table.lone_player or request.step.verb == "wagers"
        if is_their_own and len(waiting) == 1 and table.acts_alone(waiting[0]):
            return request, waiting[0]
    return None


def game_after_agreed_deals(table: Table) -> Game:
    """The game between rounds, with the dealings that now wait only for the break."""
    game = table.at_rest
    for request in table.requests:
        if not (request.for_contest or yet_to_agree(request)) and not why_host_must_allow(
            table, game, request
        ):
            with suppress(TavernError):
                game, _ = game.apply(request.step)
    return game
