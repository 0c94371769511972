"""Two check in turn, bout after bout, until one is far enough ahead."""

from msgspec.structs import replace

from tavern_dice.core.contest import Contest
from tavern_dice.core.events import BoutEnded, Checked, Event

WINNING_LEAD = 3
_WORTH_TWO = 10


def begin(contest: Contest) -> Contest:
    return replace(contest, checking=True)


def check(contest: Contest, total: int, events: list[Event]) -> Contest:
    first, second = contest.entrants
    events.append(
        Checked(contest.name, contest.shape, contest.acting.name, total, None, contest.acting.score)
    )
    if contest.turn == 0:
        return replace(contest, turn=1)
    margin = (first.total or 0) - total
    if not margin:
        events.append(BoutEnded(contest.name, contest.shape, None, 0, 0))
        return replace(contest, turn=0)
    higher, lower = (first, second) if margin > 0 else (second, first)
    gain = 2 if abs(margin) >= _WORTH_TWO else 1
    lead = higher.score + gain - lower.score
    events.append(BoutEnded(contest.name, contest.shape, higher.name, gain, lead))
    contest = replace(contest, turn=contest.entrants.index(higher)).with_acting(score=higher.score + gain)
    return contest.won_by(higher) if lead >= WINNING_LEAD else replace(contest, turn=0)
