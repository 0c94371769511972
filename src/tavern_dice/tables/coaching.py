"""The coach at a hosted table. Everyone who asks about one moment shares one answer."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.game import Game
from tavern_dice.core.steps import BETWEEN_ROUNDS, Step
from tavern_dice.tables.refusals import Refusal
from tavern_dice.tables.service import Tables
from tavern_dice.tables.table import Table
from tavern_dice.tables.thinking import Queue

_REMEMBERED = 256
MAX_QUESTIONS = 64
Pay = Callable[[], None]
"""Called before a question that nobody has asked yet is worked out. It may refuse."""


# These run in a worker, and import there, so that the server itself never loads NumPy.


def _chances(game: Game) -> Any:
    from tavern_dice.odds.coach import win_chances

    return msgspec.to_builtins(win_chances(game))


def _hint(game: Game) -> Any:
    from tavern_dice.odds.coach import hint

    return msgspec.to_builtins(hint(game))


def _review(before: Game, steps: list[Step]) -> Any:
    from tavern_dice.odds.review import review_round

    return msgspec.to_builtins(review_round(before, steps))


class Coach:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._answers: dict[tuple[object, ...], asyncio.Future[Any]] = {}
        # One worker is left to the NPCs, whom whole tables wait for.
        busy = "The coach has too many questions just now. Ask again in a moment."
        self._queue = Queue(tables.thinker.workers - 1, MAX_QUESTIONS, busy)

    async def chances(self, table_id: str, pay: Pay, moved: int | None) -> dict[str, Any] | None:
        table = await self._coached(table_id)
        if moved not in (None, table.moved):
            return None
        if not table.game.in_round:
            raise IllegalStep("No round is being played.")
        return await self._answer(table, pay, _chances, table.game)

    async def hint(self, table_id: str, pay: Pay) -> dict[str, Any]:
        table = await self._coached(table_id)
        if table.game.asked.kind != "choice":
            raise IllegalStep("Nobody has a choice to make just now.")
        return await self._answer(table, pay, _hint, table.game)

    async def review(self, table_id: str, pay: Pay, moved: int | None) -> dict[str, Any] | None:
        table = await self._coached(table_id)
        if moved not in (None, table.moved):
            return None
        if table.game.rounds == table.base.rounds:
            raise IllegalStep("A round can be reviewed once it has been played out.")
        steps = [taken.step for taken in table.recent if taken.step.verb not in BETWEEN_ROUNDS]
        return await self._answer(table, pay, _review, table.base, [Step("round"), *steps])

    async def _coached(self, table_id: str) -> Table:
        table = (await self._tables.look(table_id)).table
        if not table.settings.coach:
            raise Refusal("not-allowed", "The game master has not let the coach in at this table.")
        return table

    async def _answer(
        self, table: Table, pay: Pay, question: Callable[..., Any], *arguments: object
    ) -> dict[str, Any]:
        key = (table.id, table.moved, question)
        if key not in self._answers:
            pay()
            self._answers[key] = asyncio.ensure_future(self._solve(question, *arguments))
            if len(self._answers) > _REMEMBERED:
                del self._answers[next(iter(self._answers))]
        try:
            return {**await asyncio.shield(self._answers[key]), "moved": table.moved}
        except Refusal:
            self._answers.pop(key, None)
            raise

    async def _solve(self, question: Callable[..., Any], *arguments: object) -> Any:
        async with self._queue.turn():
            return await self._tables.thinker.solve(question, *arguments)
