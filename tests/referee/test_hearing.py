"""What the referee makes of one line of talk."""

from pathlib import Path

import pytest

from tavern_dice.core.coinage import NAMED
from tavern_dice.core.coins import using
from tavern_dice.referee.calls import MARK
from tavern_dice.referee.notes import read_notes
from tavern_dice.referee.transcripts.talk import Said
from tests.support.helpers import after, bones
from tests.support.labelled_chat import moment, outcomes, tally
from tests.support.refereeing import BETTING, BUYING, DEALING, FIVE_DOWN, KEEPING, RESTING, ROLL, Book, heard

LABELLED = Path(__file__).with_name("labelled")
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
        (BETTING, "Ada: raise 5", ["raises 5gp", "raises 5sp", "raises 5cp"]),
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
    steps = book.referee.record.steps or book.referee.session.referee.asking.answers[0].steps
    assert steps[-1].amount == most


def test_a_table_names_its_own_coin_and_the_line_is_read_again():
    book = heard(BETTING, "Ada: I raise two lions")
    assert book.moves == ""
    book.do("name_a_coin", "a lion", "5sp")
    assert book.moves == "raises 1gp"


def test_an_ante_over_the_cap_offers_to_lift_it():
    book = Book(RESTING).read("Ada: Ante is 9 gold")
    assert "3gp" in book.question.why
    book.do("answer", 1)
    assert (book.referee.game.pot, book.referee.game.rules.written()["max_ante"]) == (1800, "none")


@pytest.mark.parametrize("name", sorted(path.stem for path in LABELLED.glob("*.tsv")))
def test_labelled_lines_are_never_misapplied_and_are_mostly_taken(name):
    """The lines are model-written and model-labelled."""
    text = (LABELLED / f"{name}.tsv").read_text("utf-8")
    assert [row for _, became, row in outcomes(text) if became == "misapplied"] == []
    moves, _ = tally(text)
    assert moves["applied"] >= 0.7 * moves.total()
    assert moves["applied"] + moves["suggested"] + moves["asked"] >= 0.9 * moves.total()


@pytest.mark.parametrize(
    ("position", "line"),
    [
        ("open", "It's lovely out tonight."),
        ("open", "Barkeep! I'm done! Take this plate away!"),
        ("facing", "We knock twice and then we're going in."),
        ("keep", "I stand and stretch my legs."),
        ("buy", "*takes another sip of cider*"),
        ("buy", "Once again, the soup is cold."),
        ("buy", "He stops and turns to the window."),
    ],
)
def test_talk_with_a_moves_words_in_it_neither_moves_nor_stops_play(position, line):
    book = heard(moment(position, "1 2" if position == "buy" else "3 5 7 5 5"), f"Ada: {line}")
    assert (book.moves, book.question) == ("", None)


@pytest.mark.parametrize(
    ("position", "line", "move"),
    [
        ("facing 5sp", "Your five silver and five", "raises 5sp"),
        ("facing 5sp", "Your five and two", "raises 2sp"),
        ("called 2gp", "Same", "stays"),
        ("folded 2gp", "Me too", "out"),
        ("facing 2gp", "I'm in for twenty", "stays"),
        ("facing 5gp", "Fifty it is", "stays"),
        ("facing", "The dwarf folds", "out"),
        ("facing", "the barbarian folds", "out"),
        ("ante", "Ante is two", "round; antes 2gp"),
    ],
)
def test_a_clipped_bet_is_taken_where_the_stake_bears_it_out(position, line, move):
    assert heard(moment(position, "3 5 7 5 5"), f"Ada: {line}").moves == move


def test_the_coin_of_a_bare_number_is_asked_once_and_remembered():
    book = heard(BETTING, "Ada: raise 5", "Tom: raise 2")
    assert book.question.answers == ["Ada raises 5gp", "Ada raises 5sp", "Ada raises 5cp"]
    book.do("answer", 2)
    assert (book.moves, book.question) == ("raises 5sp; raises 2sp", None)
    assert read_notes(book.saved).names.coins == {"number": 10}


def test_the_roller_changes_the_coin_of_a_bare_number_from_now_on():
    book = heard(BETTING, "Ada: raise 5").do("answer", 1).do("name_a_coin", "a number", "1sp")
    book.do("add_chat", [Said("Tom", "raise 2")], False).do("correct", 2, "Tom", None)
    assert book.moves == "raises 5gp; raises 2sp"


def test_sums_are_heard_in_the_coins_in_use():
    with using(NAMED["crowns"]):
        lines = ("I raise a crown and two shillings", "raise 3ss", "Up it by six pennies", "I raise two gold")
        taken = [heard(BETTING, f"Ada: {line}").referee.record.steps for line in lines]
    assert [[step.amount for step in steps] for steps in taken] == [[264], [36], [6], []]


def test_the_roller_is_told_why_a_line_was_read_as_it_was():
    book = heard(
        BETTING, "Tom: I fold", "Ada: It's lovely out tonight.", "Ada: Not with these.", "Ada: I raise 2gp"
    )
    why = [" ".join(book.referee.session.explain(number)) for number in (4, 3, 2, 1)]
    assert 'a saying for "raise by"' in why[0]
    assert why[0].endswith('So it is "Ada: raises 2gp".')
    assert why[1].endswith('So "Ada: out" is only suggested.')
    assert "None of it is a saying" in why[2]
    assert why[3].startswith("It was Ada's turn.")
