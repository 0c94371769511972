"""Whatever was waiting for a table to be as it now is. This ends every draft."""

from collections import Counter
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tavern_dice.core.events import TooFewPlayers
from tavern_dice.core.limits import MAX_AMOUNT, MAX_VALUABLES
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import Step
from tavern_dice.scene.characters import UNDER
from tavern_dice.scene.penalties import fine_steps
from tavern_dice.scene.wagering import proposal
from tavern_dice.table import journal
from tavern_dice.table.agreements import is_ready, left_short, new_request, still_holds
from tavern_dice.table.log import Note
from tavern_dice.table.purses import steps_to_hold
from tavern_dice.table.state import Card

if TYPE_CHECKING:
    from tavern_dice.table.draft import Draft


def settle(draft: "Draft") -> None:
    _carry_out_the_drunk(draft)
    if draft.table.deserted:
        draft.do(Note("deserted"), journal.Stepped(Step("abandon"), "absence"))
    if not draft.table.game.in_round:
        _pay_fines(draft)
        _change_company(draft)
        _name_last_standing(draft)
        _fill_in_cards(draft)
        _strike_deals(draft)
        # Again, for a watcher who has only now been listed.
        _fill_in_cards(draft)
        _let_an_npc_propose(draft)
    _mind_the_dice(draft)


def _mind_the_dice(draft: "Draft") -> None:
    table = draft.table
    thrown = table.game.dice_kind == "thrown" and table.sealed
    if table.sealing and not table.game.in_round and (table.sealing.seal.round or not thrown):
        draft.do(journal.Revealed())
    if thrown and draft.table.sealing is None:
        draft.do(journal.Sealed(draft.rng(f"seal {draft.version}").randbytes(32).hex()))
    if table.loads and table.game.dice_kind != "loadable":
        draft.do(journal.LoadsSet(()))
    if table.scene.options.cheating and table.game.dice_kind != "loadable":
        draft.do(replace(table.scene.options, cheating=False), Note("cheating-off"))


def _carry_out_the_drunk(draft: "Draft") -> None:
    table = draft.table
    for name in (table.game.players[seat].name for seat in table.game.bank.seated):
        if table.scene.condition(name).state == UNDER and not table.seat(name).leaving:
            draft.set_seat(name, leaving=True)


def _pay_fines(draft: "Draft") -> None:
    for accusation in draft.table.scene.accusations:
        if accusation.fine_owed:
            steps = fine_steps(draft.table.game, accusation.accuser, accusation.accused)
            paid = sum(step.amount or 0 for step in steps)
            draft.do(replace(accusation, fine_owed=False, fine_paid=paid), *map(journal.Stepped, steps))


def _name_last_standing(draft: "Draft") -> None:
    """When play itself, and not someone's leaving, has left one player in the game."""
    ousting = any(isinstance(happening, TooFewPlayers) for happening in draft.happenings)
    game = draft.table.game
    if (ousting or game.rounds > draft.was.rounds) and len(left := game.bank.lap()) == 1:
        draft.do(Note("last-standing", game.players[left[0]].name))


def _change_company(draft: "Draft") -> None:
    playing = {player.name for player in draft.table.game.players if player.in_game}
    for seat in draft.table.seats.values():
        if seat.leaving:
            draft.set_seat(seat.name, leaving=False)
            if seat.name in playing:
                draft.step(Step("leaves", seat.name))
        elif seat.waiting is not None and seat.name in playing:
            draft.set_seat(seat.name, waiting=None)
    waiting = [seat for seat in draft.table.seats.values() if seat.waiting is not None]
    game = draft.table.game
    if draft.table.settings.more_seats:
        draft.set_settings(more_seats=False)
        wanted = min(len(game.bank.lap()) + len(waiting), game.most_seats)
        if wanted > game.seats:
            draft.step(Step("rules", rules=(("seats", str(wanted)),)))
    for seat in waiting[: draft.table.game.seats - len(game.bank.lap())]:
        draft.set_seat(seat.name, waiting=None, watcher=False, parked=False)
        draft.step(Step("joins", seat.name, amount=seat.waiting))


def _fill_in_cards(draft: "Draft") -> None:
    for name, card in draft.table.cards.items():
        if name not in draft.table.seats:
            draft.do(journal.CardSet(name, None))
        elif card.held and draft.table.game.bank.seat_of(name) is not None:
            draft.do(journal.CardSet(name, None))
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


def _let_an_npc_propose(draft: "Draft") -> None:
    table, game = draft.table, draft.table.game
    if game.rounds == draft.was.rounds or table.requests or not table.scene.characters:
        return
    rng = draft.rng("proposal")
    people = [game.players[seat].name for seat in game.bank.seated]
    people = [name for name in people if not table.seat(name).npc]
    for name, style in table.styles.items():
        keen = people and rng.random() < table.scene.character(name).wagers
        if keen and (step := proposal(game, name, style, people, rng)):
            draft.do(journal.RequestsSet((new_request(table, step, name, (name,), approved=False),)))
            draft.say(name, "proposes")
            return


def _strike_deals(draft: "Draft") -> None:
    """Each deal may spoil another that was passed over, so the list is gone through again after every one."""
    while _strike_a_deal(draft):
        pass


def _strike_a_deal(draft: "Draft") -> bool:
    table = draft.table
    for request in table.requests:
        # A newcomer moves nobody's coin, and needs to be there in order to accuse.
        if table.paused and request.step.verb != "watches":
            continue
        others = journal.RequestsSet(tuple(other for other in table.requests if other is not request))
        if not still_holds(table.game, request):
            draft.do(others, Note("fell-through", steps=(request.step,)))
            return True
        if is_ready(table, request):
            for name in () if request.approved else left_short(table.game, request.step, playing=False):
                draft.set_seat(name, parked=True)
            draft.do(others, journal.Stepped(request.step))
            return True
    return False
