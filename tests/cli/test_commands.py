import json
import re

import pytest

import tavern_dice
from tavern_dice.registry import games
from tests.support.helpers import CASES, ROOT, run


def test_replay_prints_the_json():
    path = CASES / "legal" / "ring-in-the-offering.toml"
    assert (
        json.loads(run("replay", path, "--json").stdout).items()
        >= json.loads(path.with_suffix(".json").read_text()).items()
    )


def test_replay_tells_a_story():
    story = " ".join(run("replay", CASES / "legal" / "two-pair-beats-three.toml").stdout.split())
    assert "but Two pair beats Three of a kind. Bram wins 2gp." in story
    assert "Ada -1gp has 49gp" in story


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["replay", CASES / "illegal" / "out-of-turn.toml"], 'line 12: "Cole: rolls 1 2"'),
        (["replay", "nowhere.toml", "--json"], "nowhere.toml"),
        (["hand", "1", "2", "--json"], "five dice"),
        (["hand", "1 2 3 4 11"], "no 11"),
        (["rules", "nucklebones"], 'Did you mean "knucklebones"'),
        (["play", "knucklebones", "--pittance", "1"], "not a house rule of Knucklebones"),
        (["play", "knucklebones", "--max-ant", "1"], "--max-ante"),
        (["play", "devil-fives", "--player", "Ada", "--npc", "ada"], "Two players"),
        (["play", "devil-fives", "--player", "Ada: silver ring"], "worth"),
        (["play", "devil-fives", "--player", "Ada", "--npcs", "0"], "two players"),
        (["play", "knucklebones", "--player", "Ada", "--npcs", "5"], "--seats"),
        (["play", "--resume"], "no saved game"),
        (["repaly"], "replay"),
    ],
)
def test_a_refusal_exits_2_with_only_a_message(arguments, cause):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_hand():
    assert json.loads(run("hand", *"15579", "--json").stdout) == {
        "category": "two-pair",
        "plays": [9, 9, 5, 5, 7],
    }
    shown = run("hand", "0,0,1,2,2").stdout
    assert "Bread Basket, tens over twos" in shown
    assert "wild=10" in shown


@pytest.mark.parametrize("game", games())
def test_rules_fit_an_ascii_console_and_the_docs_are_made_from_them(game):
    shown = run("rules", game.upper(), env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "How to play" in shown
    assert "\\" not in shown
    assert max(map(len, shown.splitlines())) <= 80
    assert run("rules", game, "--markdown").stdout == (ROOT / "docs" / f"{game}.md").read_text("utf-8")


def test_the_readme_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1], {})
    assert "Round 1 begins." in capsys.readouterr().out


def test_every_public_name_exists_and_is_documented():
    docs = (ROOT / "docs" / "library.md").read_text("utf-8")
    for name in tavern_dice.__all__:
        assert getattr(tavern_dice, name).__name__ == name
        assert f"`{name}" in docs


@pytest.mark.parametrize(
    "usage", ["play [GAME]", "advise RECORD|QUESTION", "hand DICE", "replay RECORD", "backup [FILE]"]
)
def test_help_shows_each_argument_plainly(usage):
    command, argument = usage.split()
    shown = run(command, "--help").stdout
    assert shown.startswith(f"Usage: tavern-dice {command} [OPTIONS] {argument}\n")
    assert "Arguments:" in shown
    assert not re.search(r"<[a-z]", shown)
