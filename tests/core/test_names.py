"""Whatever name is accepted reads back, and no newcomer can pass for someone else."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tavern_dice import Player, Record, Step, TavernError, Valuable, new_game, read_record
from tavern_dice.core.names import new_name, same_name
from tavern_dice.parsing.text_files import decode
from tavern_dice.records.exact import read_stored_record
from tavern_dice.referee.hearing.lines import ChatNames
from tavern_dice.table.typed_lines.answers import read_answer
from tests.support.helpers import after, devil

WORDS = [
    "Rules",
    "round",
    "dice real",
    "me",
    "at",
    "I",
    " worth ",
    "5gp",
    "5d10",
    "joins",
    "steps =",
    "```",
    "''",
]
MARKS = " \n#:\"'\\,=\xa0\xad\u0308\u2003\u200b\u200c\u200d\u202f\u2019\u3164\ufe0f\ufeff\udcc2\udca0Ae½"
names = st.lists(st.sampled_from([*WORDS, *MARKS]) | st.characters(), min_size=1, max_size=4).map("".join)

DOUBLES = [
    "A\u200bda",
    "\ufeffAda",
    "Ada\u200d",
    "Ad\xada",
    "Ada\ufe0f",
    "Ada\u3164",
    "Ａｄａ",
    "ADA\U000e0041",
]


def assert_reads_back(record):
    text = decode(record.to_toml().encode()).text
    assert read_record(text) == record
    assert read_stored_record(text) == record


@settings(max_examples=300)
@given(names, names, st.booleans())
@example("\ufeffAda", "ring", False)
@example("Old\xa0Tom", "gold\xa0ring", True)
@example("Rules", "ring worth 5gp", False)
@example("Zoe\u0308 ", "ring\n", False)
@example("\udcc2\udca0Ada", "ring", False)
def test_whatever_is_accepted_reads_back_through_both_readers(name, valuable, from_the_start):
    record = Record.begin(devil("Bo", "Cy"))
    with suppress(TavernError):
        if from_the_start:
            game = devil("Bo", "Cy", Player(name, 500, (Valuable(valuable, 70),)))
            record = Record.begin(game, {game.players[-1].name: "steady"})
        else:
            record, _ = record.apply(Step("joins", name, amount=500))
    kept = record.game.players[-1].name
    for step in [
        Step("gains", kept, amount=300, target=valuable),
        Step("loses", kept, target=valuable),
        Step("gains", name, amount=200, target=valuable),
        Step("sits", name, amount=2),
        Step("round"),
        Step("spins", "Bo", target=kept),
        Step("rolls", kept, (1, 2)),
    ]:
        with suppress(TavernError):
            record, _ = record.apply(step)
    assert record.steps[-1].verb == "rolls"
    assert_reads_back(record)


@pytest.mark.parametrize("double", DOUBLES)
def test_a_double_is_taken_for_the_player_whom_it_looks_like(double):
    game = devil("Ada", "Tom")
    assert same_name(double, ["Tom", "Ada"]) == ChatNames().seated(double, game) == "Ada"
    with pytest.raises(TavernError, match="Ada is already in the game"):
        game.apply(read_answer(f"{double}: joins 5gp", game))


@pytest.mark.parametrize("double", DOUBLES)
def test_a_record_that_holds_a_double_keeps_both_and_plays_on(double):
    text = (
        f"game = 'devil-fives'\nplayers = ['Ada', '{double}']\nsteps = '''\nround\nAda: spins {double}\n'''"
    )
    record = read_record(text)
    record, _ = record.apply(read_answer("1 2", record.game))
    assert [step.player for step in record.steps] == [None, "Ada", double]
    assert [ChatNames().seated(name, record.game) for name in ("Ada", double)] == ["Ada", double]
    assert_reads_back(record)


@pytest.mark.parametrize("name", ["علی\u200cرضا", "👩\u200d🔬", "Ada ❤\ufe0f", "രാമന്\u200d", "Old\xa0Tom"])
def test_a_new_name_keeps_the_joiners_that_it_needs(name):
    assert new_name(name) == name
    assert same_name(name, ["Ada", "علی", "👩"]) is None


def test_a_new_name_loses_what_a_paste_put_round_it_and_must_show():
    assert read_answer("\ufeff Cole\u200e: joins", devil()).player == "Cole"
    for blank in ("\u3164", "\u2800\u200b", "\ufe0f"):
        with pytest.raises(TavernError, match="empty"):
            new_name(blank)


def test_a_player_with_an_invisible_mark_can_be_named_without_it():
    game = new_game("devil-fives", ["Tom", "\ufeffAda"])
    assert read_answer("ada: leaves", game).player == "\ufeffAda"
    assert read_answer("ada", after(game, "round")).target == "\ufeffAda"
