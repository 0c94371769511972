"""What a contest waits for, and what each step makes of it."""

from typing import Protocol

from msgspec.structs import replace

from tavern_dice.core.bank import Bank
from tavern_dice.core.contest import CHECK_TOTALS, Contest, Shape
from tavern_dice.core.contests import best_try, knockout, race, tug
from tavern_dice.core.contests.entries import ENTRY_STEPS, find_entrant, take_entry, with_contest
from tavern_dice.core.errors import IllegalStep, quoted
from tavern_dice.core.events import ContestBegan, Event
from tavern_dice.core.names import clean_name
from tavern_dice.core.pending import Option, Pending
from tavern_dice.core.seating import find_seat
from tavern_dice.core.steps import CONTEST_STEPS, Step


class _Checking(Protocol):
    def begin(self, contest: Contest) -> Contest: ...

    def check(self, contest: Contest, total: int, events: list[Event]) -> Contest: ...


class _Choosing(Protocol):
    def options(self, contest: Contest) -> tuple[Option, ...]: ...

    def choose(self, contest: Contest, step: Step, events: list[Event]) -> Contest: ...


_CHECKING: dict[Shape, _Checking] = {"knockout": knockout, "tug": tug, "best-try": best_try, "race": race}
_CHOOSING: dict[Shape, _Choosing] = {"knockout": knockout, "best-try": best_try}
CHECK = Option("checks")
BEGIN = Step("contest begins")


def asked_by(contest: Contest) -> Pending:
    if contest.phase == "open":
        return Pending("entries", options=(Option(BEGIN.verb),) if len(contest.entrants) >= 2 else ())
    if contest.shape == "called":
        return Pending("winner", targets=tuple(entrant.name for entrant in contest.entrants))
    if contest.checking:
        return Pending("check", contest.acting.name, (CHECK,))
    return Pending("dare", contest.acting.name, _CHOOSING[contest.shape].options(contest))


def take_step(bank: Bank, contest: Contest, step: Step, events: list[Event]) -> Bank:
    """The bank holds the contest as this leaves it, even if that is over."""
    if step.verb not in {*CONTEST_STEPS, *ENTRY_STEPS} - {"contest"}:
        raise IllegalStep(f"{contest.name} is under way, and that must wait until it is over.")
    if step.verb in ENTRY_STEPS:
        if contest.phase != "open":
            raise IllegalStep(f"{contest.name} has begun, so it is too late for that.")
        return take_entry(bank, contest, step, events)
    return with_contest(bank, played(contest, step, events))


def played(contest: Contest, step: Step, events: list[Event]) -> Contest:
    """After a step that moves no coin."""
    asked = asked_by(contest)
    if asked.kind == "entries":
        return _begun(contest, step, events)
    if step == BEGIN:
        raise IllegalStep(f"{contest.name} has begun already.")
    if asked.kind == "winner" and step.verb == "contest won by":
        return contest.won_by(find_entrant(contest, step.entrant))
    if asked.kind == "winner" or step.verb == "contest won by":
        raise IllegalStep("A called contest has its winner named, and any other is played out.")
    if asked.kind == "dare" and asked.allows(step):
        return _CHOOSING[contest.shape].choose(contest, step, events)
    if asked.kind == "dare" or (step.verb, step.player) != (CHECK.verb, asked.player):
        raise IllegalStep(asked.objection(step))
    total = step.number
    if type(total) is not int or total not in CHECK_TOTALS:
        raise IllegalStep(f"A check's total is from {CHECK_TOTALS[0]} to {CHECK_TOTALS[-1]}.")
    checked = replace(contest, checks=contest.checks + 1).with_acting(total=total)
    return _CHECKING[contest.shape].check(checked, total, events)


def _begun(contest: Contest, step: Step, events: list[Event]) -> Contest:
    if step != BEGIN:
        raise IllegalStep(f"{contest.name} has not begun, so {quoted(step.move)} must wait.")
    if len(contest.entrants) < 2:
        raise IllegalStep("A contest needs two entrants.")
    events.append(ContestBegan(contest.name, contest.shape))
    contest = replace(contest, phase="playing")
    return contest if contest.shape == "called" else _CHECKING[contest.shape].begin(contest)


def with_exact_names(bank: Bank, step: Step) -> Step:
    """A legal step of a contest, with every name as the game spells it."""
    contest = bank.aside.contest
    if step.verb in ("enters", "backs"):
        step = replace(step, player=bank.players[find_seat(bank, step.player or "")].name)
    if step.verb in ("contest", "runner"):
        return replace(step, target=clean_name(step.target))
    return (
        replace(step, target=find_entrant(contest, step.entrant).name) if contest and step.entrant else step
    )
