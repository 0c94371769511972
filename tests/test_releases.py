"""What release b4e2112 offered, served and stored, as that release itself wrote it down."""

import csv
import inspect
import json
import re
import shutil

import pytest

import tavern_dice
from tavern_dice import load_record
from tavern_dice.core.events import event_kinds
from tavern_dice.registry import games
from tests.support.helpers import CASES, ROOT, coins, command_after, run
from tests.support.tavern import Hosted, ok, running

RELEASE = CASES / "releases" / "b4e2112"
CORRECTED = {
    "change: ante is now 2gp, max_ante is now 4gp and max_raise is now 2gp.": (
        "change. Ante: 2gp. Highest ante: 4gp. Highest raise: 2gp."
    ),
    "6gp 4sp, with silver ring": "5gp 4sp and silver ring",
    '"leads": true, "count_off": [4]': '"leads": false, "count_off": [4]',
}
"""What was wrong, or badly put, and has been corrected since."""


def released(name):
    text = (RELEASE / f"{name}.json").read_text("utf-8")
    for then, now in CORRECTED.items():
        text = text.replace(then, now)
    return json.loads(text)


OFFERED, SERVED, REPLAYED = map(released, ("offered", "served", "replayed"))


def cut_to(now, then):
    """Today's JSON without the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return pytest.approx(now, rel=1e-12) if isinstance(now, float) else now


def assert_holds(now, then):
    assert cut_to(now, then) == then


def test_every_library_name_keeps_its_attributes_and_arguments():
    for path, then in OFFERED["library"].items():
        found = tavern_dice
        for name in path.split("."):
            found = getattr(found, name)
        if then is not None:
            now = [
                [p.name, p.kind.name, p.default is not p.empty]
                for p in inspect.signature(found).parameters.values()
            ]
            assert now[: len(then)] == then, path
            assert all(optional for *_, optional in now[len(then) :]), path


def test_every_event_keeps_its_kind_and_facts():
    kinds = [kind for game in games() for kind in event_kinds(game)]
    now = {kind.__struct_config__.tag: set(kind.__struct_fields__) for kind in kinds}
    assert [kind for kind, facts in OFFERED["events"].items() if not now[kind].issuperset(facts)] == []


@pytest.mark.parametrize("command", OFFERED["commands"])
def test_every_command_keeps_its_flags(command):
    shown = run(command, "--help").stdout.replace(",", " ").split()
    assert set(OFFERED["commands"][command]) <= set(shown)


def test_every_route_keeps_what_it_takes(tavern):
    described = ok(tavern.call("GET", "/openapi.json"))
    for route, then in OFFERED["routes"].items():
        method, path = route.split()
        call = described["paths"][path][method.lower()]
        now = {parameter["name"] for parameter in call.get("parameters", ())}
        if body := call.get("requestBody", {}).get("content", {}).get("application/json"):
            now |= set(
                described["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]]["properties"]
            )
        assert now >= set(then), route


@pytest.mark.parametrize("name", REPLAYED)
def test_a_record_reads_as_it_did(name):
    record = load_record(RELEASE / name)
    verdicts = [
        checked["verdict"] for checked in json.loads(run("verify", RELEASE / name, "--json").stdout)["rounds"]
    ]
    now = {**record.game.summary(), "steps": list(map(str, record.steps)), "verdicts": verdicts}
    assert_holds(now, REPLAYED[name])


def test_a_referees_bookmark_resumes_where_it_stopped(tmp_path):
    saved = shutil.copyfile(RELEASE / "refereed.toml", tmp_path / "game.toml")
    (chat,) = (ROOT / "tests").rglob("evening.txt")
    run("referee", "knucklebones", "--resume", "--record", saved, "--transcript", chat)
    assert coins(load_record(saved).game) == [4050, 4450, 6500]


def without_rules_prose(tavern):
    """The highest ante has since gained a value, which its description names."""
    tavern = json.loads(json.dumps(tavern))
    highest = next(rule for rule in tavern["rules"]["knucklebones"] if rule["name"] == "max_ante")
    del highest["help"], highest["takes"]
    return tavern


@pytest.mark.parametrize("snapshots", ["kept", "dropped"])
def test_a_database_is_served_as_it_was_and_plays_on(sqlite, snapshots):
    sqlite.folder.mkdir()
    shutil.copyfile(RELEASE / "tables.sqlite3", sqlite.folder / "tables.sqlite3")
    if snapshots == "dropped":
        sqlite.sql("UPDATE tables SET snapshot = NULL")
    # The turn timer ran out long ago, and would move while the answers are compared.
    patient = "from tavern_dice.service import turn_scheduler as s; s.GRACE_SECONDS = 600"
    with running(sqlite.folder, command=command_after(patient)) as tavern:
        assert_holds(ok(tavern.call("GET", "/api/tavern")), without_rules_prose(SERVED["tavern"]))
        assert_holds(ok(tavern.call("GET", "/api/server/tables", SERVED["owner_key"])), SERVED["listing"])
        for name, then in SERVED["tables"].items():
            table = Hosted(tavern, then)
            table.keys = then["keys"]
            for path, answer in then["answers"].items():
                got = table.get(path)
                if path.endswith(".csv"):
                    then_rows = list(csv.reader(answer.splitlines()))
                    assert [
                        row[: len(then_rows[0])] for row in csv.reader(got.text.splitlines())
                    ] == then_rows
                else:
                    assert_holds(got.text if isinstance(answer, str) else got.json(), answer)
            record = re.sub("^# table: .*\n", "", table.get("/record").text)
            assert record == (RELEASE / f"{name}.toml").read_text("utf-8")
            with table.socket() as socket:
                assert_holds(json.loads(socket.recv(30))["log"], then["log"])
                socket.send(json.dumps({"keys": [table.host, *table.keys.values()]}))
                assert_holds(json.loads(socket.recv(30)), then["you"])
            before = table.hosting("PATCH", "", closed=False)
            assert ok(table.move(before["moves"][0], table.host))["moved"] > before["moved"]
