"""Whose agreement a dealing needs."""

from contextlib import suppress

from tavern_dice.core.errors import TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.steps import Step
from tavern_dice.table.state import Request, Table

RESERVE = 5
"""In antes. Coin parked elsewhere would dodge a Hand of Death."""


def new_request(table: Table, step: Step, by: str | None, agreed: tuple[str, ...], approved: bool) -> Request:
    return Request(table.version * 100 + len(table.requests), step, by, agreed, approved)


def parting(step: Step) -> list[str]:
    """Those who part with something."""
    both = step.verb in ("wagers", "calls off")
    return [name for name in (step.player, step.other if both else None) if name]


def yet_to_agree(request: Request) -> list[str]:
    return [name for name in parting(request.step) if name not in request.agreed]


def left_short(game: Game, step: Step) -> list[str]:
    """The players in the game whom this would leave with too little in reserve."""
    with suppress(TavernError):
        after, _ = game.apply(step)
        pairs = ((game.player(name), after.player(name)) for name in parting(step))
        return [
            now.name
            for was, now in pairs
            if now.in_game and now.means < min(was.means, RESERVE * game.buy_in)
        ]
    return []


def is_ready(table: Table, request: Request) -> bool:
    return not yet_to_agree(request) and (request.approved or not left_short(table.at_rest, request.step))


def first_unanswered(table: Table) -> Request | None:
    return next((request for request in table.requests if not is_ready(table, request)), None)


def weighing(table: Table) -> tuple[Request, str] | None:
    """The first wager that waits only for an NPC to make up its own mind, and that NPC."""
    for request in () if table.game.in_round or table.paused else table.requests:
        waiting = yet_to_agree(request)
        if request.step.verb == "wagers" and len(waiting) == 1 and table.acts_alone(waiting[0]):
            return request, waiting[0]
    return None


def once_agreed(table: Table) -> Game:
    """The game between rounds, with the dealings that now wait only for the break."""
    game = table.at_rest
    for request in table.requests:
        if not yet_to_agree(request):
            with suppress(TavernError):
                game, _ = game.apply(request.step)
    return game
