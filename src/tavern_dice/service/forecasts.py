"""A den's forecast, worked out in pieces so that tables get the workers in between."""

from tavern_dice.lab.plan import Plan
from tavern_dice.lab.report import sum_up
from tavern_dice.lab.runner import play
from tavern_dice.lab.tally import Tally, merge
from tavern_dice.lab.verdict import Verdict, verdict
from tavern_dice.scene.den import Den
from tavern_dice.service.workers import Workers

MOST_EVENINGS = 1000
_EVENINGS_A_PIECE = 5


async def forecast(workers: Workers, asker: str, den: Den, evenings: int) -> Verdict:
    """The seed is fixed, so that the forecast changes only when the den does."""
    plan = Plan.for_den(den, evenings, "forecast")
    plan.check()
    total: Tally = {}
    for start in range(0, evenings, _EVENINGS_A_PIECE):
        piece = range(start, min(start + _EVENINGS_A_PIECE, evenings))
        merge(total, await workers.solve(asker, play, plan, piece))
    return verdict([sum_up(plan, total)])
