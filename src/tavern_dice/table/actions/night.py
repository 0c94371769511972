"""What the one player of a night on the town may ask for: a try at the prize, and a loan."""

from tavern_dice.core.contests.play import BEGIN
from tavern_dice.core.steps import Step
from tavern_dice.scene.tournament import Goal
from tavern_dice.table.actions.contests.opening import open_between, pastime_named
from tavern_dice.table.actions.moves import play
from tavern_dice.table.actions.scene.tournaments import PrizeOffer, set_end
from tavern_dice.table.actions.seats import come_back
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.night import Night, Stage, night_at


def _night_for(draft: Draft, caller: Caller, stages: tuple[Stage, ...], otherwise: str) -> Night:
    draft.must_host(caller)
    night = night_at(draft.table)
    if night is None:
        raise Refusal("not-found", "This table is no part of a night on the town.")
    if night.stage not in stages or draft.table.game.in_play:
        raise Refusal("stale", otherwise)
    draft.must_not_be_paused()
    return night


def try_for_the_prize(draft: Draft, caller: Caller) -> None:
    """It is paid for, set up and begun, all at once."""
    night = _night_for(draft, caller, ("ready",), "The prize cannot be played for just now.")
    chapter, player, rival, prize = night.chapter, night.player, night.rival, night.prize.name
    if chapter.is_by_wager:
        draft.step(Step("wagers", player, amount=chapter.price, other=rival, counter=prize))
    else:
        draft.step(Step("pays", player, amount=chapter.price, other=rival))
    if chapter.contest:
        open_between(draft, pastime_named(draft.table, chapter.contest), player, rival)
        draft.step(Step.with_thing("stakes", rival, prize), "npc")
    elif chapter.wins:
        set_end(draft, caller, Goal("wins", chapter.wins), PrizeOffer(prize, rival), (player, rival))
    draft.say(rival, "agrees")
    settle(draft)
    play(draft, caller, BEGIN if chapter.contest else Step("round"))


def borrow(draft: Draft, caller: Caller) -> None:
    """From the rival, who sends for more if their purse would not stand it."""
    night = _night_for(draft, caller, ("short", "broke"), "There is no need for a loan just now.")
    game = draft.table.game
    needed = 2 * night.loan
    if game.player(night.rival).coin < needed:
        draft.step(Step("purse", night.rival, amount=needed))
    draft.step(Step("lends", night.rival, amount=night.loan, other=night.player))
    for name in (night.player, night.rival):
        if name not in draft.table.playing:
            come_back(draft, caller, name)
