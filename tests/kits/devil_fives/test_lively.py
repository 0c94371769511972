"""Pick-ups, dearer dice and the lively preset, and asking the table to keep buying."""

import random
import re

import pytest

from tavern_dice import Record, TavernError, new_game, npc_step, read_record, read_step
from tavern_dice.coach.solver import hint, solver_for
from tavern_dice.narration.board import board_for
from tavern_dice.narration.prompts import offer
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.registry import games
from tavern_dice.table.actions import house_rules, loads
from tavern_dice.table.local import HOST
from tavern_dice.table.views.table import table_view
from tests.support.helpers import bones, devil, played, player
from tests.support.scenes import Stage

LIVELY = {"pittance": "2sp", "pick_ups": 1, "dearer_dice": True}


def rolling(game, *faces):
    first, second, *bought = faces
    steps = [
        f"round; A: spins B; B: rolls {first} {second}",
        *(f"B: buys; B: rolls {face}" for face in bought),
    ]
    return played(game, ";".join(steps))


@pytest.mark.parametrize(("offering", "pittance"), [("1gp", 20), ("4cp", 1), ("12cp", 2)])
def test_the_lively_preset_scales_with_the_offering(offering, pittance):
    rules = new_game("devil-fives", (), {"offering": offering}, preset="lively").rules
    assert (rules.pittance, rules.pick_ups, rules.dearer_dice, rules.first_spinner) == (
        pittance,
        1,
        True,
        "rotates",
    )
    assert rules.rescaled({"offering": "5gp"}).pittance == 100
    assert new_game("knucklebones", preset="lively") == new_game("knucklebones", preset="friendly")


def test_the_last_pick_up_is_tested_before_the_devil_and_before_ousting():
    game, story = rolling(devil("A", player("B", "1gp 3sp"), "C", pick_ups=0), 5, 1, 1, 1, 5)
    assert (game.player("B").in_game, game.player("B").coin) == (True, 0)
    assert story.endswith("B has five dice down and no pick-up left, and must pass.")


def test_a_record_is_format_3_only_if_a_new_rule_is_ever_off_its_default():
    record = Record.begin(devil())
    assert not re.search("pick_ups|dearer", record.to_toml())
    changed, _ = record.apply(read_step("rules pick_ups = 0", record.game))
    assert (record.format, changed.format, Record.begin(devil(dearer_dice=True)).format) == (1, 3, 3)
    assert read_record(changed.to_toml()).game.rules.pick_ups == 0
    stage = Stage(bones())
    stage.act(house_rules.change_game, HOST, games()["devil-fives"])
    assert stage.history().record.format == 2


def test_the_next_price_and_the_pick_ups_left_are_shown_only_where_they_matter():
    def terms(game, *faces):
        return board_for(game).for_page(rolling(game, *faces)[0]).terms

    assert terms(devil(**LIVELY), 1, 2, 2) == "Next die: 4sp. 1 pick-up left."
    assert terms(devil(), 1, 2, 2) == ""
    assert terms(devil(**LIVELY), 1, 1, 1, 1) == "Next die: 8sp. No die could win."
    assert terms(devil(**LIVELY), 5, 5) == "Bargain: 3gp 2sp. 1 pick-up left."
    assert terms(devil(pick_ups=0), 1, 2, 3, 3, 3) == "That was the last die."


def test_when_no_die_could_win_passing_is_the_main_move_and_everyone_takes_it():
    game, _ = rolling(devil(**LIVELY), 1, 1, 2, 2, 2)
    buy, passing = (offer(game, option) for option in game.pending().options)
    assert (buy.style, buy.meaning, passing.style) == ("plain", "no die could win this turn", "main")
    assert "no die that you could still buy would win" in hint(game).reason
    steady = [style for style in REGULARS if style != "drunk"]
    assert {npc_step(style, game, random.Random(1)).verb for style in steady} == {"passes"}


@pytest.mark.parametrize("rules", [LIVELY, {"pick_ups": 0}, {"dearer_dice": True}])
def test_the_strategy_and_the_odds_follow_the_new_rules(rules):
    game = devil(**rules)
    assert "dice down, the next costs" in solver_for(game).strategy(game.rules, 4).markdown()
    assert solver_for(game).odds(game.rules).figures != solver_for(game).odds(devil().rules).figures


def keeping_on(dice, *players, **rules):
    game = devil(*players, **rules)
    stage = Stage(game.new(game.players, game.rules, "loadable"))
    stage.play("round; spins B; rolls 1 1")
    stage.act(loads.load_dice, HOST, None, dice, None)
    return stage


@pytest.mark.parametrize(("dice", "phase"), [("1 1 5 2 2 3 4", "over"), ("5 2 5", "devil"), ("2 6", "drink")])
def test_the_table_keeps_buying_until_there_is_a_real_choice(dice, phase):
    stage = keeping_on(dice, drinking=True)
    stage.play(table_view(stage.table).asked.keep_on.move)
    assert (stage.game.phase, stage.table.loads) == (phase, ())


def test_it_stops_short_of_a_valuable_and_is_not_offered_in_a_lively_game():
    stage = keeping_on("2 3 3 3", "A", player("B", "1gp 2sp", ring="5gp"))
    stage.play("keep buying")
    assert (len(stage.game.turn.dice), stage.game.bank.pot_valuables) == (4, ())
    lively = keeping_on("1", **LIVELY)
    assert table_view(lively.table).asked.keep_on is None
    with pytest.raises(TavernError, match="by hand"):
        lively.play("keep buying")


def test_lively_is_suggested_after_three_rounds_without_a_roll_and_leaves_the_other_rules():
    game = devil(drinking=True, offering="5gp")
    stage = Stage(game.new(game.players, game.rules, "loadable"))
    for _ in range(3):
        assert table_view(stage.table).left_watching == []
        stage.play("round; spins B; rolls 1 2; buys; rolls 3; buys; rolls 4")
    assert table_view(stage.table).left_watching == ["A", "C"]
    stage.act(house_rules.set_lively, HOST, True)
    assert stage.steps[-1] == "rules pittance = 1gp, pick_ups = 1, dearer_dice = true"
    assert table_view(stage.table).left_watching == []
