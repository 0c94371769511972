"""Checkable dice: the scheme, the secret's life, and `verify`."""

import hashlib
import json
import random
import re
from collections import Counter
from unittest.mock import patch

import pytest
from msgspec.structs import replace
from websockets.sync.client import connect

from tavern_dice import read_record
from tavern_dice.fair_dice.seals import SealedSource, hash_of
from tavern_dice.fair_dice.verifying import verify
from tavern_dice.npcs.styles import npc_step
from tavern_dice.registry import games
from tavern_dice.table.actions import house_rules
from tavern_dice.table.actions.take_backs import undo
from tests.support.helpers import CASES, ROOT, run
from tests.support.seated import HOST, act, add_randomness, open_table, play, play_round
from tests.support.tavern import ok, refused

VECTORS = json.loads((CASES / "seal-vectors.json").read_text(encoding="utf-8"))
PAGE = (ROOT / "docs" / "checkable-dice.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]


def verdicts(record):
    return [checked.verdict for checked in verify(read_record(record) if isinstance(record, str) else record)]


async def exported(tables, table):
    return (await tables.history(table.id)).record.to_toml()


def picks(secret, randomness, number, among, count):
    source = SealedSource(secret, tuple(randomness), number)
    return [source.randrange(among) for _ in range(count)]


@pytest.mark.parametrize("v", VECTORS)
def test_vectors(v):
    assert hash_of(v["secret"]) == v["hash"]
    assert picks(v["secret"], v["randomness"], v["number"], v["among"], len(v["picks"])) == v["picks"]


def test_the_vectors_in_the_docs():
    named = dict(re.findall(r"^(\w+) += ([0-9a-f]{32,64})$", PAGE, re.MULTILINE))
    assert hash_of(named["secret"]) == named["hash"]
    rows = re.findall(r"^\| (none|[AB, ]+) \| (\d+) \| (\d+) \| ([\d ]+) \|$", PAGE, re.MULTILINE)
    assert len(rows) == 7
    for given, number, among, wanted in rows:
        randomness, wanted = (
            [named[name] for name in re.findall("[AB]", given)],
            list(map(int, wanted.split())),
        )
        assert picks(named["secret"], randomness, int(number), int(among), len(wanted)) == wanted


@pytest.mark.parametrize("among", range(1, 11))
def test_every_pick_has_as_many_bytes_as_every_other(among):
    with patch("hmac.digest", return_value=bytes(reversed(range(256)))):
        counts = Counter(picks("00" * 32, (), 1, among, 256 // among * among))
    assert counts == dict.fromkeys(range(among), 256 // among)


@pytest.mark.asyncio
@pytest.mark.parametrize("game", games())
async def test_each_kind_of_round_gets_its_verdict(sqlite, game):
    async with sqlite.tables() as tables:
        rng, table = random.Random(1), await open_table(tables, game)
        table = await play_round(tables, await add_randomness(tables, table), rng)
        table = await play_round(tables, table, rng)
        table = await play(tables, await add_randomness(tables, table), "round; abandon")
        table = await play_round(tables, await act(tables, table, house_rules.set_dice, "loadable"), rng)
        table = await play(tables, await act(tables, table, house_rules.set_dice, "real"), "round; abandon")
        table = await play(tables, await act(tables, table, house_rules.set_dice, "thrown"), "round")
        text = await exported(tables, table)
    assert verdicts(text) == ["verified", "server-only", "verified", *["unverifiable"] * 3]
    assert table.sealing.seal.hash in text
    assert table.sealing.seal.secret not in text


@pytest.mark.asyncio
@pytest.mark.parametrize("game", games())
async def test_any_one_die_or_spin_that_is_changed_is_named(sqlite, game):
    async with sqlite.tables() as tables:
        rng, table = random.Random(2), await open_table(tables, game, ("Ada", "Bram", "Cole"))
        for _ in range(3):
            table = await play_round(tables, await add_randomness(tables, table), rng)
        record = read_record(await exported(tables, table))
    tried = 0
    for at, step in enumerate(record.steps):
        if step.verb == "rolls":
            forged = {
                die + 1: replace(
                    step, dice=(*step.dice[:die], face % record.game.sides + 1, *step.dice[die + 1 :])
                )
                for die, face in enumerate(step.dice)
            }
            shuffled = replace(step, dice=step.dice[::-1])
            assert "altered" not in verdicts(replace(record, steps=(*record.steps[:at], shuffled)))
        elif step.verb == "spins":
            forged = {None: replace(step, target="Ada" if step.target != "Ada" else "Bram")}
        else:
            continue
        for die, forgery in forged.items():
            # Cut short there, since what followed may no longer be legal.
            found = verify(replace(record, steps=(*record.steps[:at], forgery)))[-1]
            assert (found.verdict, found.altered.step, found.altered.die) == ("altered", at + 1, die)
            assert found.altered.sealed == str(step)
            tried += 1
    assert tried >= 9


@pytest.mark.asyncio
async def test_a_round_taken_up_again_gets_a_further_seal(sqlite):
    async with sqlite.tables() as tables:
        rng, table = random.Random(3), await add_randomness(tables, await open_table(tables))
        table = await play(tables, table, "round; antes 1gp; rolls; rolls")
        halfway = await exported(tables, table)
        table = await play(tables, table, "out")
        out = table.revealed.seal.secret
        table = await add_randomness(tables, await act(tables, table, undo, table.version))
        assert table.sealing.seal.secret != out
        table = await play(tables, table, "stays; stays")
        table = await play(tables, table, f"keeps {table.game.round.lap[0].dice[0]}; rolls")
        assert verdicts(await exported(tables, table)) == ["unverifiable"]
        record = read_record(await exported(tables, await play_round(tables, table, rng)))
        assert ([seal.first_throw for seal in record.seals], verdicts(record)) == ([1, 3], ["verified"])

        copy = await play_round(tables, (await tables.open_text(halfway, HOST)).table, rng)
        assert verdicts(await exported(tables, copy)) == ["unverifiable"], "its first secret never came out"
        cut = (await tables.open_text(record.to_toml().partition("steps =")[0], HOST)).table
        cut = await play_round(tables, await act(tables, cut, house_rules.set_dice, "loadable"), rng)
        assert verdicts(await exported(tables, cut)) == ["unverifiable"]


@pytest.mark.asyncio
async def test_no_restart_gives_a_second_throw(database):
    async with database.tables() as tables:
        before = await play(
            tables, await add_randomness(tables, await open_table(tables)), "round; antes 1gp"
        )
        thrown = await play(tables, before, "rolls")
    # As if the server had died between working the throw out and saving it.
    database.sql("DELETE FROM entries WHERE version = :version", version=thrown.version)
    async with database.tables() as tables:
        assert (await play(tables, before, "rolls")).game == thrown.game


@pytest.mark.asyncio
async def test_npcs_are_never_handed_the_secret(sqlite):
    async with sqlite.tables() as tables:
        table = await open_table(tables, people=(), npcs=("timid", "timid"))
        with patch("tavern_dice.scene.drink.npc_step", wraps=npc_step) as npc:
            async with tables.watch(table.id) as watcher:
                await play(tables, table, "round")
                while not (await watcher.next()).table.game.rounds:
                    pass
    assert npc.called
    assert table.sealing.seal.secret not in repr(npc.call_args_list)


def test_the_secret_is_stored_first_and_shown_last(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", rules={"max_ante": "1gp"})
    table.hosting("PATCH", "", coach=True)
    seal = table.look()["seal"]["hash"]
    stored = b"".join(path.read_bytes() for path in tavern.folder.glob("tables.*")).decode("latin-1")
    (secret,) = {
        found
        for found in re.findall(r'"secret":"([0-9a-f]{64})"', stored)
        if hashlib.sha256(bytes.fromhex(found)).hexdigest() == seal
    }
    with connect(f"ws://127.0.0.1:{tavern.port}{table.path}/live", proxy=None) as socket:
        socket.send(json.dumps({"keys": [table.host]}))
        version = table.play("round; rolls; rolls; stays; stays")["version"]
        shown = [socket.recv(20)]
        while json.loads(shown[-1]).get("table", {}).get("version") != version:
            shown.append(socket.recv(20))
    for path in ("", "/record", "/log", "/ledger", "/ledger.csv", "/hint", "/chances"):
        answer = table.call("GET", path, table.host)
        assert answer.is_success
        shown.append(answer.text)
    shown.append(tavern.call("GET", "/api/server/tables", tavern.owner).text)
    assert secret not in "".join(shown)
    refused(table.call("GET", f"/seals/{seal}", table.host), 403, "not-allowed")
    for _ in range(2):
        ok(table.move("abandon", table.host))
        table.play("round")
        assert ok(table.get(f"/seals/{seal}"))["secret"] == secret


def test_randomness_is_taken_once_from_each_seat_until_the_first_throw(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram")
    seal = table.look()["seal"]["hash"]

    def give(name, value, seal=seal):
        return table.call("POST", "/randomness", table.keys.get(name), seal=seal, value=value * 32)

    refused(give("A spectator", "a"), 401, "no-key")
    refused(give("Ada", ","), 422, "illegal")
    refused(give("Ada", "a", seal="0" * 64), 409, "stale")
    assert ok(give("Ada", "a")) == ok(give("Ada", "a"))
    refused(give("Ada", "b"), 409, "stale")
    table.play("round; spins")
    refused(give("Bram", "b"), 409, "stale")
    assert table.look()["seal"]["randomness"] == ["a" * 32]


@pytest.mark.parametrize(
    ("old", "new", "verdict", "words"),
    [
        ("", "", "verified", "randomness from the players"),
        ("rolls 4 3 4 9 7", "rolls 9 7 4 4 3", "verified", ""),
        ("rolls 4 3 4 9 7", "rolls 9 7 4 4 4", "altered", "the 4, of step 2"),
        ("rolls 1 7 8 4 2", "rolls 1 7 8 8 2", "altered", "Die 4, the 8, of step 3"),
        ('secret = "00', 'secret = "10', "altered", "not the one whose hash was shown"),
        ('hash = "63', 'hash = "73', "altered", "step 2"),
        ('["0011', '["1011', "altered", "step 2"),
        ("format = 1", 'format = 1\ndice = "real"', "unverifiable", "real dice"),
        ("round = 1,", "round = 2,", "unverifiable", "without a seal"),
        (f'secret = "{VECTORS[0]["secret"]}", ', "", "unverifiable", "lacks its secret"),
    ],
)
def test_what_tampering_comes_to(old, new, verdict, words):
    assert old in EXAMPLE
    (checked,) = verify(read_record(EXAMPLE.replace(old, new)))
    assert checked.verdict == verdict
    assert words in checked.why


def test_the_command_fails_only_for_an_altered_record(tmp_path):
    file = tmp_path / "game.toml"
    file.write_text(EXAMPLE, encoding="utf-16")
    honest = run("verify", file)
    assert (honest.returncode, honest.stderr) == (0, "")
    assert honest.stdout in PAGE
    unsealed = run("verify", CASES / "legal" / "death-wins.toml", "--json")
    assert (unsealed.returncode, json.loads(unsealed.stdout)["counts"]["unverifiable"]) == (0, 1)
    file.write_text(EXAMPLE.replace("1 7 8 4 2", "1 7 8 8 2"), encoding="utf-8")
    altered = run("verify", file, "--json")
    assert altered.returncode == 1
    assert altered.stderr.removeprefix(str(file)) in PAGE
    assert json.loads(altered.stdout)["rounds"][0]["altered"] == {
        "step": 3,
        "throw": 2,
        "die": 4,
        "written": "Bram: rolls 1 7 8 8 2",
        "sealed": "Bram: rolls 1 7 8 4 2",
    }
    file.write_text(EXAMPLE.replace('hash = "63', 'hash = "'), encoding="utf-8")
    damaged = run("verify", file)
    assert (damaged.returncode, damaged.stdout) == (2, "")
    assert "seals of the dice are damaged" in damaged.stderr
