"""High Die lives only in the tests, and is played everywhere without an edit to the product."""

import ast
import json
import re

import pytest

from tavern_dice import load_record, read_record
from tests.support.helpers import ROOT, coins, run
from tests.support.tavern import ok, refused, running

pytestmark = pytest.mark.usefixtures("third_game")
SOURCE = ROOT / "src" / "tavern_dice"


def test_the_guide_is_the_toys_whole_code():
    guide = (ROOT / "docs" / "add-a-game.md").read_text("utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", guide, re.DOTALL))
    assert code.split() == (ROOT / "tests" / "support" / "high_die.py").read_text("utf-8").split()


def test_in_the_terminal(tmp_path):
    saved = tmp_path / "game.toml"
    options = ["--player", "Ada", "--player", "Tom", "--stake", "2gp", "--real-dice", "--record", saved]
    shown = run("play", "High Die", *options, typed="3\n?\nagain\n8\n7\nho\n").stdout
    assert re.search(r"push +2gp +throw again", shown)
    assert "Ada has the highest die.\nAda wins 6gp." in shown
    assert coins(load_record(saved).game) == [5200, 4800]
    assert "--stake" in run("play", "--help").stdout
    assert "The highest d8" in run("rules", "high-die").stdout
    assert "does not know High Die" in run("odds", "high-die").stderr


def test_in_chat(tmp_path):
    chat, saved = tmp_path / "chat.txt", tmp_path / "game.toml"
    chat.write_text("Ada: Roll 1d8: 3 = Total: 3\nAda: I hold.\nTom: Roll 1d8: 5 = Total: 5\nTom: Hold!")
    run("referee", "high-die", "--player", "Ada", "--player", "Tom", "--transcript", chat, "--record", saved)
    assert coins(load_record(saved).game) == [4900, 5100]


def test_over_http_with_npcs_and_across_a_restart(tmp_path):
    with running(tmp_path) as tavern:
        table = tavern.table("high-die", "Ada", rules={"stake": "5sp"})
        table.hosting("POST", "/npcs", style="sharp")
        assert table.play("round; rolls")["moves"] == ["pushes", "holds"]
        refused(table.call("PATCH", "", table.host, coach=True), 422, "illegal")
        tavern.restart()
        seen = table.finish_round()
        assert "highest" in seen["outcome"]
        assert seen.items() >= read_record(table.get("/record").text).game.summary().items()
        assert sum(account["net"] for account in ok(table.get("/ledger"))["accounts"]) == -seen["temple"]


def test_in_the_lab_on_two_workers():
    report = json.loads(
        run("simulate", "high-die", "--rounds", 1200, "--workers", 2, "--seed", 1, "--json").stdout
    )
    assert report["rounds"] == 1200
    assert 400 < report["results"]["pot"]["mean"]["mean"] < 800


@pytest.mark.parametrize("game", ["devil_fives", "knucklebones"])
def test_at_most_five_files_outside_a_games_folders_import_it(game):
    def imports_it(path):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        return any(
            game in ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)
        )

    importers = [path for path in SOURCE.rglob("*.py") if imports_it(path)]
    assert importers
    assert len([path for path in importers if game not in path.parts]) <= 5
