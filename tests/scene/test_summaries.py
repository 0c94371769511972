"""What a player is told of their evening, and of their standing, is true."""

from tavern_dice import Player, Record, Valuable, read_step
from tavern_dice.narration.prompts import round_warning
from tavern_dice.scene.state import Scene
from tavern_dice.scene.summaries import summaries
from tests.support.helpers import bones, devil
from tests.support.scenes import Stage

FLUTE = Valuable("flute", 500, pocketed=True)


def cards_after(game, lines, scene=None):
    record = Record.begin(game)
    for line in lines:
        record, _ = record.apply(read_step(line, record.game))
    return [dict(summary.lines) for summary in summaries(record, scene or Scene())]


def test_a_thing_that_came_and_went_is_listed_once_and_a_standing_stake_is_no_loss():
    script = """A: gives flute to B; B: stakes flute; round; A: spins C; C: rolls 1 2; C: buys; C: rolls 3; C: buys;
        C: rolls 4; B: wagers 10gp against A"""
    _, card, _ = cards_after(devil(Player("A", 5000, (FLUTE,)), "B", "C"), script.split(";"))
    assert [heading for heading, words in card.items() if "flute" in words] == ["Came and went"]
    assert (card["Came with"], card["Still at stake"]) == ("50gp (-1gp)", "10gp")


def test_a_round_in_which_a_cheat_was_caught_is_not_their_best_moment():
    stage = Stage(bones(), cheating=True)
    stage.play("round")
    stage.cheat(9, 20, "9 9 9 9 9")
    stage.play("rolls 2 3 4 7 9; rolls 2 3 4 7 8; stays; out; out")
    stage.accuse("B", "A", 30)
    stage.rule()
    assert "Best moment" in cards_after(bones(), stage.steps)[0]
    assert "Best moment" not in cards_after(bones(), stage.steps, stage.table.scene)[0]


def test_a_player_who_will_be_ousted_hears_of_the_valuable_that_would_keep_her_in():
    game = devil(
        Player("A", 10, (Valuable("pin", 20, True), FLUTE)), Player("B", 10, (Valuable("pin", 20, True),))
    )
    first, second = (round_warning(game, player) for player in game.players)
    assert first.endswith("Offering the pocketed flute (5gp) would keep them in.")
    assert second.endswith("will be ousted.")
