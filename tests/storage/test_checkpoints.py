"""A checkpoint beside another connection's commit is what SQLite's WAL-reset fault needs."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from tavern_dice.storage import checkpoints, schema
from tavern_dice.storage.database import DATABASE_FILE
from tavern_dice.table.actions import settings
from tests.support.seated import act, open_table


def may_write(path):
    with closing(sqlite3.connect(path, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
        return True


def test_a_commit_sets_off_no_checkpoint_of_its_own(sqlite):
    with sqlite.store() as store:
        size = (sqlite.folder / DATABASE_FILE).stat().st_size
        with store.engine.begin() as connection:
            connection.execute(
                schema.settings.insert(), {"name": "bulk", "value": "x" * 2 * checkpoints.LOG_BYTES}
            )
        assert (sqlite.folder / DATABASE_FILE).stat().st_size == size


@pytest.mark.asyncio
async def test_the_log_stays_short_and_nobody_can_write_while_it_is_copied(sqlite, monkeypatch):
    monkeypatch.setattr(checkpoints, "LOG_BYTES", 100_000)
    path, others_could_write, sizes = sqlite.folder / DATABASE_FILE, [], []
    async with sqlite.tables() as tables:

        @sa.event.listens_for(tables.store.engine, "before_cursor_execute", named=True)
        @sa.event.listens_for(tables.store.engine, "after_cursor_execute", named=True)
        def try_writing(statement, **_):
            if "wal_checkpoint" in statement:
                others_could_write.append(may_write(path))

        table = await open_table(tables)
        for purse in range(1000, 1120):
            table = await act(tables, table, settings.set_options, purse=purse)
            sizes.append(checkpoints.beside(path, "-wal").stat().st_size)
    assert set(others_could_write) == {False}
    assert 4 <= len(others_could_write) < 60, "it is copied when it has filled, and not at every commit"
    assert max(sizes) < 3 * checkpoints.LOG_BYTES
    with sqlite.store() as store:
        assert store.load(table.id) == table
