"""Each throws at the next, against a bar that never falls. Whoever fails is out."""

from msgspec.structs import replace

from tavern_dice.core.contest import Contest
from tavern_dice.core.events import Checked, Event, Flung
from tavern_dice.core.pending import Option
from tavern_dice.core.steps import Step

FIRST_BAR = 2
RISES = {"lobs": 1, "hurls": 4}


def begin(contest: Contest) -> Contest:
    return replace(contest, mark=FIRST_BAR)


def options(contest: Contest) -> tuple[Option, ...]:
    return tuple(map(Option, RISES))


def choose(contest: Contest, step: Step, events: list[Event]) -> Contest:
    thrown = replace(
        contest, turn=next_still_in(contest), mark=contest.mark + RISES[step.verb], checking=True
    )
    hard = step.verb == "hurls"
    events.append(
        Flung(contest.name, contest.shape, contest.acting.name, thrown.acting.name, hard, thrown.mark)
    )
    return thrown


def check(contest: Contest, total: int, events: list[Event]) -> Contest:
    events.append(Checked(contest.name, contest.shape, contest.acting.name, total, contest.mark, 0))
    contest = replace(contest, checking=False)
    if total >= contest.mark:
        return contest
    contest = contest.with_acting(out=True)
    left = [entrant for entrant in contest.entrants if not entrant.out]
    return contest.won_by(left[0]) if len(left) == 1 else replace(contest, turn=next_still_in(contest))


def next_still_in(contest: Contest) -> int:
    places: list[int] = [*range(contest.turn + 1, len(contest.entrants)), *range(contest.turn)]
    return next(place for place in places if not contest.entrants[place].out)
