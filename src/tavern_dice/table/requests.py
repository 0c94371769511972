"""Proposing a payment, a gift or a wager, and answering one."""

from msgspec.structs import replace

from tavern_dice.core.dealings import spelled
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.steps import DEALINGS, Step
from tavern_dice.table.agreements import new_request, once_agreed, parting
from tavern_dice.table.draft import Draft
from tavern_dice.table.journal import RequestsSet
from tavern_dice.table.keys import Caller
from tavern_dice.table.log import Note
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.state import Request, Table

MAX_REQUESTS, MAX_EACH = 40, 4


def checked(table: Table, step: Step) -> Step:
    """The step with every name as the table spells it, if it could be taken at the next break."""
    if step.verb not in DEALINGS - {"watches"}:
        raise IllegalStep("That is not a payment, a gift or a wager.")
    game = once_agreed(table)
    game.apply(step)
    return spelled(game.bank, step)


def propose(draft: Draft, caller: Caller, step: Step, by: str | None = None) -> None:
    """`by` is the party who asks, if not the step's own player. The game master may ask as anyone."""
    caller.must_belong()
    draft.must_be_open()
    table, step = draft.table, checked(draft.table, step)
    parties = [name for name in (step.player, step.other) if name]
    own = [name for name in parties if name in caller.seats]
    by = once_agreed(table).player(by).name if by else next(iter(own), step.player)
    if by not in own:
        caller.must_host()
    if by and by not in parties:
        raise IllegalStep(f"{by} has no part in that.")
    if any(request.step == step for request in table.requests):
        return
    if len(table.requests) >= MAX_REQUESTS or sum(request.by == by for request in table.requests) >= MAX_EACH:
        raise Refusal("too-many", "Too many requests are waiting for an answer. Withdraw one first.")
    agreed = tuple(name for name in parties if name == by or name in own)
    draft.do(RequestsSet((*table.requests, new_request(table, step, by, agreed, caller.host))))


def answer(draft: Draft, caller: Caller, request_id: int, agrees: bool, name: str | None = None) -> None:
    """As one party or, with no name, as the game master for all of them. Its maker's no withdraws it."""
    caller.must_belong()
    draft.must_be_open()
    request = next((request for request in draft.table.requests if request.id == request_id), None)
    if request is None or request.step.verb == "watches":
        raise Refusal("stale", "That request is no longer waiting for an answer.")
    parties = (request.step.player, request.step.other)
    if name is None and not caller.host:
        name = next((party for party in parties if party in caller.seats), None)
    if name not in caller.seats:
        caller.must_host()
    if name and name not in parties:
        raise IllegalStep(f"{name} has no part in that.")
    give_answer(draft, request, agrees, name)


def give_answer(draft: Draft, request: Request, agrees: bool, name: str | None) -> None:
    agreed = tuple(dict.fromkeys([*request.agreed, *([name] if name else parting(request.step))]))
    answered = [replace(request, agreed=agreed, approved=request.approved or name is None)] if agrees else []
    draft.do(
        RequestsSet(tuple(new for r in draft.table.requests for new in (answered if r is request else [r])))
    )
    if name is None or name != request.by:
        if not agrees:
            draft.do(Note("declined" if name else "refused", name, steps=(request.step,)))
        if name and request.step.verb == "wagers":
            draft.say(name, "agrees" if agrees else "declines")
