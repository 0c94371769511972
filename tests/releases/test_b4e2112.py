"""What release b4e2112 stored opens as it did."""

import csv
import json
import re
import shutil

import pytest

from tavern_dice import load_record
from tests.support.helpers import ROOT, coins, run
from tests.support.releases import FIRST as RELEASE
from tests.support.releases import PATIENT, assert_holds, lay_down, released
from tests.support.tavern import Hosted, ok, running

SERVED, REPLAYED = released(RELEASE, "served"), released(RELEASE, "replayed")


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
    lay_down(RELEASE, sqlite, snapshots)
    with running(sqlite.folder, setup=PATIENT) as tavern:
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
