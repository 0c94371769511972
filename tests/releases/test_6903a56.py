"""What release 6903a56 stored opens as it did, and whatever was waiting in it goes on."""

import json
import shutil
import sqlite3
from contextlib import closing
from typing import get_args

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tavern_dice import load_record, read_record
from tavern_dice.storage import schema
from tavern_dice.storage.upgrading import is_current
from tavern_dice.table.stored.journal import Change
from tests.support.helpers import run
from tests.support.pocket import InAPocket
from tests.support.releases import PATIENT, RELEASES, assert_holds, lay_down, released
from tests.support.releases import SECOND as RELEASE
from tests.support.tavern import Hosted, eventually, ok, running

SERVED, IN_A_POCKET = released(RELEASE, "served"), released(RELEASE, "pocket")
TAGS = 24
"""How many kinds of change a journal could hold by this release."""


def without_the_miscounted_line(summaries):
    """That release counted a standing stake as a loss."""
    cards = {summary["name"]: dict(summary["lines"]) for summary in summaries}
    return {
        name: card | {"Came with": ""} if "Still at stake" in card else card for name, card in cards.items()
    }


def assert_answers(tavern, key, answers):
    for path, then in answers.items():
        answer = tavern.call("GET", path, key)
        now = answer.text if isinstance(then, str) else answer.json()
        if path.endswith("/summaries"):
            assert_holds(*map(without_the_miscounted_line, (now, then)))
        else:
            assert_holds(now, then)


def assert_all_is_there(tavern, frozen):
    for then in frozen["tables"].values():
        assert_answers(tavern, then["host_key"], then["answers"])
        keys = [then["host_key"], *then["keys"].values()]
        state = ok(Hosted(tavern, then).call("POST", "/state", keys=keys))
        assert_holds(state, {"log": then["log"], "you": then["you"]})
    for owned in frozen["owned"]:
        assert_answers(tavern, owned["key"], owned["answers"])


def assert_chat_games_go_on(tavern, owned):
    """Their rulings outlast a reading from the start."""
    for listed in owned["answers"]["/api/chats"]:
        path = f"/api/chats/{listed['id']}"
        ok(tavern.call("POST", f"{path}/aliases", owned["key"], speaker="Lady A", player="Ada"))
        assert tavern.call("GET", f"{path}/record").text == owned["answers"][f"{path}/record"]


def test_the_frozen_journals_hold_every_kind_of_change():
    found = set()
    for release in RELEASES:
        with closing(
            sqlite3.connect(f"{(release / 'tables.sqlite3').as_uri()}?immutable=1", uri=True)
        ) as frozen:
            entries = frozen.execute("SELECT changes FROM entries")
            found |= {change["kind"] for (changes,) in entries for change in json.loads(changes)}
    assert len(found) == TAGS
    assert found <= {kind.__struct_config__.tag for kind in get_args(Change)}


@pytest.mark.parametrize("snapshots", ["kept", "dropped"])
def test_a_database_is_served_as_it_was_and_what_waited_goes_on(sqlite, snapshots):
    lay_down(RELEASE, sqlite, snapshots)
    with running(sqlite.folder, setup=PATIENT) as tavern:
        assert_answers(tavern, SERVED["owner_key"], SERVED["listings"])
        assert_all_is_there(tavern, SERVED)
        for owned in SERVED["owned"]:
            assert_chat_games_go_on(tavern, owned)

        then = SERVED["tables"]["den"]
        table, waiting = Hosted(tavern, then), then["you"]["scene"]
        table.hosting("POST", "/ruling", ruling="dropped")
        table.hosting("POST", "/cards/answer", name="Bram", approved=True, mark=waiting["cards"][0]["mark"])
        table.hosting("POST", "/requests/answer", request=waiting["requests"][0]["id"], agrees=True)
        table.play("abandon")
        eventually(lambda: table.look()["moves"])
        stakes = table.look()["scene"]["stakes"]
        assert [stake["player"] for stake in stakes] == ["One-Eyed Sal", "Ada", "Zoë"]
        assert read_record(table.get("/record").text).game.player("Bram").coin < 1200


def test_a_backup_is_restored_with_its_dens_and_chat_games(database):
    assert (
        "Restored 4 tables"
        in run("backup", "--restore", RELEASE / "tables.sqlite3", *database.options).stdout
    )
    with database.serving(setup=PATIENT) as tavern:
        for owned in SERVED["owned"]:
            assert_answers(tavern, owned["key"], owned["answers"])
        for then in SERVED["tables"].values():
            ledgers = {path: answer for path, answer in then["answers"].items() if "ledger" in path}
            assert_answers(tavern, None, ledgers)


def test_a_pocket_database_opens_whole_and_plays_on(tmp_path):
    pocket = InAPocket(shutil.copyfile(RELEASE / "pocket.sqlite3", tmp_path / "pocket.sqlite3"))
    assert_all_is_there(pocket, IN_A_POCKET)
    assert_chat_games_go_on(pocket, *IN_A_POCKET["owned"])
    assert Hosted(pocket, IN_A_POCKET["tables"]["sealed"]).play("rolls; out")["rounds"] == 2
    with pocket.server.engine.connect() as connection:
        assert is_current(connection)
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    pocket.kill()


def test_a_terminals_game_resumes_with_its_scene(tmp_path):
    saved = shutil.copyfile(RELEASE / "terminal.toml", tmp_path / "game.toml")
    assert_holds(load_record(saved).game.summary(), released(RELEASE, "replayed")["terminal.toml"])
    run("play", "--resume", saved, typed=f"abandon\nyes\nsave den {tmp_path / 'den.toml'}\nquit\n")
    den = (tmp_path / "den.toml").read_text("utf-8")
    assert all(words in den for words in ("The Bilge Rat", "harbour master's seal", "sleight = 3"))
