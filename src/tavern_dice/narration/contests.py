"""A contest in words."""

from collections.abc import Iterable

from msgspec import Struct

from tavern_dice.core import events as report
from tavern_dice.core.contest import Contest
from tavern_dice.core.contests import best_try, knockout, race, tug
from tavern_dice.core.errors import listed
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.steps import Step
from tavern_dice.pastimes.pastime import Pastime, pastime_for


class Dare(Struct, frozen=True):
    """One of an entrant's choices, as every front end presents it."""

    move: str
    label: str
    meaning: str


def tell_of_contest(event: report.ContestEvent, own: Iterable[Pastime]) -> str:
    pastime = pastime_for(event.contest, event.shape, own)
    match event:
        case report.ContestOpened(name, _, stake):
            return f"{name}! {f'It costs {coin(stake)} to enter.' if stake else 'Bets are open.'}"
        case report.Entered(player=player):
            return f"{player} is in."
        case report.Backed(player=player, on=on, amount=amount):
            return f"{player} backs {'themselves' if on == player else on} with {coin(amount)}."
        case report.ContestPrizeStaked(player=player, valuable=thing):
            return f"{player} stakes {thing.name} ({coin(thing.worth)}) as a prize for the winner."
        case report.ContestBegan(name):
            return f"No more bets. {name} begins."
        case report.Flung(player=player, at=at, hard=hard, bar=bar):
            return f"{pastime.hurl if hard else pastime.lob}: {player} to {at}, who needs {bar}."
        case report.MarkTried(player=player, mark=mark):
            return f"{player} tries for {mark}."
        case report.Checked():
            return _checked(event, pastime)
        case report.BoutEnded(player=None):
            return "Neither gives an inch."
        case report.BoutEnded(player=player, gain=gain, lead=lead):
            stands = "is level" if not lead else f"is {abs(lead)} {'ahead' if lead > 0 else 'behind'}"
            return f"{player} {pastime.success}{', twice over' if gain > 1 else ''}, and {stands}."
        case report.ContestEnded(ending=ending):
            return _ended(ending)
        case report.BetWon(player=player, amount=amount, paid=paid):
            return f"{player}'s bet of {coin(amount)} pays {coin(paid)}."
    return f"{event.contest} is called off, and everything goes back."


def _checked(event: report.Checked, pastime: Pastime) -> str:
    if event.needed is not None:
        outcome = pastime.success if event.total >= event.needed else pastime.failure
        return f"{event.player} {outcome}: {event.total} against {event.needed}."
    if event.shape == "race":
        return f"{event.player} gains {event.total}, making {event.score}."
    return f"{event.player} checks {event.total}."


def _ended(contest: Contest) -> str:
    if contest.winner is None:
        return f"Nobody wins {contest.name}, and everything goes back."
    taking = winnings_of(contest)
    won = f"{contest.winner} wins {contest.name}{f', and takes {taking}' if taking else ''}!"
    return f"{won}{_unbacked(contest)}"


def _unbacked(contest: Contest) -> str:
    is_unbacked = contest.bets and not contest.backing(contest.winner or "")
    return " Nobody backed the winner, so the bets go back." if is_unbacked else ""


def how_it_ended(contest: Contest) -> str:
    """To stand under a heading that says who won."""
    if contest.winner is None:
        return "Everything goes back."
    return f"{contest.winner} takes {winnings_of(contest) or 'the glory'}.{_unbacked(contest)}"


def winnings_of(contest: Contest) -> str:
    """What its winner takes, or nothing."""
    stakes = [coin(contest.stake * len(contest.entrants))] if contest.stake and contest.entrants else []
    return listed([*stakes, *(f"{p.valuable.name} ({coin(p.valuable.worth)})" for p in contest.prizes)])


def entry_words(step: Step) -> str | None:
    """As a thing that may be allowed or refused. None for any other step."""
    if step.verb == "backs":
        return f"{step.player}'s bet of {coin(step.amount or 0)} on {step.entrant}"
    return {"enters": f"{step.player}'s entry", "stakes": f"{step.player}'s prize of {step.thing}"}.get(
        step.verb
    )


def how_it_stands(contest: Contest) -> str:
    """Of one that is being played."""
    best = max(contest.entrants, key=lambda entrant: entrant.score)
    if contest.shape == "knockout":
        return f"The bar is at {contest.mark}. Each throw raises it. Whoever totals less is out."
    if contest.shape == "tug":
        lead = abs(contest.entrants[0].score - contest.entrants[1].score)
        return (
            f"{best.name} leads by {lead}. It takes {tug.WINNING_LEAD} to win." if lead else "They are level."
        )
    if contest.shape == "best-try":
        lap = f"Lap {contest.checks // len(contest.entrants) + 1} of {best_try.LAPS}."
        return f"{lap} {best.name} leads, with {best.score}." if best.score else f"{lap} No mark is made yet."
    if contest.shape == "race":
        leg = f"Leg {contest.checks // len(contest.entrants) + 1}."
        return f"{leg} {best.name} leads, with {best.score} of {race.POST}." if contest.checks else leg
    return "It is being played at the table."


def chance_of(needed: int, modifier: int) -> float:
    return min(max((21 - needed + modifier) / 20, 0), 1)


def dares(contest: Contest, pastime: Pastime, modifier: int) -> list[Dare]:
    """For the entrant who owes a choice. A mark that their modifier cannot reach is left out, unless all are."""
    if contest.shape == "knockout":
        target = contest.entrants[knockout.next_still_in(contest)].name
        labels = {"lobs": pastime.lob, "hurls": pastime.hurl}
        return [
            Dare(verb, labels[verb], f"{target} needs {contest.mark + rise}")
            for verb, rise in knockout.RISES.items()
        ]
    marks = best_try.marks_left(contest)
    within_reach = [mark for mark in marks if chance_of(mark, modifier)] or marks[:1]
    return [
        Dare(Step.with_number("tries", "", mark).move, f"Try {mark}", f"{chance_of(mark, modifier):.0%}")
        for mark in within_reach
    ]
