"""Contests and the lively rules at a terminal, and a contest under the referee."""

from tavern_dice import load_record
from tests.support.helpers import coins, run


def test_contests_are_played_at_the_prompt_and_resumed(tmp_path):
    path = tmp_path / "game.toml"
    players = ["--player", "Ada", "--player", "Bram", "--player", "Cole", "--den", "harvest-feast"]
    lines = [
        "contests",
        "Ada: challenges Bram to arm wrestling for 1gp",
        "Bram: enters",
        "Cole: backs Ada with 1gp",
    ]
    first = run("play", *players, "--record", path, typed="\n".join([*lines, "", "20", "1", "quit"]))
    assert "contest sheaf tying" in first.stdout
    assert "Arm wrestling is unfinished" in first.stdout
    lines = ["9", "8", "contest called named Liar's Dice", "Ada: enters", "Cole: enters", "", "Dora", "cole"]
    again = run(
        "play", "--resume", path, typed="\n".join([*lines, "contest rat race", "", "lively off", "quit"])
    )
    for told in ("Ada wins Arm wrestling", '"Dora" is not in this', "Cole wins Liar's Dice", "wins Rat race"):
        assert told in again.stdout
    game = load_record(path).game
    assert (game.contest, game.rules.is_lively, sum(coins(game))) == (None, False, 8400)


def test_the_referee_takes_a_contests_steps_from_the_roller(tmp_path):
    path = tmp_path / "game.toml"
    opening = ["contest tug for 2gp named Arm wrestling", "Ada: enters", "Tom: enters", "contest begins"]
    lines = [*opening, "Ada: checks", "Ada: checks 19", "Tom: checks 2", "15", "3", "quit"]
    options = ["--player", "Ada", "--player", "Tom", "--record", path, "--preset", "lively"]
    said = run("referee", "devil-fives", *options, typed="\n".join(lines)).stdout
    assert "Give the total that was rolled" in said
    assert coins(load_record(path).game) == [5200, 4800]


def test_tries_for_names_a_mark_and_not_a_cheats_face():
    lines = ["Ada: challenges Bram to log tossing", "Bram: enters", "", "tries for 9", "quit"]
    players = ["--player", "Ada", "--player", "Bram", "--den", "harvest-feast"]
    said = run("play", *players, typed="\n".join(lines)).stdout
    assert "Ada tries for 9." in said
