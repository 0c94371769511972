"""Chat games that release 6903a56 saved whole, and heard with an ear that took talk for moves."""

import json
import zlib

import pytest

from tavern_dice import read_record
from tests.support.chats import StoredGame
from tests.support.releases import SECOND

SAVED = json.loads((SECOND / "misheard-chats.json").read_text("utf-8"))


def opened(saved):
    return StoredGame(saved_whole=zlib.compress(json.dumps(saved).encode()))


def line_with(game, mark, words):
    return next(line for line in game.roller["lines"] if line["mark"] == mark and words in line["text"])


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    "ruling",
    [("also_known_as", "Olm", "Ada"), ("change_rules", {"change": True})],
)
def test_no_step_changes_when_the_chat_is_read_again(saved, ruling):
    game = opened(saved).do(*ruling)
    assert game.record.steps == read_record(saved["record"]).steps
    in_memory, on_disk, whole = game.reopened()
    assert in_memory == on_disk == whole


@pytest.mark.parametrize("saved", SAVED)
def test_no_step_changes_when_an_early_line_of_talk_is_put_right(saved):
    game = opened(saved)
    game.do("correct", line_with(game, "talk", "")["number"], None, "")
    assert game.record.steps == read_record(saved["record"]).steps


def test_a_misheard_line_stands_until_the_roller_puts_it_right():
    game = opened(SAVED[0])
    misheard = line_with(game, "taken", "lovely out tonight")
    steps = game.record.steps
    assert game.do("correct", misheard["number"], misheard["speaker"], "out").record.steps[:20] == steps[:20]
    game.do("correct", misheard["number"], None, None)
    assert game.roller["lines"][misheard["number"] - 1]["mark"] != "taken"
    assert game.record.steps != steps
