"""Routes for the coach, at a table whose game master allows it."""

from typing import Any

from msgspec.structs import asdict
from starlette.responses import Response

from tavern_dice.service.coach_questions import CoachAnswer
from tavern_dice.web.answers import as_json
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.visits import ThisTable

router = new_router("/api/tables/{id}", "Coach")


@router.get("/chances")
async def win_chances(table: ThisTable, moved: int | None = None) -> Response:
    """Null if the table is no longer at `moved`."""
    return _coached(await table.site.coach.chances(table.id, table.spend, moved))


@router.get("/hint")
async def hint(table: ThisTable) -> Response:
    return _coached(await table.site.coach.hint(table.id, table.spend))


@router.get("/review")
async def review_the_last_round(
    table: ThisTable, moved: int | None = None, partial: bool = False
) -> Response:
    """Null if the table is no longer at `moved`.

    With `partial`, an unfinished review is given within half a second, and has `progress`. Ask again with the same
    `moved` until that is null, even if the table has moved on.
    """
    return _coached(await table.site.coach.review(table.id, table.spend, moved, partial))


def _coached(answer: CoachAnswer[Any] | None) -> Response:
    return as_json(answer and {**asdict(answer.found), "moved": answer.moved})
