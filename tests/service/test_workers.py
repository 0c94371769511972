"""One table never holds up another. No test here measures time: the slow job simply never ends."""

import asyncio
import os
import time

import pytest

from tavern_dice.service.presence import SILENT_SECONDS, Presence
from tavern_dice.service.workers import FairQueue, Processes
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal


@pytest.mark.asyncio
async def test_a_tables_endless_work_blocks_neither_another_table_nor_shutting():
    workers = Processes(2, FairQueue(2, 16, "Too many."))
    endless = [asyncio.create_task(workers.solve("one", time.sleep, 3600)) for _ in range(5)]
    try:
        assert await asyncio.wait_for(workers.solve("another", abs, -3), 60) == 3
    finally:
        workers.close()
    outcomes = await asyncio.wait_for(asyncio.gather(*endless, return_exceptions=True), 60)
    assert [refusal.code for refusal in outcomes] == ["unavailable"] * 4 + ["too-many"]


@pytest.mark.asyncio
async def test_a_worker_that_dies_is_replaced():
    workers = Processes(1, FairQueue(1, 16, "Too many."))
    try:
        with pytest.raises(Refusal, match="stopped unexpectedly"):
            await workers.solve("one", os._exit, 1)
        assert await workers.solve("one", abs, -3) == 3
    finally:
        workers.close()


@pytest.mark.asyncio
async def test_tables_take_turns():
    queue, served = FairQueue(1, 40, "Too many."), []

    async def job(table):
        async with queue.turn(table):
            served.append(table)
            await asyncio.sleep(0)

    await asyncio.gather(*map(job, "aaaabbc"))
    assert "".join(served) == "abcabaa"


def test_a_silent_page_is_away_and_a_reload_is_not():
    now = [0.0]
    presence, ada, bram = Presence(lambda: now[0]), Caller(seats=("Ada",)), Caller(seats=("Bram",))
    presence.hear("phone", ada, False, beating=True)
    presence.hear("laptop", bram, False, beating=True)
    presence.close("laptop")
    assert presence.company.here == ("Ada", "Bram")
    now[0] += SILENT_SECONDS + 1
    presence.hear("laptop again", bram, False, beating=True)
    assert (presence.company.here, presence.company.away) == (("Bram",), ("Ada",))
