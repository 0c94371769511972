"""The coach at a hosted table. Everyone who asks about one moment shares one answer."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tavern_dice.coach.answers import Chances
from tavern_dice.coach.review import Review, Weighing, concluded, pieces, under_way, weigh
from tavern_dice.coach.solver import Hint, hint, win_chances
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.game import Game
from tavern_dice.service.tables import Tables
from tavern_dice.service.workers import Workers
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Table

T = TypeVar("T")
_REMEMBERED = 256
PARTIAL_SECONDS = 0.4
Pay = Callable[[], None]
"""Called before a question that nobody has asked yet is worked out. It may refuse."""


class CoachAnswer(Struct, Generic[T]):
    moved: int
    """The moment of the game that it is about."""
    found: T


class _ReviewInHand:
    """A review goes to the workers a choice at a time, so that other questions get in between."""

    def __init__(self, workers: Workers, table: Table) -> None:
        self._pieces = pieces(table.round_steps)
        self._so_far = Weighing.of(table.base)
        self._weighed = 0
        self.whole = _begin(self._work(workers, table.id))

    async def within(self, seconds: float | None) -> Review:
        await asyncio.wait([self.whole], timeout=seconds)
        if self.whole.done():
            return self.whole.result()
        return under_way(self._so_far, self._weighed, len(self._pieces) - 1)

    async def _work(self, workers: Workers, table_id: str) -> Review:
        for weighed, piece in enumerate(self._pieces):
            self._so_far = await workers.solve(table_id, weigh, self._so_far, piece)
            self._weighed = weighed
        return await workers.solve(table_id, concluded, self._so_far)


class Coach:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._answers: dict[Hashable, asyncio.Task[Any]] = {}
        self._reviews: dict[Hashable, _ReviewInHand] = {}

    async def chances(self, table_id: str, pay: Pay, moved: int | None) -> CoachAnswer[Chances] | None:
        table = await self._coached(table_id)
        if moved not in (None, table.moved):
            return None
        if not table.game.in_round:
            raise IllegalStep("No round is being played.")
        return await self._answer(table, pay, win_chances)

    async def hint(self, table_id: str, pay: Pay) -> CoachAnswer[Hint]:
        table = await self._coached(table_id)
        if table.game.pending().kind != "choice":
            raise IllegalStep("Nobody has a choice to make just now.")
        return await self._answer(table, pay, hint)

    async def review(
        self, table_id: str, pay: Pay, moved: int | None, partial: bool = False
    ) -> CoachAnswer[Review] | None:
        """A `partial` one comes promptly, done or not, and can be followed after the table has moved on."""
        table = await self._coached(table_id)
        if moved is None or moved == table.moved:
            moved = table.moved
            _remember(self._reviews, (table.id, moved), self._review_of(table, pay))
        elif not partial or (table.id, moved) not in self._reviews:
            return None
        return CoachAnswer(
            moved, await self._reviews[table.id, moved].within(PARTIAL_SECONDS if partial else None)
        )

    async def _coached(self, table_id: str) -> Table:
        table = (await self._tables.look(table_id)).table
        if not table.settings.coach:
            raise Refusal("not-allowed", "The game master has not let the coach in at this table.")
        return table

    def _review_of(self, table: Table, pay: Pay) -> _ReviewInHand:
        if not table.round_ended:
            raise IllegalStep("A round can be reviewed once it has been played out.")
        # By the round, since a newcomer or a changed purse makes a new moment of the same one.
        key = (table.id, table.base, *table.round_steps)
        if key not in self._reviews or _failed(self._reviews[key].whole):
            pay()
            _remember(self._reviews, key, _ReviewInHand(self._tables.workers, table))
        return self._reviews[key]

    async def _answer(self, table: Table, pay: Pay, question: Callable[[Game], Any]) -> CoachAnswer[Any]:
        key = (table.id, table.moved, question)
        if key not in self._answers or _failed(self._answers[key]):
            pay()
            _remember(self._answers, key, _begin(self._tables.workers.solve(table.id, question, table.game)))
        return CoachAnswer(table.moved, await asyncio.shield(self._answers[key]))


def _begin(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    task = asyncio.create_task(work)
    # All who asked may have gone, and asyncio logs a failure that nobody has looked at.
    task.add_done_callback(_failed)
    return task


def _failed(task: asyncio.Task[Any]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)


def _remember(known: dict[Hashable, T], key: Hashable, value: T) -> None:
    known[key] = value
    if len(known) > _REMEMBERED:
        del known[next(iter(known))]
