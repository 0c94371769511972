"""The coach at a hosted table. Everyone who asks about one moment shares one answer."""

import asyncio
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tavern_dice.coach.answers import Chances
from tavern_dice.coach.review import Review, review_round
from tavern_dice.coach.solver import Hint, hint, win_chances
from tavern_dice.core.errors import IllegalStep
from tavern_dice.service.tables import Tables
from tavern_dice.service.workers import Queue
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.state import Table

T = TypeVar("T")
_REMEMBERED = 256
MAX_QUESTIONS = 64
Pay = Callable[[], None]
"""Called before a question that nobody has asked yet is worked out. It may refuse."""


class CoachAnswer(Struct, Generic[T]):
    moved: int
    """The moment of the game that it is about."""
    found: T


class Coach:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._answers: dict[tuple[object, ...], asyncio.Future[Any]] = {}
        # One worker is left to the NPCs, whom whole tables wait for.
        busy = "The coach has too many questions just now. Ask again in a moment."
        self._queue = Queue(tables.workers.count - 1, MAX_QUESTIONS, busy)

    async def chances(self, table_id: str, pay: Pay, moved: int | None) -> CoachAnswer[Chances] | None:
        table = await self._coached(table_id)
        if moved not in (None, table.moved):
            return None
        if not table.game.in_round:
            raise IllegalStep("No round is being played.")
        return await self._answer(table, pay, win_chances, table.game)

    async def hint(self, table_id: str, pay: Pay) -> CoachAnswer[Hint]:
        table = await self._coached(table_id)
        if table.game.pending().kind != "choice":
            raise IllegalStep("Nobody has a choice to make just now.")
        return await self._answer(table, pay, hint, table.game)

    async def review(self, table_id: str, pay: Pay, moved: int | None) -> CoachAnswer[Review] | None:
        table = await self._coached(table_id)
        if moved not in (None, table.moved):
            return None
        if not table.round_ended:
            raise IllegalStep("A round can be reviewed once it has been played out.")
        return await self._answer(table, pay, review_round, table.base, table.round_steps)

    async def _coached(self, table_id: str) -> Table:
        table = (await self._tables.look(table_id)).table
        if not table.settings.coach:
            raise Refusal("not-allowed", "The game master has not let the coach in at this table.")
        return table

    async def _answer(
        self, table: Table, pay: Pay, question: Callable[..., Any], *arguments: object
    ) -> CoachAnswer[Any]:
        key = (table.id, table.moved, question)
        if key not in self._answers:
            pay()
            self._answers[key] = asyncio.ensure_future(self._solve(question, *arguments))
            if len(self._answers) > _REMEMBERED:
                del self._answers[next(iter(self._answers))]
        try:
            return CoachAnswer(table.moved, await asyncio.shield(self._answers[key]))
        except Refusal:
            self._answers.pop(key, None)
            raise

    async def _solve(self, question: Callable[..., Any], *arguments: object) -> Any:
        async with self._queue.turn():
            return await self._tables.workers.solve(question, *arguments)
