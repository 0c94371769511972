"""Hearing that another process has written. That is only ever a hint to read the journal."""

import asyncio
import threading
from collections.abc import Callable

import sqlalchemy as sa

from tavern_dice.storage import postgres
from tavern_dice.storage.database import is_sqlite
from tavern_dice.storage.journal_writer import JournalWriter

POLL_SECONDS = 0.1


async def listen_for_writes(
    engine: sa.Engine, writer: JournalWriter, of_one: Callable[[str, int], None], of_any: Callable[[], None]
) -> None:
    """Until cancelled: call `of_one` with a table and its version, or `of_any` if any table may have changed."""
    while is_sqlite(engine):
        if await writer.others_wrote():
            of_any()
        await asyncio.sleep(POLL_SECONDS)
    loop = asyncio.get_running_loop()
    stop = threading.Event()

    def pass_on(hint: Callable[..., None], *arguments: object) -> None:
        if not stop.is_set():
            loop.call_soon_threadsafe(hint, *arguments)

    arguments = (engine, lambda *hint: pass_on(of_one, *hint), lambda: pass_on(of_any), stop)
    threading.Thread(target=postgres.listen, args=arguments, name="other writers", daemon=True).start()
    try:
        await asyncio.Event().wait()
    finally:
        stop.set()
