"""A contest before it begins: opening it, and taking entries, bets and prizes."""

from msgspec.structs import replace

from tavern_dice.core import events as report
from tavern_dice.core.bank import Bank
from tavern_dice.core.contest import SHAPES, Bet, Contest, Entrant
from tavern_dice.core.dealings import checked_sum, find_thing, from_coin, take_from
from tavern_dice.core.errors import IllegalStep, listed, quoted, suggestion
from tavern_dice.core.events import Event
from tavern_dice.core.limits import MAX_ASIDE
from tavern_dice.core.names import clean_name
from tavern_dice.core.player import Player, Prize
from tavern_dice.core.seating import find_seat
from tavern_dice.core.steps import Step

ENTRY_STEPS = ("enters", "runner", "backs", "stakes")
_NO_MIXING = "A contest with runners has no stake, no prize and no people as entrants."


def with_contest(bank: Bank, contest: Contest | None) -> Bank:
    return replace(bank, aside=replace(bank.aside, contest=contest))


def open_contest(bank: Bank, step: Step, events: list[Event]) -> Bank:
    word, name = step.new_contest or ("", "")
    shape = next((shape for shape in SHAPES if shape == word), None)
    if shape is None:
        raise IllegalStep(f"A contest's shape is {listed(SHAPES, 'or')}, not {quoted(word, 30)}.")
    contest = Contest(shape, clean_name(name), 0 if step.amount is None else checked_sum(step.amount))
    events.append(report.ContestOpened(contest.name, shape, contest.stake))
    return with_contest(bank, contest)


def find_entrant(contest: Contest, name: str | None) -> Entrant:
    if entrant := contest.entrant(name or ""):
        return entrant
    hint = suggestion(name or "", (entrant.name for entrant in contest.entrants))
    raise IllegalStep(f"{quoted(name or '')} is not in this contest.{hint}")


def take_entry(bank: Bank, contest: Contest, step: Step, events: list[Event]) -> Bank:
    """Any of `ENTRY_STEPS`."""
    if step.verb == "runner":
        return _add_runner(bank, contest, clean_name(step.entrant), events)
    player = bank.players[find_seat(bank, step.player or "")]
    if step.verb == "enters":
        return _enter(bank, contest, player, events)
    if len(contest.bets) + len(contest.prizes) >= MAX_ASIDE:
        raise IllegalStep(f"A contest takes no more than {MAX_ASIDE} bets and prizes.")
    if step.verb == "backs":
        return _back(bank, contest, player, step, events)
    if contest.has_runners:
        raise IllegalStep(_NO_MIXING)
    prize = Prize(player.name, find_thing(player, step.thing or ""))
    events.append(report.ContestPrizeStaked(contest.name, contest.shape, player.name, prize.valuable))
    bank = take_from(bank, player.name, prize.valuable)
    return with_contest(bank, replace(contest, prizes=(*contest.prizes, prize)))


def _with_entrant(contest: Contest, entrant: Entrant, events: list[Event]) -> Contest:
    if contest.entrant(entrant.name):
        raise IllegalStep(f"{entrant.name} has entered already.")
    if len(contest.entrants) >= contest.most_entrants:
        raise IllegalStep(f"This contest holds {contest.most_entrants}, and is full.")
    events.append(report.Entered(contest.name, contest.shape, entrant.name, contest.stake))
    return replace(contest, entrants=(*contest.entrants, entrant))


def _add_runner(bank: Bank, contest: Contest, name: str, events: list[Event]) -> Bank:
    if contest.shape not in ("race", "called"):
        raise IllegalStep("Only a race or a called contest takes runners.")
    if contest.stake or contest.prizes or not all(entrant.runner for entrant in contest.entrants):
        raise IllegalStep(_NO_MIXING)
    if bank.seat_of(name) is not None:
        raise IllegalStep(f"{name} is at this table, so a runner needs another name.")
    return with_contest(bank, _with_entrant(contest, Entrant(name, runner=True), events))


def _enter(bank: Bank, contest: Contest, player: Player, events: list[Event]) -> Bank:
    if contest.has_runners:
        raise IllegalStep(_NO_MIXING)
    if not contest.entrant(player.name) and any(bet.player == player.name for bet in contest.bets):
        raise IllegalStep(f"{player.name} has backed someone, and so cannot enter.")
    contest = _with_entrant(contest, Entrant(player.name), events)
    return with_contest(take_from(bank, player.name, from_coin(player, contest.stake)), contest)


def _back(bank: Bank, contest: Contest, player: Player, step: Step, events: list[Event]) -> Bank:
    backed = find_entrant(contest, step.entrant).name
    if contest.entrant(player.name) and backed != player.name:
        raise IllegalStep(f"{player.name} has entered, and so may back only themselves.")
    bet = Bet(player.name, backed, from_coin(player, checked_sum(step.amount)))
    events.append(report.Backed(contest.name, contest.shape, bet.player, bet.on, bet.amount))
    return with_contest(take_from(bank, bet.player, bet.amount), replace(contest, bets=(*contest.bets, bet)))
