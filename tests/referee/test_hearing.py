"""What the referee makes of one line of talk."""

from collections import Counter
from pathlib import Path

import pytest

from tavern_dice.referee.calls import MARK
from tests.support.helpers import after, bones
from tests.support.labelled_chat import moment, outcomes
from tests.support.refereeing import BETTING, BUYING, DEALING, FIVE_DOWN, KEEPING, RESTING, ROLL, Book, heard

FACING = moment("facing", "3 5 7 5 5")
TWO_PAIR = moment("keep", "9 9 4 4 2")


@pytest.mark.parametrize(
    ("game", "words", "steps"),
    [
        (BETTING, "Stay.", "stays"),
        (BETTING, "I raise ½ gp", "raises 5sp"),
        (BETTING, "I’m in", "stays"),
        (BETTING, '*nods slowly* "Aye, I call."', "stays"),
        (BETTING, "*folds*", "out"),
        (BETTING, "I'll see that and raise you two gold", "raises 2gp"),
        (BETTING, "Raising twenty-five silver, lads!", "raises 2gp 5sp"),
        (BETTING, "I raise to 3gp", "raises 2gp"),
        (BETTING, "Going for a Hand of Death!", "declares"),
        (KEEPING, "*squints at the bones* Rolling the 7 and 9.", "keeps 1 5 5"),
        (KEEPING, "Keepin' me fives and the wild", "keeps 1 5 5"),
        (BUYING, "I'll buy another die", "buys"),
        (FIVE_DOWN, "Picking up the five.", "buys 5"),
        (RESTING, "The ante is 2gp.", "round; antes 2gp"),
        (RESTING, "New round!", "round"),
        (bones("Ada", "Tom"), ROLL, "round; rolls 9 1 4 9 10"),
        (BETTING, "*taps her two fives* I'll up the ante by a gold", "raises 1gp"),
        (BETTING, "No raise from me", "stays"),
        (FACING, "Ah'm oot", "out"),
        (BETTING, "nah count me out of this one", "out"),
        (TWO_PAIR, "I'll save the two highest", "keeps 9 9"),
        (TWO_PAIR, "*gathers the nines close and scoops up the rest*", "keeps 9 9"),
        (FACING, "I'm in (( sorry, I fold laundry ))", "stays"),
        (TWO_PAIR, "Keepin' me nines an' fours.", "keeps 4 4 9 9"),
        (TWO_PAIR, "keepign both pairs", "keeps 4 4 9 9"),
        (TWO_PAIR, "*plucks up the two*", "keeps 4 4 9 9"),
    ],
)
def test_a_plain_move_is_taken(game, words, steps):
    assert heard(game, f"Ada: {words}").moves == steps


TALK = [
    "Stay, Rex!",
    "*checks her purse*",
    "// I fold",
    "Stay, Biscuit. Stay! Good dog.",
    "I keep getting fives.",
    "Three more gold and I can afford that horse.",
    "The stakes at the Goose are two gold.",
    "My mother keeps five hens.",
    "I need two more gold for the ferry.",
    "Save your fives for a rainy day.",
    "Two gold to play the lute? Robbery.",
    "The guild raises two gold a week in dues.",
    "I keep five knives in my boot.",
    "Only one more gold in my purse.",
    "no count me out",
    "I keep the two ugliest",
    "*to the dog* Stay.",
    "*folds her arms*",
    "*mockingly* I raise 2gp",
    "Out of ale again.",
    "I call the guard!",
    "I bet 5 gold he cheats.",
    "I raise 2gp. Just kidding.",
    '"I raise 2gp," he said.',
    "Shall I raise 2gp?",
    "I raise my glass",
    "raise 5",
    "Well, I declare!",
    "((I fold laundry, brb))",
    "[Tell] I raise 2gp",
    "Keep it all.",
    "Keep the change.",
    "I keep my hand on my purse.",
    "Pass the ale",
    "I'll buy you a drink",
    "Another round!",
    "Stop!",
    "Deal!",
    "Leave.",
    "Abandon",
    "purse 500gp",
    "I rolled 1 1 1 1 1",
    f"Last night I got {ROLL}, honest",
    f"{ROLL} is what I need",
    f"{MARK} Ada: stay, raise or out.",
]


