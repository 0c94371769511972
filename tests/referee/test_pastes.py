"""Chat that is pasted again is not counted again, and the Roller is asked when that is in doubt."""

import random

import pytest

from tavern_dice.referee.transcripts.talk import Said
from tests.support.chats import StoredGame, an_evening, opening
from tests.support.helpers import coins

DEALT = [
    "Ada: Ante is 1gp",
    "Ada: 5d10 (3, 5, 7, 5, 5) = 25",
    "Tom: 5d10 (9, 9, 4, 4, 2) = 28",
    "Wren: 5d10 (2, 3, 6, 8, 9) = 28",
]
BET = [*DEALT, "Ada: I raise 1gp", "Olm: More ale?", "Tom: I call"]
BUYING = ["Ada: 1d6 (4) = 4", "Tom: 2d6 (1, 2) = 3", "Tom: I buy", "Tom: 1d6 (2) = 2"]


def stamped(lines, seconds=True):
    times = (20 * 3600 + 7 * at for at in range(len(lines)))
    clocks = (
        f"{time // 3600}:{time // 60 % 60:02}" + (f":{time % 60:02}" if seconds else "") for time in times
    )
    return [f"[{clock}] {line}" for clock, line in zip(clocks, lines, strict=True)]


def moves(game):
    return "; ".join(step.move for step in game.record.steps[5:])


def pieces(lines, rng):
    """Overlapping selections, some with a line missed, marked as edited or changed, and some pasted again."""
    made, end = [], 0
    while end < len(lines):
        start = max(0, end - rng.randint(3, 12))
        known, end = end, min(len(lines), end + rng.randint(1, 15))
        piece = lines[start:end]
        at = rng.randrange(len(piece))
        fault = rng.random()
        if fault < 0.15:
            piece[at] += " (edited)"
        elif fault < 0.3 and 0 < at < len(piece) - 1:
            del piece[at]
            # A line that is never pasted cannot be missed, so the next piece goes over it.
            if start + at >= known:
                made.append(piece)
                piece = lines[max(0, start - 2) : end]
        elif fault < 0.45 and "Roll" not in piece[at] and "*" not in piece[at][-1]:
            piece[at] += " Or so they say."
        elif fault < 0.55 and made:
            made.append(rng.choice(made[-4:]))
        made.append(piece)
    return made


def pasted_in_pieces(name, stamps, seed):
    """Whether the purses end right, and whether the Roller was asked. They always take the first answer."""
    lines, end = an_evening(50, name, seed)
    lines = lines if stamps == "none" else stamped(lines, stamps == "seconds")
    game, was_asked = StoredGame(opening(name)), False
    for piece in pieces(lines, random.Random(seed)):
        game.paste(*piece)
        while (question := game.roller["question"]) and not question["line"]:
            was_asked = True
            game.do("answer", 1, False)
    return game.purses == coins(end), was_asked or game.roller["question"] is not None


@pytest.mark.parametrize("name", ["knucklebones", "devil-fives"])
@pytest.mark.parametrize("stamps", ["none", "minutes", "seconds"])
def test_a_chat_pasted_in_faulty_pieces_ends_with_the_right_purses_or_the_roller_was_asked(name, stamps):
    endings = [pasted_in_pieces(name, stamps, seed) for seed in range(8)]
    assert (False, False) not in endings
    # Asking always would pass that, so the first answer must nearly always be the right one.
    assert sum(is_right for is_right, _ in endings) >= (8 if stamps == "seconds" else 7)


@pytest.mark.parametrize(
    "again",
    [
        [*BET[:4], "Ada: I raise 1gp (edited)", *BET[5:]],
        [*BET[:5], "Olm: More ale, anyone? (edited)", BET[6]],
        [*BET[:4], *BET[5:]],
        ["7, 5, 5) = 25", *BET[2:]],
        BET[1:4],
    ],
    ids=["marked as edited", "talk edited", "a line missed", "clipped", "stale"],
)
def test_a_plain_repeat_is_skipped_without_a_question(again):
    game = StoredGame(text="\n".join(BET)).paste(*again)
    assert (moves(game), game.roller["count"], game.roller["question"]) == ("raises 1gp; stays", 7, None)
    assert game.roller["notice"].startswith("Skipped")


def test_a_line_typed_by_the_roller_does_not_break_the_overlap():
    game = StoredGame(text="\n".join(BET)).paste("Olm: (the Roller's own note)")
    assert moves(game.paste(*BET, "Wren: I fold")) == "raises 1gp; stays; out"


def test_an_edited_move_is_asked_about_before_any_coin_moves_and_the_doubt_is_kept():
    game = StoredGame(text="\n".join(BET))
    game.paste(*BET[:4], "Ada: I raise 5sp (edited)", *BET[5:], "Wren: I call")
    assert moves(game) == "raises 1gp; stays"
    assert [roller["question"] for roller, *_ in game.reopened()] == [game.roller["question"]] * 3
    assert game.roller["question"]["answers"] == [
        "Take the changes, and read it again",
        "Read only the last line",
        "It is all new chat",
    ]
    assert moves(game.do("answer", 1, False)) == "raises 5sp; stays; stays"


def test_a_move_that_was_missed_is_put_in_its_place_and_later_rulings_follow_their_lines():
    game = StoredGame(text="\n".join([*DEALT, "Olm: More ale?", "Tom: Hm"]))
    game.do("correct", 6, "Tom", "I call")
    game.paste(*DEALT, "Ada: I raise 1gp", "Olm: More ale?", "Tom: Hm").do("answer", 1, False)
    assert moves(game) == "raises 1gp; stays"


