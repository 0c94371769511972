"""A table never plays on for people who have all gone."""

import pytest

from tavern_dice.registry import games
from tests.support.tavern import ok, refused


def leave(table, *names):
    for name in names:
        seen = ok(table.call("POST", "/leave", table.keys[name], name=name))
    return seen


def purses(seen):
    return [(player["coin"], player["in_game"]) for player in seen["players"]]


@pytest.mark.parametrize("dice", ["thrown", "real"])
@pytest.mark.parametrize("game", games())
def test_a_round_that_everyone_leaves_is_abandoned(tavern, game, dice):
    table = tavern.table(game, "Ada", "Bram", dice=dice)
    table.play("round")
    seen = leave(table, "Bram", "Ada")
    assert (seen["turn"], seen["rounds"], purses(seen)) == (None, 0, [(5000, False)] * 2)
    assert "The round is abandoned" in table.get("/log").text


def test_so_is_one_whose_last_willing_player_is_booted_or_goes_out(tavern):
    devil = tavern.table("devil-fives", "Ada", "Bram", "Cole", dice="real", rules={"drinking": True})
    devil.play("round; spins Bram; rolls 6 1")
    leave(devil, "Ada", "Cole")
    assert purses(devil.play("refuses")) == [(5000, False), (5000, True), (5000, False)]
    bones = tavern.table("knucklebones", "Ada", "Bram", "Cole", dice="real", rules={"max_ante": 1})
    bones.play("round" + "; rolls 2 3 4 7 9" * 3)
    leave(bones, "Bram", "Cole")
    assert purses(bones.play("out")) == [(5000, True), (5000, False), (5000, False)]


def test_leaving_a_round_to_npcs_dodges_no_loss(tavern):
    table = tavern.table("devil-fives", "Ada")
    table.hosting("POST", "/npcs", style="steady")
    table.play("round")
    leave(table, "Ada")
    seen = table.finish_round()
    assert (seen["winner"], seen["players"][0]["coin"] <= 4900) == ("Old Tom", True)


def test_a_finished_round_is_not_taken_back_once_its_players_have_gone(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", rules={"max_ante": 1})
    table.play("round; rolls; rolls; out")
    assert leave(table, "Ada")["undo"] == "Ada: out"
    assert leave(table, "Bram")["undo"] is None
    refused(table.undo(), 422, "illegal")
    assert table.look()["winner"] == "Bram"
