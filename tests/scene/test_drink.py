import random

import pytest

from tavern_dice.scene.characters import UNDER
from tavern_dice.scene.drink import npc_choice, stamina_check
from tavern_dice.scene.state import Options, Scene
from tavern_dice.table.actions import moves, seats
from tavern_dice.table.actions.scene import characters
from tavern_dice.table.actions.take_backs import undoable
from tavern_dice.table.local import HOST
from tavern_dice.table.refusals import Refusal
from tests.support.helpers import after, devil, random_step
from tests.support.scenes import Stage, seat


def bout():
    game = devil()
    stage = Stage(game.new(game.players, game.rules, "real"), drink="wine")
    stage.play("round; spins B; rolls 6 1")
    return stage


def drink(stage, total):
    stage.act(characters.set_total, HOST, "B", "stamina", total)
    stage.play("drinks")
    return stage.table.scene.condition("B").state


def test_each_drink_is_harder_and_a_check_cannot_be_taken_back():
    stage = bout()
    assert (drink(stage, 5), undoable(stage.table)) == (0, 0)
    stage.play("passes; spins A; rolls 1 2; passes; spins B; rolls 6 1")
    assert (drink(stage, 5), stage.story[-1], stage.table.scene.modifier("B", "sleight")) == (
        1,
        "B is tipsy.",
        -2,
    )
    stage.play("abandon")
    assert stage.table.scene.condition("B").drinks == 2
    stage.act(characters.set_state, HOST, "B", "sober")
    assert stage.table.scene.condition("B").drinks == 0


def test_one_who_goes_under_may_win_by_that_throw_and_then_leaves():
    stage = bout()
    drink(stage, 20)
    stage.act(characters.set_state, HOST, "B", "drunk")
    stage.play("buys; rolls 2; buys; rolls 6")
    assert drink(stage, 1) == 3
    assert (stage.game.winner, stage.game.player("B").in_game) == ("B", False)
    with pytest.raises(Refusal, match="under the table"):
        stage.act(seats.come_back, seat("B"), "B")


def test_one_who_goes_under_passes_until_the_round_ends():
    stage = bout()
    stage.act(characters.set_state, HOST, "B", "drunk")
    drink(stage, 1)
    with pytest.raises(Refusal, match="under the table"):
        stage.act(moves.post_move, seat("B"), stage.table.version, "buys")
    stage.wait()
    assert stage.steps[-1] == "B: passes"


def test_a_drunk_npc_slips():
    game, rng = after(devil(), "round; A: spins B; B: rolls 1 2"), random.Random(0)
    verbs = [{npc_choice("steady", game, state, rng).verb for _ in range(60)} for state in (1, 2)]
    assert verbs == [{"buys"}, {"buys", "passes"}]


@pytest.mark.parametrize(("strength", "under"), [("ale", 0.2), ("wine", 0.35), ("spirits", 0.55)])
def test_twenty_rounds_put_about_so_many_under_the_table(strength, under):
    """Among four who play on regardless. In play, each who goes under leaves more cups for the rest."""
    rng, gone = random.Random(1), 0
    for _ in range(150):
        game, scenes = (
            devil(*"ABCD", drinking=True, first_spinner="rotates"),
            [Scene(Options(drink=strength))] * 5,
        )
        while game.rounds < 20:
            asked = game.pending()
            step = npc_choice("steady", game, 0, rng) if asked.kind == "choice" else random_step(game, rng)
            before, game = game, game.apply(step)[0]
            if step.verb == "drinks":
                scenes = [
                    s.after(check) if (check := stamina_check(s, before, game, rng)) else s for s in scenes
                ]
        gone += sum(scene.condition(name).state == UNDER for scene in scenes for name in "ABCD")
    assert gone / 3000 == pytest.approx(under, abs=0.05)
