"""`advise` and `odds`, through the real command."""

import json

import pytest

from tavern_dice.coach.questions import game_asked_about
from tavern_dice.kits.knucklebones.solver.positions import read_hands
from tavern_dice.registry import games
from tests.support.helpers import CASES, ROOT, run

RECORD = """
game = "knucklebones"
players = ["Ada", "Old Tom"]
rules = { max_ante = "1gp" }
steps = '''
round
Ada: rolls 3 5 7 5 5
Old Tom: rolls 1 2 9 9 4
Ada: raises 2gp
Old Tom: stays
'''
"""


def test_a_record_is_weighed_as_json(tmp_path):
    (path := tmp_path / "1 2 3.toml").write_text(RECORD)
    advice = json.loads(run("advise", path, "--json").stdout)
    assert (advice["player"], advice["exact"], len(advice["moves"])) == ("Ada", True, 15)
    assert advice["moves"][0] == {"move": "keeps 5 5 5", "win": 0.2624, "value": 157.44}


def test_a_quick_question_fits_an_ascii_console():
    shown = run("advise", "I hold 3 5 7 5 5 against 9 9 4 4 2", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "Keeping 5 5 5 wins 44% of the time" in shown
    assert "Exact, assuming" in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_a_quick_question_of_devil_fives():
    moves = json.loads(run("advise", "5", "5", "--pot", "4gp", "--json").stdout)["moves"]
    assert [(m["move"], round(m["value"], 3)) for m in moves] == [("passes", 19.62), ("bargains", -90.589)]


@pytest.mark.parametrize(
    "question",
    [
        "I hold 3 5 7 5 0 against 9 9 4 4 2 and 2 2 2 3 3, then 1 2 9 9 4?",
        "Knucklebones: 3,5,7,5,10 vs. 9,9,4,4,2 VS 2,2,2,3,3 then 1-2-9-9-4",
    ],
)
def test_ways_of_asking(question):
    game, rest = game_asked_about(question)
    assert game.name == "knucklebones"
    assert read_hands(rest) == ((3, 5, 7, 5, 10), [(9, 9, 4, 4, 2), (2, 2, 2, 3, 3)], [(1, 2, 9, 9, 4)])


def test_the_dice_tell_the_game():
    games = [
        game_asked_about(text)[0].name
        for text in ("5 5 6", "2d6 (5, 5) = 10", "fives 1 1 2 2 3", "3 5 7 5 5")
    ]
    assert games == ["devil-fives"] * 3 + ["knucklebones"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["advise", CASES / "legal" / "four-gods.toml", "--json"], "Nobody has a choice"),
        (["advise", CASES / "illegal" / "out-of-turn.toml"], "line 12"),
        (["advise", "nowhere.toml"], "Cannot read nowhere.toml"),
        (["advise", "nowhere.toml", "--no-kickers"], "its own players and rules"),
        (["advise", "3 5 5 5 2"], "either game"),
        (["advise", "3 5 7 5 5"], "what you must beat"),
        (["advise", "3 5 7 5 5 against 9 9 4"], 'after "against" come 3'),
        (["advise", "fives 1 2 3 6"], "four gods"),
        (["advise", "5 5", "--players", "11"], "2 to 10"),
        (["odds", "knucklebones", "--players", "3"], "Devil Fives only"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_odds_follow_the_house_rules():
    assert "0.00059049%" in run("odds", "knucklebones").stdout
    odds = json.loads(run("odds", "devil-fives", "--after-bargain", "three-showing", "--json").stdout)
    assert odds["turn_wins"]["always"] > 0.95 > odds["turn_wins"]["never"]


@pytest.mark.parametrize("game", games())
def test_the_strategy_pages_are_made_from_the_solver(game):
    page = (ROOT / "docs" / f"{game}-strategy.md").read_text("utf-8")
    assert run("odds", game, "--strategy", "--markdown").stdout == page