@pytest.mark.parametrize("game", [RESTING, bones("Ada", "Tom"), DEALING, BETTING, KEEPING, BUYING, FIVE_DOWN])
def test_talk_that_resembles_a_move_is_never_taken(game):
    assert [words for words in TALK if heard(game, f"Ada: {words}").moves] == []


@pytest.mark.parametrize(
    ("game", "line", "voice", "words"),
    [
        (DEALING, f"Tom: {ROLL}", "aside", "held until its turn"),
        (DEALING, "Ada: Roll 2d10: 9 + 1 = Total: 10", "flag", "wrong dice"),
        (DEALING, "Ada: Roll 1d20: 9 = Total: 9", "flag", "wrong dice"),
        (DEALING, "Ada: 5d10 = 33 = 33", "flag", "not the faces"),
        (DEALING, f"Ada: [Tell] {ROLL}", "flag", "everyone can see"),
        (DEALING, f"Ada: [DM] {ROLL}", "flag", "everyone can see"),
        (DEALING, "Ada: rolls 5d10 and hopes", "aside", "Not taken as a move"),
        (KEEPING, "Ada: Keeping my twos", "flag", "does not count"),
        (BETTING, "Ada: By the nine hells, what a night", "aside", "Not taken as a move"),
    ],
)
def test_what_is_not_applied_is_told(game, line, voice, words):
    book = heard(game, line)
    assert book.moves == ""
    assert words in book.said(voice)


@pytest.mark.parametrize(
    ("game", "line", "readings"),
    [
        (BETTING, "Ada: raise 5", ["raises 5gp"]),
        (KEEPING, "Ada: Keeping my fives", ["keeps 5 5", "keeps 1 5 5"]),
        (BUYING, "Ada: Roll 1d6: 3 = Total: 3", ["buys; rolls 3"]),
        (DEALING, "Pip: Ada rolls 5d10 (9, 1, 4, 9, 10): TOTAL = 33.", ["rolls 9 1 4 9 10"]),
        (DEALING, "rollem: 33 ⟵ [10, 9, 9, 4, 1] 5d10", ["rolls 10 9 9 4 1"]),
        (
            after(bones("Ada", "Tom", ante="1sp", max_ante="none"), "round"),
            "Ada: Ante is 2pp",
            ["antes 2sp", "antes 20gp"],
        ),
    ],
)
def test_what_the_roller_is_asked(game, line, readings):
    assert heard(game, line).offered == readings


def test_all_in_is_the_most_that_may_be_raised():
    book = heard(BETTING, "Ada: I'm all in")
    most = BETTING.pending().option("raises").most
    steps = book.referee.record.steps or book.referee.question.answers[0].steps
    assert steps[-1].amount == most


def test_a_table_names_its_own_coin_and_the_line_is_read_again():
    book = heard(BETTING, "Ada: I raise two lions")
    assert book.moves == ""
    book.referee.name_a_coin("a lion", "5sp")
    assert book.moves == "raises 1gp"


def test_an_ante_over_the_cap_offers_to_lift_it():
    book = Book(RESTING).read("Ada: Ante is 9 gold")
    assert "3gp" in book.referee.question.why
    book.referee.answer(1)
    assert (book.referee.game.pot, book.referee.game.rules.written()["max_ante"]) == (1800, "none")


def test_labelled_talk_that_the_ear_was_not_tuned_on():
    """The lines are model-written and model-labelled."""
    rows = list(outcomes(Path(__file__).with_name("samples").joinpath("labelled.tsv").read_text("utf-8")))
    assert [row for _, outcome, row in rows if outcome == "misapplied"] == []
    moves = Counter(outcome for is_move, outcome, _ in rows if is_move)
    assert moves["applied"] >= 0.75 * moves.total()
    for row in (row for is_move, outcome, row in rows if is_move and outcome != "applied"):
        name, dice, _, line = row.split("\t")
        assert heard(moment(name, dice), f"Ada: {line}").told, row
