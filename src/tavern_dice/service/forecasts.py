"""A den's forecast, worked out in pieces so that tables get the workers in between."""

from collections.abc import Awaitable, Callable

from tavern_dice.core.coins import using
from tavern_dice.lab.plan import Plan
from tavern_dice.lab.report import sum_up
from tavern_dice.lab.runner import play
from tavern_dice.lab.tally import Tally, merge
from tavern_dice.lab.verdict import Verdict, verdict
from tavern_dice.scene.den import Den
from tavern_dice.service.workers import Workers
from tavern_dice.table.refusals import Refusal

MOST_EVENINGS = 1000
_EVENINGS_A_PIECE = 5


async def forecast(
    workers: Workers, asker: str, den: Den, evenings: int, has_gone: Callable[[], Awaitable[bool]]
) -> Verdict:
    """The seed is fixed, so that the forecast changes only when the den does."""
    with using(den.coins):
        return await _forecast(workers, asker, den, evenings, has_gone)


async def _forecast(
    workers: Workers, asker: str, den: Den, evenings: int, has_gone: Callable[[], Awaitable[bool]]
) -> Verdict:
    plan = Plan.for_den(den, evenings, "forecast")
    plan.check()
    total: Tally = {}
    for start in range(0, evenings, _EVENINGS_A_PIECE):
        if await has_gone():
            raise Refusal("illegal", "Nobody is waiting for this forecast any more.")
        piece = range(start, min(start + _EVENINGS_A_PIECE, evenings))
        merge(total, await workers.solve(asker, play, plan, piece))
    return verdict([sum_up(plan, total)])
