"""In each leg everyone adds a check to their distance, until one is alone in front and past the post."""

from msgspec.structs import replace

from tavern_dice.core.contest import Contest
from tavern_dice.core.events import Checked, Event

POST = 50


def begin(contest: Contest) -> Contest:
    return replace(contest, checking=True)


def check(contest: Contest, total: int, events: list[Event]) -> Contest:
    contest = contest.with_acting(score=contest.acting.score + total)
    events.append(
        Checked(contest.name, contest.shape, contest.acting.name, total, None, contest.acting.score)
    )
    if contest.turn + 1 < len(contest.entrants):
        return replace(contest, turn=contest.turn + 1)
    first, second, *_ = sorted(contest.entrants, key=lambda entrant: -entrant.score)
    if first.score >= POST and first.score > second.score:
        return contest.won_by(first)
    return replace(contest, turn=0)
