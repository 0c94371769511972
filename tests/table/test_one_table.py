"""The same request means the same at a terminal, at the referee and over HTTP, and a table stores only facts."""

import json

import msgspec
import pytest

from tavern_dice import Record, Step, load_record, read_record
from tavern_dice.parsing.steps import read_step
from tavern_dice.table.actions.autoplay import take_due_step
from tavern_dice.table.actions.settings import set_options
from tavern_dice.table.local import HOST, LocalTable
from tavern_dice.table.stored.log import Note, Talk
from tavern_dice.table.typed_lines.steps import take_steps
from tavern_dice.table.views.log import worded
from tests.support.helpers import bones, devil, player, run
from tests.support.tavern import Hosted, ok

PEOPLE = ["--player", "Ada", "--player", "Rules"]


@pytest.mark.parametrize("command", [["play", "--real-dice"], ["referee"]], ids=["terminal", "referee"])
def test_a_new_ante_moves_the_friendly_caps(tmp_path, command):
    typed = "abandon\nyes\nrules ante = 5gp\n"
    run(*command, "knucklebones", *PEOPLE, "--record", tmp_path / "game.toml", typed=typed)
    rules = load_record(tmp_path / "game.toml").game.rules
    assert (rules.ante, rules.max_ante, rules.max_raise) == (500, 1000, 500)


def test_a_player_called_rules_leaves_a_stored_table_readable(tavern):
    table = tavern.table("knucklebones", "Rules", "Ada")
    table.hosting("PATCH", "", rules={"ante": "2gp"})
    text = table.get("/record").text
    assert read_record(text).game.rules.ante == 200
    again = Hosted(tavern, ok(tavern.http.post("/api/records", content=text), 201))
    assert again.get("/record").text == text


def test_only_a_cheap_die_is_thrown_at_once():
    def after_choosing(game, steps, verb):
        record = Record.begin(game)
        for line in steps.split(";"):
            record, _ = record.apply(read_step(line, record.game))
        take_steps(draft := LocalTable(record).draft(), HOST, Step(verb, "B"))
        return [change.step.verb for change in draft.changes]

    assert after_choosing(devil(), "round; A: spins B; B: rolls 1 2", "buys") == ["buys", "rolls"]
    assert after_choosing(devil(), "round; A: spins B; B: rolls 5 5", "bargains") == ["bargains"]
    ringed = devil("A", player("B", "1gp", ring="9gp"))
    assert after_choosing(ringed, "round; A: spins B; B: rolls 1 2", "buys") == ["buys"]


def test_the_result_is_of_the_round_as_it_now_stands(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", rules={"max_ante": 1}, dice="real")
    table.play("round; rolls 2 2 4 7 9; rolls 2 3 4 7 9; stays; stays; keeps all; keeps all")
    ok(table.undo())
    outcome = table.play("keeps 9; rolls 9 9 9 9")["outcome"]
    assert (outcome.count("Showdown"), outcome.count("wins"), outcome.endswith("Bram wins 2gp.")) == (
        1,
        1,
        True,
    )


def test_the_journal_holds_no_sentence():
    draft = LocalTable(Record.begin(bones(), dict.fromkeys("ABC", "reckless")), seed="1").draft()
    set_options(draft, HOST, locked=True, timer=30)
    for _ in range(5):
        take_steps(draft, HOST, Step("round"))
        while draft.table.game.in_round:
            take_due_step(draft)
    told = [change for change in draft.changes if isinstance(change, Note | Talk)]
    assert {type(change) for change in told} == {Note, Talk}
    stored = json.dumps(msgspec.to_builtins(draft.changes))
    assert [worded(change) for change in told if worded(change)[:12] in stored] == []


def test_each_viewer_is_told_only_their_own_part(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="loadable")
    table.hosting("POST", "/loads", dice="6 6")
    moved = table.play("round")["moved"]
    viewers = ([table.keys["Ada"]], [table.keys["Bram"]], [table.host], [])
    told = [ok(table.call("POST", "/state", keys=keys)) for keys in viewers]
    assert [state["you"]["awaited_at"] for state in told] == [moved, None, None, None]
    assert [len(state["you"]["loads"]) for state in told] == [0, 0, 1, 0]
    assert all(state["table"] == table.look() for state in told)
