"""Proposing a payment, a gift, a loan or a wager, and answering one."""

from msgspec.structs import replace

from tavern_dice.core.dealings import with_exact_names
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.steps import DEALINGS, Step
from tavern_dice.records.ledger import gain
from tavern_dice.scene.wagering import proposal
from tavern_dice.table.actions.names import must_not_be_the_house
from tavern_dice.table.actions.scene.agreements import (
    RESERVE,
    add_request,
    game_after_agreed_deals,
    givers_in,
    is_ready,
    new_request,
    note_who_parks_coin,
    still_holds,
)
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import RequestsSet, Stepped
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.night import night_at
from tavern_dice.table.stored.state import Request, Table


def checked_dealing(table: Table, step: Step) -> Step:
    """The step with every name as the table spells it, if it could be taken at the next break."""
    if step.verb not in DEALINGS - {"watches"}:
        raise IllegalStep("That is not a payment, a gift, a loan or a wager.")
    game = game_after_agreed_deals(table)
    game.apply(step)
    step = with_exact_names(game.bank, step)
    must_not_be_the_house(table, step.player, step.other)
    return step


def propose(draft: Draft, caller: Caller, step: Step, by: str | None = None) -> None:
    """`by` is the party who asks, if not the step's own player. The game master may ask as anyone."""
    caller.must_belong()
    draft.must_be_open()
    table = draft.table
    step = checked_dealing(draft.table, step)
    parties = [name for name in (step.player, step.other) if name]
    own = [name for name in parties if name in caller.seats]
    by = game_after_agreed_deals(table).player(by).name if by else next(iter(own), step.player)
    if by not in own:
        caller.must_host()
    if by and by not in parties:
        raise IllegalStep(f"{by} has no part in that.")
    agreed = tuple(name for name in parties if name == by or name in own)
    add_request(draft, new_request(table, step, by, agreed, caller.host))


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
    """With no name, it is the game master's answer for everyone."""
    if agrees:
        agreeing = [name] if name else givers_in(request.step)
        agreed = tuple(dict.fromkeys([*request.agreed, *agreeing]))
        answered = replace(request, agreed=agreed, approved=request.approved or name is None)
        requests = [answered if other is request else other for other in draft.table.requests]
    else:
        requests = [other for other in draft.table.requests if other is not request]
    draft.do(RequestsSet(tuple(requests)))
    if name is None or name != request.by:
        if not agrees:
            draft.do(Note("declined" if name else "refused", name, steps=(request.step,)))
        if name and request.step.verb == "wagers":
            draft.say(name, "agrees" if agrees else "declines")


def let_a_creditor_ask(draft: Draft) -> None:
    """An NPC who is owed by the round's winner asks for what the pot brought in, if the winner can spare it."""
    table = draft.table
    game = table.game
    winner = game.winner
    if game.rounds <= draft.game_before.rounds or table.requests or not winner or table.seat(winner).npc:
        return
    for debt in game.bank.debts:
        if debt.debtor == winner and debt.creditor in table.styles:
            won, _ = gain(table.base, game, winner)
            amount = min(debt.amount, won, game.player(winner).coin - RESERVE * game.buy_in)
            if amount > 0:
                step = Step("repays", winner, amount=amount, other=debt.creditor)
                draft.do(
                    RequestsSet((new_request(table, step, debt.creditor, (debt.creditor,), approved=False),))
                )
                draft.say(debt.creditor, "collects", winner)
            return


def let_an_npc_propose(draft: Draft) -> None:
    table = draft.table
    game = draft.table.game
    if game.rounds == draft.game_before.rounds or table.requests or not table.scene.characters:
        return
    night = night_at(table)
    if night and not night.chapter.is_by_wager:
        # A night on the town brings in one thing at a time.
        return
    rng = draft.rng("proposal")
    people = [name for name in table.playing if not table.seat(name).npc]
    for name, style in table.styles.items():
        keen = people and rng.random() < table.scene.character(name).wagers
        if keen and (step := proposal(game, name, style, people, rng)):
            draft.do(RequestsSet((new_request(table, step, name, (name,), approved=False),)))
            draft.say(name, "proposes")
            return


def drop_npcs_proposals(draft: Draft) -> None:
    """To start a round is to ignore what an NPC proposed of its own accord."""
    table = draft.table
    standing = tuple(r for r in table.requests if r.approved or not table.acts_alone(r.by or ""))
    if standing != table.requests:
        draft.do(RequestsSet(standing))


def strike_deals(draft: Draft) -> None:
    """Each deal may spoil another that was passed over, so the list is gone through again after every one."""
    while _strike_a_deal(draft):
        pass


def _strike_a_deal(draft: Draft) -> bool:
    table = draft.table
    for request in table.requests:
        # A newcomer moves nobody's coin, and needs to be there in order to accuse.
        if table.paused and request.step.verb != "watches":
            continue
        others = RequestsSet(tuple(other for other in table.requests if other is not request))
        if not still_holds(table.game, request):
            draft.do(others, Note("fell-through", steps=(request.step,)))
            return True
        if is_ready(table, request):
            note_who_parks_coin(draft, request)
            draft.do(others, Stepped(request.step))
            return True
    return False


def settle_entries(draft: Draft) -> None:
    """A contest's entries, bets and prizes that waited for the game master."""
    for request in draft.table.requests:
        if request.for_contest:
            table = draft.table
            others = RequestsSet(tuple(other for other in table.requests if other is not request))
            if table.game.pending().kind != "entries" or not still_holds(table.game, request):
                draft.do(others, Note("fell-through", steps=(request.step,)))
            elif is_ready(table, request):
                draft.do(others, Stepped(request.step))
