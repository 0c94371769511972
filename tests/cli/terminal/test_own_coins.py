"""A setting's coins, debts, Pause and an evening's end, at a terminal."""

import re

from tavern_dice import load_record
from tavern_dice.core.bank import Debt
from tests.support.helpers import run

GOLD = re.compile(r"\b\d*[gsc]p\b")


def test_a_game_in_crowns_keeps_its_debts_and_its_tournament_across_a_resume(tmp_path):
    path = tmp_path / "game.toml"
    lines = [
        "Ada: lends 2 crowns to Bram",
        "rules pittance = 3d",
        "first to 9 wins for 1GC",
        "pause",
        "scene",
        "?",
        "",
    ]
    options = ["--den", "sleeping-goose", "--coins", "crowns", "--player", "Ada", "--player", "Bram: 3GC 1d"]
    first = run("play", *options, "--record", path, typed="\n".join([*lines, "quit"]))
    assert "Paused. Type any change" in first.stdout
    again = run("play", "--resume", path, typed="Bram: repays 5ss to Ada\nno end\nquit")
    assert "First to 9 wins. The prize is 1GC." in again.stdout
    game = load_record(path).game
    assert (game.bank.debts, game.rules.pittance, game.player("The house").coin) == (
        (Debt("Bram", "Ada", 420),),
        3,
        0,
    )
    told = run("replay", path).stdout
    assert "Bram owes Ada 1GC 15ss." in told
    assert GOLD.findall(first.stdout + again.stdout + told + path.read_text("utf-8")) == []


def test_the_referee_and_the_lab_take_a_settings_coins(tmp_path):
    options = ["--coins", "credits", "--player", "Ada", "--player", "Tom", "--record", tmp_path / "game.toml"]
    (chat := tmp_path / "chat.txt").write_text("Ada: The ante is twenty credits.\n")
    refereed = run("referee", "knucklebones", *options, "--transcript", chat, typed="?\nquit\n").stdout
    assert "40 credits" in refereed
    simulated = run(
        "simulate", "--den", "deep-seam", "--coins", "dollars", "--evenings", 6, "--workers", 1
    ).stdout
    assert "$" in simulated
    assert GOLD.findall(refereed + simulated) == []
