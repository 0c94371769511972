"""A chat game's journal: what it stores, and how much of it each change needs."""

import random

import pytest

from tavern_dice import TavernError
from tavern_dice.referee.chat_game import pasting
from tavern_dice.referee.hearing import catching_up
from tavern_dice.referee.transcripts.talk import Said
from tests.support.chats import StoredGame, an_evening
from tests.support.helpers import coins


def meddle(game, rng):
    count = game.roller["count"]
    line = rng.choice([rng.randint(1, count), max(1, count - rng.randrange(5))])
    action = rng.choice(
        [
            ("undo",),
            ("step", "stay"),
            ("correct", line, None, rng.choice(["", None, "stay"])),
            ("answer", rng.choice([1, None]), False),
            ("take_back_paste",),
            ("also_known_as", "Olm", "Ada"),
            ("change_rules", {"kickers": rng.random() < 0.5}),
        ]
    )
    game.do(*action)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_roller_does_the_snapshots_and_the_whole_journal_agree(seed):
    rng = random.Random(seed)
    lines, _ = an_evening(520, seed=seed)
    game = StoredGame(text="\n".join(lines[:400]))
    for start in range(400, len(lines), 6):
        game.paste(*lines[start : start + 6])
        try:
            meddle(game, rng)
        except TavernError:
            continue
        in_memory, on_disk, whole = game.reopened()
        assert in_memory == on_disk == whole
        assert coins(game.record.game) == game.purses


def test_recent_work_needs_no_more_of_a_long_game_and_stores_only_what_changed():
    lines, end = an_evening(1500)
    game = StoredGame(text="\n".join(lines[:-30]))
    for line in lines[-30:]:
        game.do("add_chat", [Said(*line.split(": ", 1))], False)
    game.do("correct", len(lines) - 3, None, "").do("correct", len(lines) - 3, None, None)
    assert (game.purses, game.whole_loads) == (coins(end), 0)
    assert max(map(len, game.entries[1:])) < 1500
    game.do("correct", 5, None, None)
    assert (game.purses, game.whole_loads) == (coins(end), 1)


def test_a_ruling_outlasts_new_words_on_its_button(monkeypatch):
    lines, _ = an_evening(1, talk=0)
    game = StoredGame(text="\n".join([*lines[:4], "Ada: raise 1"])).do("answer", 2, False)
    monkeypatch.setattr(catching_up.Continuation, "label", property(lambda _: "Quite other words"))
    game.do("correct", 1, None, None)
    assert (game.record.steps[-1].move, game.roller["notice"]) == ("raises 1sp", "")


def test_a_call_whose_step_was_taken_back_is_not_offered_to_copy():
    lines, _ = an_evening(1, talk=0)
    game = StoredGame(text="\n".join([*lines[:4], "Ada: I raise 1gp"])).do("undo")
    assert ["takes back" in call for call in game.roller["next_call"]] == [True]


def test_the_players_and_purses_are_changed_from_the_start():
    lines, end = an_evening(40)
    game = StoredGame(text="\n".join(line.replace("Wren:", "Wynn:") for line in lines))
    game.do("change_players", [("Ada", 10**6), ("Tom", 10**6), ("Wynn", "1000000gp 7cp")])
    assert game.purses == [*coins(end)[:2], coins(end)[2] + 7]
    assert game.roller["players"][2] == {"name": "Wynn", "purse": 10**8 + 7}


@pytest.mark.parametrize(
    ("limit", "cause"), [("MOST_LINES", "100 lines"), ("MOST_CHARACTERS", "100 characters")]
)
def test_chat_past_a_limit_is_refused_whole(monkeypatch, limit, cause):
    monkeypatch.setattr(pasting, limit, 100)
    game = StoredGame(text="Ada: Evening")
    with pytest.raises(TavernError, match=cause):
        game.paste(*(f"Olm: Tale {number}" for number in range(100)))
    assert game.roller["count"] == 1


def test_a_line_whose_move_was_taken_back_can_be_put_right():
    lines, _ = an_evening(1, talk=0)
    game = StoredGame(text="\n".join([*lines[:4], "Ada: I raise 1gp"])).do("undo")
    assert game.do("correct", 5, None, "raise 5sp").record.steps[-1].move == "raises 5sp"


def test_talk_is_heard_when_too_few_can_afford_a_round():
    game = StoredGame(text="Ada: Me too").do("change_players", [("Ada", 0), ("Tom", None)])
    assert game.purses == [0, 5000]
