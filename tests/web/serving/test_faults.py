"""The real server process, killed, flooded, and denied its disk."""

import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

import psutil
import pytest

from tavern_dice import read_record
from tests.support.soak import soak
from tests.support.tavern import Hosted, eventually, ok, refused


def next_table(socket):
    return json.loads(socket.recv(30))["table"]


def test_kills_under_play_lose_nothing(database):
    witnesses = asyncio.run(soak(database.folder, database.url or "", kills=2, tables=4))
    with database.store() as store:
        assert [fault for witness in witnesses for fault in witness.audit(store)] == []
        # The audit itself must be able to fail.
        lost = witnesses[0]
        database.sql("UPDATE tables SET snapshot = NULL")
        database.sql("DELETE FROM entries WHERE version > :version", version=max(lost.acknowledged))
        faults = " ".join(lost.audit(store))
    assert "was lost" in faults
    assert "was shown, but" in faults


def test_fifty_copies_of_a_move_act_once(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram")
    version, together = table.play("round; antes 1gp; rolls; rolls")["version"], Barrier(50)

    def post(_):
        together.wait(30)
        return table.call("POST", "/moves", table.keys["Ada"], version=version, move="raises 1gp").status_code

    with ThreadPoolExecutor(50) as pool:
        assert sorted(pool.map(post, range(50))) == [200, *[409] * 49]
    assert (table.look()["version"], table.look()["pot"]) == (version + 1, 300)


@contextmanager
def no_file_may_reach(size, tavern):
    server = psutil.Process(tavern.process.pid)
    was = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (size, was[1]))
    yield
    server.rlimit(psutil.RLIMIT_FSIZE, was)


def full(database, tavern):
    """There is room for a part of the next entry, which leaves a torn write behind."""
    return no_file_may_reach((database.folder / "tables.sqlite3-wal").stat().st_size + 1000, tavern)


def unwritable(_, tavern):
    return no_file_may_reach(0, tavern)


@contextmanager
def locked(database, _):
    with database.connection() as connection:
        connection.exec_driver_sql(
            "LOCK TABLE entries IN EXCLUSIVE MODE" if database.url else "BEGIN IMMEDIATE"
        )
        yield


@contextmanager
def read_only(database, _):
    database.sql(f"ALTER DATABASE {database.name} SET default_transaction_read_only = on")
    database.drop_connections()
    yield
    database.sql(f"SET TRANSACTION READ WRITE; ALTER DATABASE {database.name} RESET ALL")
    database.drop_connections()


def test_a_move_that_cannot_be_saved_is_refused_unseen_and_play_goes_on(database):
    disk = {full: "disk", unwritable: "disk"} if sys.platform == "linux" else {}
    faults = {locked: "lock", **({read_only: "read-only"} if database.url else disk)}
    with database.serving() as tavern:
        for fault, words in faults.items():
            table = tavern.table("knucklebones", "Ada", "Bram")
            before = table.play("round")
            with table.socket() as socket:
                assert next_table(socket) == before
                with fault(database, tavern), ThreadPoolExecutor(5) as pool:
                    for answer in pool.map(table.move, ["antes 2gp"] * 5, [table.keys["Ada"]] * 5):
                        assert words in refused(answer, 503, "not-saved")
                    assert table.look() == before
                after = table.play("antes 1gp")
                assert (next_table(socket), after["pot"]) == (after, 200)
        tavern.restart()
        assert table.look() == after
        assert "Moves are being saved again" in tavern.errors.read_text()


def test_a_damaged_table_is_refused_in_words_and_the_rest_play_on(sqlite):
    with sqlite.serving() as tavern:
        sound, damaged = (tavern.table("devil-fives", "Ada", "Bram") for _ in range(2))
        damaged.hosting("PATCH", "", timer=600)
        damaged.play("round")
        tavern.kill()
        sqlite.sql("UPDATE entries SET changes = '[{' WHERE table_id = :id AND version = 2", id=damaged.id)
        tavern.start()
        for path in ("", "/record", "/ledger"):
            assert "damaged" in refused(damaged.get(path), 503, "damaged")
        with damaged.socket() as socket:
            assert json.loads(socket.recv(30))["code"] == "damaged"
        assert sound.play("round; spins")["turn"]
        listing = ok(tavern.call("GET", "/api/server/tables", tavern.owner))["tables"]
        assert [table["title"] for table in listing] == ["Devil Fives", "A damaged table"]


def test_two_servers_share_a_table_and_killing_one_loses_nothing(database):
    with database.serving("--pace", 10) as one, database.serving() as other:
        here = one.table("knucklebones", "Ada")
        there = Hosted(other, {"id": here.id, "host_key": here.host})
        there.sit("Bram")
        with here.socket() as ada, there.socket() as bram:
            assert next_table(ada) == next_table(bram)
            for table, move in ((here, "round"), (here, "antes 1gp"), (here, "rolls"), (there, "rolls")):
                assert table.play(move) == next_table(ada) == next_table(bram)
        npcs = one.table("devil-fives")
        for _ in range(2):
            npcs.hosting("POST", "/npcs", style="timid")
        assert npcs.play("round")["automatic"]
        last = here.play("raises 1gp")
        one.kill()
        assert there.look() == last
        assert there.play("out")["winner"] == "Ada"
        # Reading the record does not wake the table, so the survivor must find it by itself.
        eventually(lambda: read_record(other.call("GET", f"{npcs.path}/record").text).game.rounds, 60)
        ok(other.call("GET", "/api/server/tables", one.owner))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_sigterm_shuts_the_tavern_cleanly(fresh_tavern):
    table = fresh_tavern.table("devil-fives", "Ada", "Bram")
    before = table.play("round")
    with table.socket() as socket:
        next_table(socket)
        fresh_tavern.process.terminate()
        fresh_tavern.process.join(30)
        assert fresh_tavern.process.exitcode == 0
    assert "Every table is saved" in fresh_tavern.printed.read_text()
    assert not (fresh_tavern.folder / "tables.sqlite3-wal").exists()
    assert fresh_tavern.errors.read_text() == ""
    fresh_tavern.restart()
    assert table.look() == before
