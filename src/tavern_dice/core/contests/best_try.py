"""Two laps, in which each names a mark above the best so far and tries for it."""

from msgspec.structs import replace

from tavern_dice.core.contest import Contest, Entrant
from tavern_dice.core.events import Checked, Event, MarkTried
from tavern_dice.core.pending import Option
from tavern_dice.core.steps import Step

MARKS = range(6, 31, 3)
LAPS = 2


def begin(contest: Contest) -> Contest:
    return contest


def leader(contest: Contest) -> Entrant | None:
    best = max(contest.entrants, key=lambda entrant: entrant.score)
    return best if best.score else None


def marks_left(contest: Contest) -> list[int]:
    best = max(entrant.score for entrant in contest.entrants)
    return [mark for mark in MARKS if mark > best]


def options(contest: Contest) -> tuple[Option, ...]:
    return (Option("tries", picks=tuple((mark,) for mark in marks_left(contest))),)


def choose(contest: Contest, step: Step, events: list[Event]) -> Contest:
    return _trying(contest, step.number or 0, events)


def _trying(contest: Contest, mark: int, events: list[Event]) -> Contest:
    events.append(MarkTried(contest.name, contest.shape, contest.acting.name, mark))
    return replace(contest, mark=mark, checking=True)


def check(contest: Contest, total: int, events: list[Event]) -> Contest:
    made = total >= contest.mark
    contest = contest.with_acting(score=contest.mark if made else contest.acting.score, fell_short=not made)
    acted = contest.acting
    events.append(Checked(contest.name, contest.shape, acted.name, total, contest.mark, acted.score))
    tries_left = LAPS * len(contest.entrants) - contest.checks
    following = replace(contest, turn=(contest.turn + 1) % len(contest.entrants), checking=False)
    marks = marks_left(contest)
    if not (marks and tries_left) or (tries_left == 1 and following.acting == leader(contest)):
        return contest.won_by(leader(contest))
    return _trying(following, marks[0], events) if len(marks) == 1 else following
