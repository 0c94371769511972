"""Backing up while serving, restoring, and opening what earlier releases saved."""

import json
import os
import random
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tavern_dice import TavernError, load_record
from tavern_dice.fair_dice.verifying import verify
from tavern_dice.storage.backups import back_up, restore
from tavern_dice.storage.database import DATABASE_FILE
from tavern_dice.table.actions import settings
from tavern_dice.table.keys import Caller
from tests.support.databases import Database
from tests.support.helpers import CASES, COMMAND, run
from tests.support.seated import act, add_randomness, open_table, play, play_round
from tests.support.tavern import eventually

RELEASES = sorted(path.parent for path in CASES.glob("releases/*/tables.json"))
GAME = ("rounds", "turn", "pot", "players", "board")


def test_a_backup_made_under_play_is_restored_to_a_table_that_plays_on(database, tmp_path):
    safe, restored, done = tmp_path / "café", tmp_path / "restored", threading.Event()
    with database.serving() as tavern, ThreadPoolExecutor(1) as pool:
        table = tavern.table("knucklebones", "Ada", "Bram", rules={"ante": "1cp"})
        seen = {}

        def keep_playing():
            while not done.wait(0.02):
                view = table.play(table.look()["moves"][0])
                seen[view["version"]] = view

        playing = pool.submit(keep_playing)
        earliest = eventually(lambda: max(seen, default=0))
        saved = run("backup", f"{safe}/", *database.options)
        done.set()
        playing.result()
        assert "Saved 1 table to" in saved.stdout, saved.stderr
        (file,) = safe.iterdir()
        assert "Restored 1 table" in run("backup", "--restore", file, "--data", restored).stdout
        tavern.options = ("--data", restored)
        tavern.restart()
        now = table.look()
        then = seen[now["version"] - 1]
        assert then["version"] >= earliest
        assert [now[key] for key in GAME] == [then[key] for key in GAME]
        assert now["seal"]["hash"] != then["seal"]["hash"], "that secret came out after the backup"
        assert table.play(now["moves"][0])["version"] > now["version"]


@pytest.mark.asyncio
async def test_restoring_keeps_the_dice_checkable_and_replaces_nothing(database, tmp_path):
    file, source = tmp_path / "backup", type(database)(tmp_path / "source")
    async with source.tables() as tables:
        table = await play(
            tables, await add_randomness(tables, await open_table(tables)), "round; antes 1gp; rolls"
        )
        tables.store.set_setting("owners", "someone")
        assert back_up(source.folder, None, file) == 1
    kept = file.read_bytes()
    assert restore(file, database.folder, database.url) == 1
    async with database.tables() as tables:
        again = await add_randomness(tables, (await tables.look(table.id)).table)
        again = await play_round(tables, again, random.Random(1))
        assert [checked.verdict for checked in verify((await tables.history(table.id)).record)] == [
            "verified"
        ]
        with pytest.raises(TavernError, match="holds 1 table already"):
            restore(file, database.folder, database.url)
        with pytest.raises(TavernError, match="is there already"):
            back_up(database.folder, database.url, file)
        assert (tables.store.load(table.id), tables.store.setting("owners")) == (again, "someone")
    assert file.read_bytes() == kept


def run_unprivileged(*arguments):
    """Root may write anywhere, until it gives up that right."""
    as_anyone = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    return subprocess.run([*as_anyone, *COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8")


def settings_in(backup):
    restore(backup, backup.with_suffix(".restored"), None)
    return Database(backup.with_suffix(".restored")).sql("SELECT name, value FROM settings")


@pytest.mark.skipif(os.name == "nt", reason="On Windows a folder's mode does not stop files being made in it")
@pytest.mark.parametrize("left", [(), ("-wal",), ("-wal", "-shm")], ids=["stopped", "copied", "killed"])
def test_a_read_only_folder_is_backed_up_whole(sqlite, tmp_path, left):
    folder = tmp_path / "read-only"
    with sqlite.store() as store:
        store.set_setting("last", "only in the log, until the database is closed")
        if left:
            shutil.copytree(sqlite.folder, folder)
    if not left:
        shutil.copytree(sqlite.folder, folder)
    if "-shm" not in left:
        (folder / f"{DATABASE_FILE}-shm").unlink(missing_ok=True)
    files = {path: path.read_bytes() for path in folder.iterdir()}
    assert len(files) == 1 + len(left)
    for path in (*files, folder):
        path.chmod(0o500)
    saved = run_unprivileged("backup", tmp_path / "backup", "--data", folder)
    folder.chmod(0o700)
    assert "Saved 0 tables" in saved.stdout, saved.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == files
    assert settings_in(tmp_path / "backup") == sqlite.sql("SELECT name, value FROM settings") != []


def test_a_database_that_wakes_as_it_is_copied_is_read_in_place(sqlite, tmp_path, monkeypatch):
    with sqlite.store():
        pass
    copy = shutil.copyfile

    def interrupted(*paths):
        monkeypatch.setattr(shutil, "copyfile", copy)
        copy(*paths)
        sqlite.sql("INSERT INTO settings VALUES ('late', 'yes')")

    os.utime(sqlite.folder / DATABASE_FILE, (1e9, 1e9))
    monkeypatch.setattr(shutil, "copyfile", interrupted)
    back_up(sqlite.folder, None, tmp_path / "backup")
    assert settings_in(tmp_path / "backup") == [("late", "yes")]


def test_what_is_no_backup_is_refused_and_nothing_is_made(tmp_path):
    whole, target = (RELEASES[0] / DATABASE_FILE).read_bytes(), tmp_path / "target"
    for content, words in [
        (b"", "not a backup"),
        (b"format = 1\n" * 50, "not a backup"),
        (whole[: len(whole) // 2], "damaged"),
        (whole[:-8192] + bytes(8192), "damaged"),
    ]:
        (tmp_path / "file").write_bytes(content)
        with pytest.raises(TavernError, match=words):
            restore(tmp_path / "file", target, None)
    for missing in (tmp_path / "missing", tmp_path):
        with pytest.raises(TavernError, match="Cannot read"):
            restore(missing, target, None)
    with pytest.raises(TavernError, match="No tables are kept"):
        back_up(target, None, tmp_path / "new")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.asyncio
@pytest.mark.parametrize("snapshots", ["kept", "dropped"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_a_database_of_every_release_opens_and_plays_on(sqlite, release, snapshots):
    sqlite.folder.mkdir()
    shutil.copyfile(release / DATABASE_FILE, sqlite.folder / DATABASE_FILE)
    if snapshots == "dropped":
        sqlite.sql("UPDATE tables SET snapshot = NULL")
    async with sqlite.tables(pace=0) as tables:
        for table_id, then in json.loads((release / "tables.json").read_text(encoding="utf-8")).items():
            table, record = tables.store.load(table_id), (await tables.history(table_id)).record
            assert table.game.summary().items() >= then["summary"].items()
            assert [checked.verdict for checked in verify(record)] == then["verdicts"]
            assert Caller.at(table, then["keys"]) == Caller(True, tuple(then["seats"]))
            table = await act(tables, table, settings.set_options, timer=0)
            assert (await play(tables, table, then["next"])).moved > table.moved


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_record_of_every_release_replays_and_verifies(release):
    (then, *_) = json.loads((release / "tables.json").read_text(encoding="utf-8")).values()
    record = load_record(release / "record.toml")
    assert record.game.summary().items() >= then["summary"].items()
    assert [checked.verdict for checked in verify(record)] == then["verdicts"]
