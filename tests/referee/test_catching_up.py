"""Rolls that come early, and moves that are left unsaid."""

from tavern_dice.core.steps import Step
from tests.support.helpers import after, bones
from tests.support.refereeing import BETTING, BUYING, DEALING, KEEPING, ROLL, heard


def roll(name, *faces, sides=10):
    return f"{name}: {len(faces)}d{sides} ({', '.join(map(str, faces))}) = {sum(faces)}"


def test_an_early_roll_is_held_and_the_first_one_counts():
    book = heard(DEALING, roll("Tom", 2, 3, 4, 7, 9), roll("Tom", 9, 9, 9, 9, 9), f"Ada: {ROLL}")
    assert book.moves == "rolls 9 1 4 9 10; rolls 2 3 4 7 9"
    assert book.marks == {1: "taken", 2: "refused", 3: "taken"}
    assert "The first roll counts." in book.said("flag")


def test_a_roll_before_its_own_choice_is_a_peek_and_is_asked_about():
    book = heard(KEEPING, roll("Ada", 5, 5), "Ada: Keeping 1 5 5")
    assert (book.moves, book.offered) == ("", ["keeps 1 5 5; rolls 5 5"])
    book.do("answer", 1)
    assert book.moves == "keeps 1 5 5; rolls 5 5"


def test_free_choices_that_went_unsaid_are_assumed_aloud():
    book = heard(BETTING, "Ada: I stay", "Ada: Keeping 1 5 5", roll("Ada", 8, 8))
    assert book.moves == "stays; stays; keeps 1 5 5; rolls 8 8"
    assert "Assumed: Tom stays." in book.said("call")


def test_a_choice_about_coin_is_never_assumed_for_someone_else():
    book = heard(after(BETTING, "Ada: raises 1gp"), "Ada: Keeping 1 5 5", roll("Ada", 8, 8))
    assert (book.moves, book.offered) == ("", ["stays; keeps 1 5 5; rolls 8 8"])
    book.do("answer", 1)
    assert book.referee.game.pot == 400


def test_the_roller_may_say_that_a_roll_always_buys_its_die():
    book = heard(BUYING, roll("Ada", 3, sides=6), roll("Ada", 4, sides=6))
    book.do("answer", 1, True)
    assert book.moves == "buys; rolls 3; buys; rolls 4"


def test_the_roller_gives_the_choice_that_a_roll_lacked():
    book = heard(KEEPING, roll("Ada", 8, 8))
    book.do("rule", (Step("keeps", "Ada", (5, 5, 9)),))
    assert book.moves == "keeps 5 5 9; rolls 8 8"


def test_the_chat_waits_behind_a_question_and_none_of_it_is_lost():
    book = heard(
        bones("Ada", "Tom"),
        f"Ada: {ROLL}",
        f"Tom: {ROLL}",
        "Ada: raise 1",
        "Tom: I call",
        "Ada: Keep 9 9 10 1",
    )
    assert book.referee.game.pot == 200
    book.do("answer", 1)
    assert book.moves.endswith("raises 1gp; stays; keeps 1 9 9 10")


def test_an_odd_line_hides_none_after_it():
    book = heard(DEALING, "Ada: 5d10 (", "Ada: ((((( [[", f"Ada: {ROLL}", f"Tom: {ROLL}")
    assert book.moves == "rolls 9 1 4 9 10; rolls 9 1 4 9 10"


def test_a_call_that_was_made_before_the_raise_is_only_suggested():
    book = heard(BETTING, "Tom: I stay", "Ada: I raise 3gp")
    assert (book.moves, book.offered) == ("raises 3gp", ["stays"])
    assert book.question is None


def test_a_suggestion_does_not_stop_the_chat_and_one_tap_takes_it():
    book = heard(BETTING, "Ada: I'll stand.", "Tom: I raise 1gp", "Tom: What a night")
    assert (book.moves, book.suggestion.answers, book.referee.notes.lines) == ("", ["Ada stays"], 3)
    assert book.do("answer", 1).moves == "stays; raises 1gp"


def test_the_next_roll_settles_a_suggested_keep_or_buy():
    assert (
        heard(KEEPING, "Ada: *gazes fondly at the 7 and the 9*", roll("Ada", 2, 2, 2)).moves
        == "keeps 7 9; rolls 2 2 2"
    )
    assert heard(BUYING, "Ada: I'll go again.", roll("Ada", 3, sides=6)).moves == "buys; rolls 3"


def test_a_keep_that_is_said_early_is_no_hint_for_the_bet_that_is_owed():
    game = after(BETTING, "Ada: declares")
    book = heard(game, "Tom: Rerolling the 2, 3 and 4")
    assert (book.marks, book.suggestion) == ({1: "held"}, None)
    book.do("step", "stay").do("step", "stay").do("step", "stay").do("step", "2 2 2 2")
    assert book.moves.endswith("keeps 7 9")


def test_no_roll_settles_a_suggested_raise():
    book = heard(
        BETTING,
        "Ada: *two gold tumbles from her sleeve*",
        "Tom: I stay",
        "Ada: keep 1 5 5",
        roll("Ada", 8, 8),
    )
    assert book.referee.game.pot == 200
    assert book.question


def test_a_later_plain_move_is_not_taken_for_the_turn_of_a_suggested_one():
    book = heard(BETTING, "Ada: I'll stand.", "Tom: I raise 2gp", "Ada: I fold")
    assert (book.moves, book.question.line) == ("", 1)
    assert book.do("answer", 1).moves == "stays; raises 2gp; out"


def test_a_line_whose_move_is_taken_back_no_longer_shows_as_taken():
    book = heard(BETTING, "Ada: I raise 1gp", "Tom: I call").do("undo")
    assert book.marks == {1: "taken", 2: "undone"}


def test_a_strangers_endless_rolls_are_not_all_held():
    book = heard(DEALING, *[roll("Wren", 3)] * 200)
    assert len(book.referee.notes.held) <= 20