@pytest.mark.parametrize(("choice", "count"), [(1, 5), (2, 7), (None, 4)])
def test_lines_that_may_have_been_said_twice_wait_for_the_roller(choice, count):
    game = StoredGame(opening("devil-fives"), "\n".join(BUYING))
    before = game.purses
    game.paste(*BUYING[2:], "Tom: I pass")
    assert (game.purses, game.roller["count"]) == (before, 4)
    assert game.do("answer", choice, False).roller["count"] == count


def test_equal_time_stamps_are_trusted_and_so_are_unequal_ones():
    lines = stamped([*BUYING, *BUYING[2:]])
    game = StoredGame(opening("devil-fives"), "\n".join(lines[:4]))
    assert (game.paste(*lines[2:4]).roller["count"], game.roller["question"]) == (4, None)
    assert (game.paste(*lines[4:]).roller["count"], game.roller["question"]) == (6, None)


def test_a_paste_waits_behind_one_that_is_in_doubt():
    game = StoredGame(opening("devil-fives"), "\n".join(BUYING)).paste(*BUYING[2:]).paste("Tom: I pass")
    assert game.do("answer", 1, False).record.steps[-1].move == "passes"


def test_a_clipboard_from_hours_ago_and_the_whole_channel_are_both_known():
    lines, end = an_evening(2500)
    game = StoredGame(text="\n".join(lines[:-10]))
    assert game.paste(*lines[100:130]).roller["count"] == len(lines) - 10
    assert (game.paste(*lines).purses, game.roller["count"]) == (coins(end), len(lines))


def test_a_whole_paste_is_taken_back_with_what_was_ruled_since_and_can_be_pasted_again():
    game = StoredGame(text="\n".join(DEALT))
    before = game.view["table"]["players"], game.roller["lines"]
    game.paste(*BET[4:]).do("step", "out")
    assert game.roller["last_paste"] == 3
    game.do("take_back_paste")
    assert (game.view["table"]["players"], game.roller["lines"]) == before
    assert moves(game.paste(*BET[4:])) == "raises 1gp; stays"


def under_headings(lines, minute):
    pairs = (line.split(": ", 1) for line in lines)
    return [part for name, text in pairs for part in (f"{name} — Today at 8:{minute:02} PM", text)]


ROLL20 = [
    "Ada:rolling 1d6",
    "(3)",
    "=3",
    "Tom:rolling 2d6",
    "(1+2)",
    "=3",
    "*buys*",
    "rolling 1d6",
    "(4)",
    "=4",
]


@pytest.mark.parametrize("start", range(1, len(ROLL20) - 2))
def test_a_selection_that_begins_inside_a_message_moves_no_coin_again(start):
    game = StoredGame(opening("devil-fives"), "\n".join(ROLL20))
    before = game.purses
    assert (game.paste(*ROLL20[start:]).purses, game.roller["count"]) == (before, 4)


def test_a_short_clipboard_from_long_ago_is_asked_about():
    lines, _ = an_evening(480, "devil-fives", seed=3)
    game = StoredGame(opening("devil-fives"), "\n".join(lines)).paste(*lines[47:53])
    assert (game.roller["count"], game.roller["question"]["line"]) == (len(lines), 0)


def test_a_move_that_may_be_said_again_within_the_minute_is_not_skipped_in_silence():
    stays = ["Ada: *stays*", "Tom: *stays*"]
    game = StoredGame(text="\n".join(under_headings([*DEALT, *stays, "Wren: *raises 1gp*"], 1)))
    game.paste(*under_headings(stays, 1)).do("answer", 2, False)
    assert moves(game) == "stays; stays; raises 1gp; stays; stays"


def test_new_lines_under_a_heading_that_was_read_keep_their_speaker():
    game = StoredGame(text="\n".join(under_headings([*DEALT, "Ada: Let me think about this one."], 1)))
    assert moves(game.paste("Let me think about this one.", "I raise 1gp")) == "raises 1gp"


def test_a_move_that_was_copied_without_its_heading_is_suggested_for_whoever_owes_one():
    game = StoredGame(text="\n".join(DEALT)).paste("I raise 1gp")
    assert (moves(game), game.roller["suggestion"]["answers"]) == ("", ["Ada raises 1gp"])


def test_taking_back_a_paste_leaves_what_a_log_has_added_since():
    game = StoredGame(text="\n".join(DEALT)).paste("Olm: Evening")
    game.do("add_chat", [Said("Ada", "I raise 1gp")], False).do("take_back_paste")
    assert (moves(game), game.roller["count"]) == ("raises 1gp", 5)


@pytest.mark.parametrize(
    "again",
    [
        [*DEALT, "Ada: I raise 5sp", *BET[5:]],
        [*BET[:5], "Wren: 5d10 (1, 1, 1, 1, 1) = 5", *BET[5:], "Wren: I call"],
    ],
    ids=["edited", "missed"],
)
def test_taking_back_a_paste_puts_back_the_lines_that_it_changed(again):
    game = StoredGame(text="\n".join(BET))
    before = game.roller["lines"]
    assert game.paste(*again).do("answer", 1, False).roller["lines"] != before
    assert game.do("take_back_paste").roller["lines"] == before
