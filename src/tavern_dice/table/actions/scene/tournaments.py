"""Giving an evening an end, keeping its score, and handing over its prize."""

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.dealings import find_thing
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.money import format_amount
from tavern_dice.core.player import Stake
from tavern_dice.core.steps import Step
from tavern_dice.scene.state import TournamentSet
from tavern_dice.scene.tournament import (
    COUNTS,
    Goal,
    RoundResult,
    Tournament,
    champion_of,
    handing,
    result_of,
)
from tavern_dice.table.actions.names import unused_name
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.log import Note

HOUSE = "The house"


class PrizeOffer(Struct, frozen=True):
    what: Stake | str
    """A name alone is of a thing that the donor holds."""
    donor: str | None = None
    """With none, the house brings it from outside the game."""


def set_end(
    draft: Draft, caller: Caller, goal: Goal, prize: PrizeOffer | None = None, between: tuple[str, ...] = ()
) -> None:
    """One that is under way keeps its score and, unless it is given another, its prize."""
    draft.must_host(caller)
    draft.must_be_a_break("The evening's end is set")
    if goal.kind != "last-standing" and goal.count not in COUNTS:
        raise IllegalStep(f"An evening ends after 1 to {COUNTS[-1]:,} {goal.kind}.")
    tournament = _under_way(draft) or Tournament(goal, since=draft.table.game.rounds, between=between)
    draft.do(Note("end-set", goal=goal))
    if prize:
        _hand_back(draft, tournament)
        held, donor = _take_prize(draft, prize)
        tournament = replace(tournament, prize=held, donor=donor)
    _set(draft, replace(tournament, goal=goal))


def remove_end(draft: Draft, caller: Caller) -> None:
    draft.must_host(caller)
    draft.must_be_a_break("The evening's end is called off")
    cut_short(draft)
    if draft.table.scene.tournament:
        _set(draft, None)


def resume(draft: Draft, tournament: Tournament | None, house: str | None) -> None:
    """As a record's file has them, so they are tried first."""
    game = draft.table.at_rest
    if house is not None:
        if game.player(house).in_game:
            raise IllegalStep(f"{house} is in the game.")
        house = game.player(house).name
    if tournament and not tournament.champion:
        for name in (*tournament.gains, *filter(None, [tournament.donor])):
            game.player(name)
        if tournament.prize:
            other = next((player.name for player in game.players if player.name != house), "")
            game.apply(handing(house or "", tournament.prize, other))
    if house is not None:
        draft.set_seat(house, free=False)
    draft.do(TournamentSet(tournament, house))


def cut_short(draft: Draft) -> None:
    if tournament := _under_way(draft):
        draft.do(Note("end-off"))
        _hand_back(draft, tournament)
        _set(draft, None)


def keep_score(draft: Draft) -> None:
    """Count a round that has ended, and discount one that was taken back or won by a cheat."""
    table = draft.table
    game = table.game
    if not (was := _under_way(draft)):
        return
    now = was
    if now.latest and now.latest.number > game.rounds:
        now = now.without_latest()
    if now.since + now.played < game.rounds:
        now = now.with_round(result_of(table.base, table.round_steps))
    latest = now.latest
    if latest and latest.winner and latest.number in table.scene.condition(latest.winner).caught_in:
        now = now.without_latest().with_round(RoundResult(latest.number))
    if now != was:
        _set(draft, now)
    # The last round can be questioned like any other, but not once its prize has been handed over.
    may_be_questioned = table.paused or (table.settings.held and table.scene.options.cheating)
    if not (game.in_play or may_be_questioned) and (champion := champion_of(now, game, table.scene.barred)):
        draft.do(Note("champion", champion))
        _hand_over(draft, now.prize, champion)
        _set(draft, replace(now, champion=champion))


def _under_way(draft: Draft) -> Tournament | None:
    tournament = draft.table.scene.tournament
    return tournament if tournament and not tournament.champion else None


def _set(draft: Draft, tournament: Tournament | None) -> None:
    draft.do(TournamentSet(tournament, draft.table.scene.house))


def _house(draft: Draft) -> str:
    if house := draft.table.scene.house:
        return house
    house = unused_name(draft.table, HOUSE)
    draft.set_seat(house, watcher=True, welcomed=True)
    draft.step(Step("watches", house, amount=0))
    draft.do(TournamentSet(None, house))
    return house


def _take_prize(draft: Draft, offer: PrizeOffer) -> tuple[Stake, str | None]:
    what = offer.what
    if what == 0:
        raise IllegalStep(f"A prize must be at least {format_amount(1)}.")
    house = _house(draft)
    if offer.donor is not None:
        donor = draft.table.game.player(offer.donor)
        held = (
            what if isinstance(what, int) else find_thing(donor, what if isinstance(what, str) else what.name)
        )
        draft.step(handing(donor.name, held, house))
        return held, donor.name
    if isinstance(what, str):
        raise IllegalStep(f"Say who puts up {what}, or give it a worth.")
    if isinstance(what, int):
        draft.step(Step("purse", house, amount=draft.table.game.player(house).coin + what))
    else:
        draft.step(Step.with_thing("gains", house, what.name, what.worth))
    return what, None


def _hand_over(draft: Draft, prize: Stake | None, to: str) -> None:
    if prize:
        draft.step(handing(_house(draft), prize, to))


def _hand_back(draft: Draft, tournament: Tournament) -> None:
    prize = tournament.prize
    if tournament.donor:
        _hand_over(draft, prize, tournament.donor)
    elif isinstance(prize, int):
        draft.step(Step("purse", _house(draft), amount=0))
    elif prize:
        draft.step(Step.with_thing("loses", _house(draft), prize.name, prize.worth))
