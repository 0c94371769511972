"""Entering a contest, betting on it and putting up a prize."""

from contextlib import suppress

from msgspec.structs import replace

from tavern_dice.core.contest import Contest
from tavern_dice.core.contests.play import with_exact_names
from tavern_dice.core.errors import IllegalStep, TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.npcs import contests as tempers
from tavern_dice.table.actions.contests.modifiers import modifier_of, modifiers_in
from tavern_dice.table.actions.names import must_not_be_the_house
from tavern_dice.table.actions.scene.agreements import (
    add_request,
    new_request,
    note_who_parks_coin,
    why_host_must_allow,
)
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Table

_MOST_NPCS = 3
"""Who enter of their own accord. More would leave the people waiting."""


def least_bet(game: Game) -> int:
    return max(1, game.buy_in // 10)


def open_for_entries(table: Table) -> Contest | None:
    contest = table.game.contest
    return contest if contest and contest.phase == "open" else None


def must_be_allowed(table: Table, step: Step, by_host: bool) -> None:
    name = step.player or ""
    must_not_be_the_house(table, name)
    if table.game.bank.seat_of(name) is None:
        raise IllegalStep(f"{name} came after this contest opened, and can take part in the next.")
    table.game.apply(step)
    if step.verb == "backs" and (step.amount or 0) < least_bet(table.game):
        raise IllegalStep(f"The least bet here is {format_amount(least_bet(table.game))}.")
    if by_host:
        return
    condition = table.scene.condition(name)
    if condition.barred or condition.is_under:
        why = "was caught cheating" if condition.barred else "is under the table"
        raise Refusal("not-allowed", f"{name} {why}, and can take part only if the game master says so.")
    challenge = table.challenge
    is_kept = challenge and challenge.pastime.shape == "tug" and name not in (challenge.by, challenge.other)
    if challenge and is_kept and step.verb == "enters":
        raise Refusal("not-allowed", f"This is between {challenge.by} and {challenge.other}.")


def is_allowed(table: Table, step: Step, by_host: bool) -> bool:
    with suppress(TavernError):
        must_be_allowed(table, step, by_host)
        return True
    return False


def take_part(draft: Draft, caller: Caller, step: Step, number: int | None = None) -> None:
    """`number` counts the table's contests, so that a late tap cannot land on the next one."""
    name = draft.own_seat(caller, step.player or "").name
    table = draft.table
    if number not in (None, table.contests_opened) or table.game.contest is None:
        raise Refusal("stale", "That contest is over.")
    step = replace(step, player=name)
    must_be_allowed(table, step, caller.host)
    step = with_exact_names(table.game.bank, step)
    request = new_request(table, step, name, (name,), caller.host, for_contest=True)
    if why_host_must_allow(table, table.game, request):
        add_request(draft, request)
    else:
        note_who_parks_coin(draft, request)
        draft.step(step)


def keenness(table: Table, contest: Contest, name: str) -> float:
    """Of an NPC, to enter."""
    if not is_allowed(table, Step("enters", name), by_host=False):
        return 0
    style = table.seat(name).npc or ""
    return tempers.keenness(style, table.game.player(name), contest, modifier_of(table, contest, name))


def let_npcs_enter(draft: Draft) -> None:
    """Not a tug, whose two places are the people's to fill, nor what is played at the real table."""
    rng = draft.rng("entries")
    people = sum(not draft.table.seat(name).npc for name in draft.table.playing)
    for name in draft.table.styles:
        contest = open_for_entries(draft.table)
        if contest is None or contest.shape in ("tug", "called"):
            return
        has_room = len(contest.entrants) < min(_MOST_NPCS, contest.most_entrants - people)
        # One always will, so that a lone player has someone to beat.
        keen = keenness(draft.table, contest, name)
        if has_room and keen and (rng.random() < keen or not contest.entrants):
            draft.step(Step("enters", name), "npc")


def let_npcs_bet(draft: Draft) -> None:
    """Last, and in proportion to what people have risked, so that a copper on an outsider takes no great pool."""
    rng = draft.rng("bets")
    game = draft.table.game
    bets = game.contest.bets if game.contest else ()
    usual = min(game.buy_in, max((bet.amount for bet in bets), default=game.buy_in))
    for name, style in draft.table.styles.items():
        table = draft.table
        contest = open_for_entries(table)
        if contest is None or any(bet.player == name for bet in contest.bets):
            continue
        step = tempers.bet(style, table.game.player(name), contest, modifiers_in(table, contest), usual, rng)
        if step and is_allowed(table, step, by_host=False):
            draft.step(step, "npc")
