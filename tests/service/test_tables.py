"""The journal on both databases, with two services standing for two processes."""

import asyncio
import random
import threading
from unittest.mock import patch

import pytest
import sqlalchemy as sa

from tavern_dice.core.errors import TavernError
from tavern_dice.parsing.record_file import read_record
from tavern_dice.registry import games
from tavern_dice.service import tables as service
from tavern_dice.service import turn_scheduler
from tavern_dice.storage.snapshots import SNAPSHOT_EVERY, pack, unpack
from tavern_dice.table.actions import settings
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored import changes as applying
from tavern_dice.table.stored import journal
from tests.support.seated import HOST, act, add_randomness, lengthen, open_table, play, play_round, until

in_a_loop = pytest.mark.asyncio


@pytest.fixture
def brisk(monkeypatch):
    monkeypatch.setattr(service, "SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(service, "STAND_IN_SECONDS", 0.0)


async def code_of(work):
    with pytest.raises(Refusal) as refusal:
        await work
    return refusal.value.code


def steps_by(mover, store, table):
    changes = [change for entry in store.since(table.id, 0) for change in entry.changes]
    return [change.step for change in changes if isinstance(change, journal.Stepped) and change.by == mover]


@in_a_loop
@pytest.mark.parametrize("game", games())
async def test_snapshot_journal_and_memory_agree(database, game):
    async with database.tables() as tables:
        versions, rng = [], random.Random(4)
        tables.listeners.append(lambda update: versions.append(update.table))
        table = await open_table(tables, game, ("Ada", "李", "Zoë"))
        while table.version < 2 * SNAPSHOT_EVERY:
            table = await play_round(tables, await add_randomness(tables, table), rng)
        assert [unpack(pack(version)) for version in versions] == versions
        assert tables.store.load(table.id) == table
        for spoiled in (None, b"not a snapshot"):
            database.sql("UPDATE tables SET snapshot = :spoiled", spoiled=spoiled)
            assert tables.store.load(table.id) == table
            assert unpack(database.sql("SELECT snapshot FROM tables")[0][0]) == table


@in_a_loop
async def test_fifty_copies_through_two_processes_act_once(database):
    async with database.tables() as one, database.tables() as other:
        table = await play(one, await open_table(one), "round")
        await other.look(table.id)
        copies = [play(tables, table, "antes 1gp") for tables in (one, other) * 25]
        outcomes = await asyncio.gather(*copies, return_exceptions=True)
        assert sorted(getattr(outcome, "code", "done") for outcome in outcomes) == ["done", *["stale"] * 49]
        assert (await one.look(table.id)).table.game.pot == 200


@in_a_loop
async def test_moves_that_share_a_flush_each_get_their_own_answer(database):
    async with database.tables() as one, database.tables() as other:
        opened = [await open_table(one) for _ in range(12)]
        for table in opened:
            await other.look(table.id)
        copies = [play(one, table, "round") for table in opened[:8]]
        copies += [play(other, table, "round") for table in opened[4:]]
        outcomes = await asyncio.gather(*copies, return_exceptions=True)
        done = [outcome.id for outcome in outcomes if not isinstance(outcome, Refusal)]
        assert sorted(done) == sorted(table.id for table in opened)
        assert set(one.store.versions(done).values()) == {2}


@in_a_loop
async def test_a_watcher_hears_every_version_that_another_process_writes(database):
    async with database.tables() as one, database.tables() as other:
        table = await open_table(one)
        async with other.watch(table.id) as watcher, asyncio.timeout(30):
            assert (await watcher.next()).table == table
            for move in ("round", "antes 1gp", "rolls"):
                if database.url and move == "rolls":
                    database.drop_connections()
                table = await play(one, table, move)
                update = await watcher.next()
                assert (update.table, bool(update.happenings)) == (table, True)


@in_a_loop
async def test_npcs_and_timers_act_once_though_two_processes_race(database, brisk, monkeypatch):
    monkeypatch.setattr(settings, "TIMER_SECONDS", range(1, 2))
    async with database.tables() as one, database.tables() as other:
        npcs, timed = await open_table(one, people=(), npcs=["timid"] * 3), await open_table(one)
        async with other.watch(npcs.id), other.watch(timed.id):
            await play(one, npcs, "round")
            await play(one, await act(one, timed, settings.set_options, timer=1), "round")
            await until(
                lambda: (
                    one.in_memory[npcs.id].table.game.rounds and other.in_memory[timed.id].table.timeouts > 1
                )
            )
    with database.store() as store:
        # Loading replays strictly, so a step taken twice would be refused.
        assert store.load(npcs.id).game.rounds == 1
        assert len(steps_by("npc", store, npcs)) >= 5
        times = [entry.at for entry in store.since(timed.id, 2)]
        assert len(times) == len(steps_by("timer", store, timed)) + 1
        assert times[2] - times[1] > 0.9, "the second timeout had a full turn of its own"


@in_a_loop
async def test_a_process_takes_up_the_npcs_of_one_that_has_gone(database, brisk):
    async with database.tables() as survivor:
        await asyncio.sleep(0.2)
        async with database.tables() as doomed:
            table = await open_table(doomed, people=(), npcs=["timid"] * 2)
            with patch.object(doomed._scheduler, "schedule"):
                await play(doomed, table, "round")
        await until(lambda: survivor.store.load(table.id).game.rounds)


@in_a_loop
async def test_idle_tables_leave_memory_and_come_back(database, brisk, monkeypatch):
    async with database.tables() as tables:
        idle, watched, timed = [await play(tables, await open_table(tables), "round") for _ in range(3)]
        await act(tables, timed, settings.set_options, timer=3600)
        async with tables.watch(watched.id):
            monkeypatch.setattr(service, "IDLE_SECONDS", 0)
            await until(lambda: idle.id not in tables.in_memory)
            assert set(tables.in_memory) == {watched.id, timed.id}
        monkeypatch.setattr(service, "IDLE_SECONDS", 600)
        assert (await tables.look(idle.id)).table == idle
        assert (await play(tables, idle, "antes 1gp")).game.pot == 200


@in_a_loop
async def test_a_table_of_ten_thousand_steps_opens_without_replaying_them(sqlite):
    async with sqlite.tables() as tables:
        table = lengthen(tables.store, await open_table(tables), 10_000)
    async with sqlite.tables() as tables:
        with patch.object(applying, "apply_change", wraps=applying.apply_change) as replayed:
            assert (await tables.look(table.id)).table == table
        assert 0 < replayed.call_count < 3 * SNAPSHOT_EVERY
        table = await play(tables, table, "round")
        with patch(
            "tavern_dice.service.history_reader.history",
            side_effect=AssertionError("replayed beside the moves"),
        ):
            record = (await tables.history(table.id)).record
        assert (len(record.steps) > 10_000, record.game) == (True, table.game)
        with pytest.raises(TavernError, match=r"line \d{5}"):
            await tables.open_text(record.to_toml().removesuffix("'''\n") + "round\n'''", HOST)


DAMAGE = [
    'UPDATE entries SET changes = \'[{"kind": "Stepp\' WHERE version = 3',
    'UPDATE entries SET changes = \'[{"kind": "Stepped", "step": {"verb": "rolls"}}]\' WHERE version = 3',
    'UPDATE entries SET changes = \'[{"kind": "Sealed", "secret": "xyz"}]\' WHERE version = 3',
    "DELETE FROM entries WHERE version = 2",
    "UPDATE tables SET snapshot = NULL, opening = 'game = 7' WHERE version = 0",
]


@in_a_loop
async def test_damaged_tables_do_not_stop_the_rest(database, brisk):
    async with database.tables(pace=100) as tables:
        sound, *damaged = [await open_table(tables, npcs=["timid"]) for _ in range(len(DAMAGE) + 1)]
        for table in (sound, *damaged):
            await act(tables, await play(tables, table, "round"), settings.set_options, timer=3600)
    for table, damage in zip(damaged, DAMAGE, strict=True):
        where = (
            damage.replace("version = 0", "id = :id")
            if "tables" in damage
            else f"{damage} AND table_id = :id"
        )
        database.sql(where, id=table.id)
    async with database.tables() as tables:
        await until(lambda: sound.id in tables.in_memory)
        for table in damaged:
            assert [await code_of(work(table.id)) for work in (tables.look, tables.history)] == [
                "damaged"
            ] * 2
        for strange in ("", "\0", "\ud800", "b" * 12, "b" * 999):
            assert await code_of(tables.look(strange)) == "not-found"
        assert (await play(tables, tables.in_memory[sound.id].table, "antes 1gp")).game.pot == 300


@in_a_loop
async def test_nobody_is_told_before_the_commit_and_hanging_up_loses_nothing(database):
    async with database.tables() as tables:
        table, told = await open_table(tables), []
        tables.listeners += [lambda _: 1 / 0, told.append]
        committing, go_on = threading.Event(), threading.Event()
        sa.event.listen(tables.store.engine, "commit", lambda _: (committing.set(), go_on.wait(30)))
        mover = asyncio.create_task(play(tables, table, "round"))
        await until(committing.is_set)
        assert (told, mover.done(), tables.in_memory[table.id].table) == ([], False, table)
        mover.cancel()
        go_on.set()
        assert (await until(lambda: told))[0].table == tables.store.load(table.id)


@in_a_loop
@pytest.mark.parametrize("arrived", [True, False])
async def test_a_commit_whose_answer_is_lost_is_acknowledged_and_made_once(postgresql, arrived):
    async with postgresql.tables() as tables:
        table, dialect = await play(tables, await open_table(tables), "round"), tables.store.engine.dialect

        def lose_the_answer(connection):
            del dialect.do_commit
            if arrived:
                connection.commit()
            connection.driver_connection.close()
            raise dialect.loaded_dbapi.OperationalError("server closed the connection unexpectedly")

        dialect.do_commit = lose_the_answer
        table = await play(tables, table, "antes 1gp")
        assert (tables.store.load(table.id), table.game.pot) == (table, 200)


@in_a_loop
async def test_an_npc_tries_again_when_its_step_could_not_be_saved(sqlite, monkeypatch):
    monkeypatch.setattr(turn_scheduler, "RETRY_SECONDS", 0.01)
    async with sqlite.tables() as tables:
        table = await open_table(tables, people=(), npcs=["timid"] * 2)
        sqlite.sql(
            "CREATE TRIGGER no INSERT ON entries WHEN NEW.version = 3 BEGIN SELECT RAISE(FAIL, 'no'); END"
        )
        await play(tables, table, "round")
        await until(lambda: tables.in_memory[table.id].fault)
        sqlite.sql("DROP TRIGGER no")
        await until(lambda: tables.in_memory[table.id].table.game.rounds)
        assert read_record((await tables.history(table.id)).record.to_toml()).game.rounds == 1
