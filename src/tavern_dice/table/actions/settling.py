"""Whatever was waiting for a table to be as it now is. This ends every draft."""

from tavern_dice.core.events import TooFewPlayers
from tavern_dice.core.steps import Step
from tavern_dice.scene.tournament import can_play_on, handing
from tavern_dice.table.actions.loads import drop_stale_loads
from tavern_dice.table.actions.scene.arrivals import welcome_arrivals
from tavern_dice.table.actions.scene.cards import fill_in_cards
from tavern_dice.table.actions.scene.cheating_and_drink import end_cheating_unless_loadable
from tavern_dice.table.actions.scene.play import pay_fines, send_off_the_drunk
from tavern_dice.table.actions.scene.requests import (
    let_a_creditor_ask,
    let_an_npc_propose,
    settle_entries,
    strike_deals,
)
from tavern_dice.table.actions.scene.tournaments import keep_score
from tavern_dice.table.draft import Draft
from tavern_dice.table.stored import journal
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.night import night_at


def settle(draft: Draft) -> None:
    send_off_the_drunk(draft)
    if draft.table.deserted:
        draft.do(Note("deserted"), journal.Stepped(Step("abandon"), "absence"))
    settle_entries(draft)
    if not draft.table.game.in_play:
        pay_fines(draft)
        _seat_and_unseat(draft)
        _name_last_standing(draft)
        welcome_arrivals(draft)
        fill_in_cards(draft)
        strike_deals(draft)
        # Again, for a watcher who has only now been listed.
        welcome_arrivals(draft)
        fill_in_cards(draft)
        let_a_creditor_ask(draft)
        let_an_npc_propose(draft)
    keep_score(draft)
    _yield_the_prize(draft)
    _update_seal(draft)
    drop_stale_loads(draft)
    end_cheating_unless_loadable(draft)


def _yield_the_prize(draft: Draft) -> None:
    """In a night on the town, a rival who cannot play on is beaten."""
    table = draft.table
    night = night_at(table)
    if night is None or table.game.in_play or table.paused:
        return
    if can_play_on(table.game, night.rival):
        return
    if night.stage in ("ready", "short"):
        draft.step(handing(night.rival, night.prize, night.player))
    elif night.stage == "trying" and night.prize in table.game.bank.aside.of(night.rival):
        draft.step(Step("concedes", night.rival, other=night.player))


def _update_seal(draft: Draft) -> None:
    table = draft.table
    thrown = table.game.dice_kind == "thrown" and table.sealed
    if table.sealing and not table.game.in_round and (table.sealing.seal.round or not thrown):
        draft.do(journal.Revealed())
    if thrown and draft.table.sealing is None:
        draft.do(journal.Sealed(draft.rng(f"seal {draft.version}").randbytes(32).hex()))


def _name_last_standing(draft: Draft) -> None:
    """When play itself, and not someone's leaving, has left one player in the game."""
    ousting = any(isinstance(happening, TooFewPlayers) for happening in draft.happenings)
    game = draft.table.game
    if (ousting or game.rounds > draft.game_before.rounds) and len(left := game.bank.lap()) == 1:
        draft.do(Note("last-standing", game.players[left[0]].name))


def _seat_and_unseat(draft: Draft) -> None:
    playing = draft.table.playing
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
