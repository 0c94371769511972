"""What the referee makes of made-up chat."""

import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from tavern_dice import Record, load_record, new_game, read_record
from tavern_dice.parsing.text_files import read_text
from tavern_dice.records.files import NotSaved
from tavern_dice.referee.calls import LONGEST_CALL, MARK
from tavern_dice.referee.dagger import dagger_sides, spin_by_face
from tavern_dice.referee.hearing import Aside, ChatNames, Clear, Flag, Unclear, hear
from tavern_dice.referee.logs import read_transcript
from tavern_dice.referee.referee import Notes, Referee, read_notes
from tavern_dice.referee.talk import read_talk
from tests.support.helpers import after, bones, coins, devil, random_step, run

SAMPLES = Path(__file__).with_name("samples")
COMPANY = ["Brenna Voss", "Zoë d'Été", "Grímr [Guard]"]
# Round 1: Brenna wins 2gp 5sp from Zoë and 2gp from Grímr. Round 2: Grímr wins 2gp from Zoë and 1gp from
# Brenna. Round 3: his Hand of Death takes two antes, and four pots of 3gp from Brenna.
PURSES = [5000 + 450 - 100 - 1300, 5000 - 250 - 200 - 100, 5000 - 200 + 300 + 1400]

RESTING = bones("Ada", "Tom", max_ante="3gp")
DEALING = after(bones("Ada", "Tom"), "round")
BETTING = after(DEALING, "Ada: rolls 1 5 5 7 9; Tom: rolls 2 3 4 7 9")
KEEPING = after(BETTING, "Ada: stays; Tom: stays")
BUYING = after(devil("Tom", "Ada"), "round; Tom: spins Ada; Ada: rolls 1 2")
FIVE_DOWN = after(BUYING, "Ada: buys; Ada: rolls 2; Ada: buys; Ada: rolls 5; Ada: buys; Ada: rolls 1")
ROLL = "Roll 5d10: 9 + 1 + 4 + 9 + 10 = Total: 33"


def verdict(game, *lines, names=None):
    """The last thing that these lines mean."""
    verdicts = [hear(said, game, names or ChatNames()) for said, _ in read_talk(list(lines))]
    return next(filter(None, reversed(verdicts)), None)


def moves(steps):
    return "; ".join(step.move for step in steps)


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
    ],
)
def test_a_plain_move_is_taken(game, words, steps):
    found = verdict(game, f"Ada: {words}")
    assert isinstance(found, Clear)
    assert moves(found.steps) == steps


TALK = [
    "Stay, Rex!",
    "*to the dog* Stay.",
    "*folds her arms*",
    "*mockingly* I raise 2gp",
    "Out of ale again.",
    "I call the guard!",
    "I bet 5 gold he cheats.",
    "I raise 2gp. Just kidding.",
    '"I raise 2gp," he said.',
    "Shall I raise 2gp?",
    "I won't fold.",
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
    "*" + "aly" * 120 + "x* stay",
]


@pytest.mark.parametrize("game", [RESTING, bones("Ada", "Tom"), DEALING, BETTING, KEEPING, BUYING, FIVE_DOWN])
def test_talk_that_resembles_a_move_is_never_taken(game):
    assert [words for words in TALK if isinstance(verdict(game, f"Ada: {words}"), Clear)] == []
    assert not isinstance(verdict(RESTING, "Ada: I bet 2gp"), Clear)


@pytest.mark.parametrize(
    ("game", "line", "kind", "words"),
    [
        (DEALING, f"Tom: {ROLL}", Flag, "not your turn"),
        (DEALING, "Ada: Roll 2d10: 9 + 1 = Total: 10", Flag, "wrong dice"),
        (DEALING, "Ada: Roll 1d20: 9 = Total: 9", Flag, "wrong dice"),
        (DEALING, "Ada: 5d10 = 33 = 33", Flag, "not the faces"),
        (DEALING, f"Ada: [Tell] {ROLL}", Flag, "everyone can see"),
        (DEALING, f"Pip: {ROLL}", Aside, "Pip is Ada"),
        (KEEPING, "Ada: Roll 2d10: 9 + 1 = Total: 10", Flag, "Say your move first"),
        (KEEPING, "Ada: Keeping my twos", Flag, "does not fit"),
        (RESTING, "Ada: Ante is 9gp", Flag, "out of range"),
        (BETTING, "Ada: I raise a hundred gold", Aside, "not applied"),
        (BETTING, "Tom: I raise 2gp", Aside, "not their move"),
    ],
)
def test_what_is_flagged_and_not_applied(game, line, kind, words):
    found = verdict(game, line)
    assert isinstance(found, kind)
    assert words in found.text


@pytest.mark.parametrize(
    ("game", "line", "readings"),
    [
        (BETTING, "Ada: raise 5", ["raises 5gp"]),
        (KEEPING, "Ada: Keeping my fives", ["keeps 5 5", "keeps 1 5 5"]),
        (BUYING, "Ada: One more!", ["buys"]),
        (BUYING, "Ada: Roll 1d6: 3 = Total: 3", ["buys; rolls 3"]),
        (DEALING, "Pip: Ada rolls 5d10 (9, 1, 4, 9, 10): TOTAL = 33.", ["rolls 9 1 4 9 10"]),
        (DEALING, "rollem: 33 ⟵ [10, 9, 9, 4, 1] 5d10", ["rolls 10 9 9 4 1"]),
    ],
)
def test_what_the_roller_is_asked(game, line, readings):
    found = verdict(game, line)
    assert [moves(reading) for reading in found.readings] == readings


@pytest.mark.parametrize(
    "chat",
    [
        "[CHAT WINDOW TEXT] [Fri Mar 07 21:14:05] {0} : [Shout] " + ROLL,
        "[CHAT WINDOW TEXT] [Fri Mar  7 21:14:05] {0} [Party]: " + ROLL,
        "[CHAT WINDOW TEXT] [Fri Mar  7 21:14:05] {0} rolls 5d10 (9, 1, 4, 9, 10): TOTAL = 33.",
        "[account7] {0}: [Talk] " + ROLL,
        "Pip: hello\n@{0} 🎲\n**my 2 bones**: 5d10 (9, **1**, 4, 9, **10**)\n**Total**: 33",
        "Pip: hello\n🎲 **{0}** Request: `5d10` Roll: `[10, 9, 9, 4, 1]` = **33** Reason: `2 gold`",
        "[9:14 PM] Dice Maiden: {0} Request: [5d10] Roll: [10, 9, 9, 4, 1] Result: 33",
        "{0} — Today at 9:14 PM\n5d10\nrollem\nAPP\n— Today at 9:14 PM\n33 ⟵ [10, 9, 9, 4, 1] 5d10",
        "[3/7/2025, 9:14:05 PM] {0}\n1d10 + 1d10 + 1d10 + 1d10 + 1d10 = 9 + 1 + 4 + 9 + 10 = 33\n-----",
        "{0}: rolling 5d10\n(\n9\n+\n1\n+\n4\n+\n9\n+\n10\n)\n=\n33",
        "{0}: my turn\nrolling 5d10 (9+1+4+9+10) = 33",
        "{0}: 5d10 33 [5d10=9, 1, 4, 9, 10]",
        "21:14, Today: {0} rolled 33 using 5d10 with rolls of 9,1,4,9,10.",
        "{0}: Rolled 5d10 : 9, 1, 4, 9, 10, total 33",
    ],
)
def test_every_roller_in_a_transcript_gives_the_roll_to_its_owner(chat):
    (step,) = verdict(DEALING, *chat.format("Ada").split("\n")).steps
    assert (step.player, sorted(step.dice)) == ("Ada", [1, 4, 9, 9, 10])
    assert isinstance(verdict(DEALING, *chat.format("Tom").split("\n")), Flag)
    assert not isinstance(verdict(DEALING, *chat.format("Pip").split("\n")), Clear | Unclear)


def test_one_person_may_throw_for_all():
    (step,) = verdict(DEALING, f"Tom: {ROLL}", names=ChatNames(thrower="tom")).steps
    assert step.player == "Ada"


@pytest.mark.parametrize("players", range(2, 11))
def test_the_dagger_die_gives_everyone_the_same_chance(players):
    asked = after(devil(*"ABCDEFGHIJ"[:players]), "round").pending()
    sides = dagger_sides(asked)
    targets = [spin_by_face(asked, face, sides).target for face in range(1, sides + 1)]
    assert [targets.count(name) for name in asked.targets] == [sides // players] * players
    assert targets.count(None) <= 1


class Book:
    """A referee whose record is saved to memory."""

    def __init__(self, game=None, saved=None):
        self.saved, self.told, self.failing = saved, [], False
        record = read_record(saved) if saved else Record.begin(replace(game, dice_kind="real"))
        self.referee = Referee(record, read_notes(record) if saved else Notes(), self, self.tell)

    def write(self, record, comment):
        if self.failing:
            raise NotSaved("The disk is full.")
        self.saved = replace(record, comments=((len(record.steps), comment),)).to_toml()

    def add(self, steps, comment):
        record = self.referee.record
        self.write(replace(record, steps=(*record.steps, *steps)), comment)

    def tell(self, voice, text):
        self.told.append((voice, text))

    def read(self, text):
        self.referee.listen(read_transcript(text, self.referee.notes.bookmark))


def test_an_evening_resumed_from_its_record_after_every_line_comes_out_the_same():
    lines = read_text(SAMPLES / "evening.txt").split("\n")
    whole = Book(new_game("knucklebones", COMPANY, preset="friendly"))
    whole.read("\n".join(lines))
    assert coins(whole.referee.game) == PURSES
    calls = [text for voice, text in whole.told if voice in ("call", "flag")]
    assert all(call.startswith(MARK) and len(call) <= LONGEST_CALL for call in calls)
    saved = Record.begin(whole.referee.record.opening).to_toml()
    for count in range(2, len(lines) + 1):
        book = Book(saved=saved)
        book.read("\n".join(lines[:count]))
        saved = book.saved
    assert read_record(saved).steps == whole.referee.record.steps


def as_chat(step, asked):
    """A step as its player would roll or say it."""
    if step.verb == "round":
        return []
    dice, sides = step.dice, asked.sides
    if step.verb == "spins":
        sides = dagger_sides(asked)
        dice = [next(face for face in range(1, sides + 1) if spin_by_face(asked, face, sides) == step)]
    if step.verb in ("rolls", "spins"):
        return [f"{step.player}: Roll {len(dice)}d{sides}: {' + '.join(map(str, dice))} = Total: {sum(dice)}"]
    return [f"{step.player}: *{step.move}*"]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    "opening", [bones(max_ante="3gp", max_raise="1gp"), devil(*"ABCDEFG", drinking=True)]
)
def test_a_random_game_spoken_among_bystanders_is_refereed_step_for_step(opening, seed):
    rng, record, chat = random.Random(seed), Record.begin(opening), []
    while record.game.rounds < 2 and (record.game.in_round or record.game.pending().options):
        asked, step = record.game.pending(), random_step(record.game, rng)
        chat += [f"Pip: {rng.choice([ROLL, 'I raise 1gp', 'I pass'])}", *as_chat(step, asked)]
        record, _ = record.apply(step)
    book = Book(opening)
    book.read("\n".join(f"[CHAT WINDOW TEXT] [Fri Mar  7 21:14:05] {line}" for line in chat))
    assert book.referee.record.steps == record.steps


def test_a_line_that_could_not_be_saved_is_not_told_and_not_lost():
    book = Book(bones("Ada", "Tom"))
    book.failing = True
    with pytest.raises(NotSaved):
        book.read(f"Ada: {ROLL}\nTom: {ROLL}")
    assert (book.told, book.referee.record.steps) == ([], ())
    book.failing = False
    book.referee.listen()
    assert [step.player for step in read_record(book.saved).steps] == [None, "Ada", "Tom"]


def test_a_name_with_marks_that_cannot_be_printed_survives_in_the_notes():
    book = Book(bones("Ada", "Tom"))
    book.referee.also_known_as("Lady\xad '''\U000e0067", "Ada")
    assert read_notes(read_record(book.saved)) == book.referee.notes


def test_the_chat_waits_behind_a_question_when_others_have_played_on():
    book = Book(bones("Ada", "Tom"))
    book.read(f"Ada: {ROLL}\nTom: {ROLL}\nAda: I suppose I stay, curse you\nTom: I raise 1gp\nAda: I call.")
    assert (book.referee.game.pot, book.told[-1][0]) == (200, "question")
    book.referee.answer(1)
    assert moves(book.referee.record.steps[-3:]) == "stays; raises 1gp; stays"


def referee(game, saved, *options, typed=""):
    result = run("referee", game, "--record", saved, *options, typed=typed)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def seats(*names):
    return [word for name in names for word in ("--player", name)]


def test_a_noisy_log_of_an_evening_referees_to_the_right_purses(tmp_path):
    saved = tmp_path / "evening.toml"
    options = ["--log", SAMPLES / "evening.txt", "--from-start", *seats(*COMPANY)]
    shown = referee("knucklebones", saved, *options, typed="quit\n")
    assert coins(load_record(saved).game) == PURSES
    assert "Zoë d'Été, that 5d6 does not count. Those are the wrong dice. Zoë d'Été: roll 5d10." in shown
    assert shown.count("does not count") == 4
    steps = load_record(saved).steps
    referee("knucklebones", saved, "--resume", "--log", SAMPLES / "evening.txt", typed="quit\n")
    assert load_record(saved).steps == steps
    again = run(
        "referee", "knucklebones", "--resume", "--record", saved, "--transcript", SAMPLES / "evening.txt"
    )
    assert (again.returncode, again.stdout) == (2, "")


def test_devil_fives_from_a_transcript_and_then_by_hand(tmp_path):
    saved = tmp_path / "game.toml"
    typed = [
        "Zed is Zoë",
        "Zed: Roll 1d4: 2 = Total: 2",
        "6 6",
        "undo",
        "Ada: rolls 1 2",
        "Ada: Stop!",
        "n",
        "Ada: Roll 1d6: 3 = Total: 3",
        "buy",
        "Ada — Today at 9:30 PM",
        "Stop! One more.",
        "Roll 1d6: 4 = Total: 4",
        "end",
        "y",
        "2",
    ]
    options = ["--transcript", SAMPLES / "discord.txt", *seats("Ada", "Zoë")]
    shown = referee("devil-fives", saved, *options, typed="\n".join(typed))
    assert "Zoë: roll 1d4 for the dagger (1-2 Ada, 3-4 Zoë)." in shown
    assert "Which one?" in shown
    record = load_record(saved)
    assert moves(record.steps[-7:]) == "round; spins Ada; rolls 1 2; buys; rolls 3; buys; rolls 4"
    assert coins(record.game) == [5200, 4800]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(seats("Ada"), "two or more"), (["--log", "missing.txt", *seats("A", "B")], "no log at missing.txt")],
)
def test_a_bad_start_is_one_sentence_and_no_file(tmp_path, options, cause):
    result = run("referee", "knucklebones", "--record", tmp_path / "game.toml", *options)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert not (tmp_path / "game.toml").exists()


def test_the_roller_keeps_wagers_and_changes_game(tmp_path):
    typed = "Fenn: watches 20gp\nFenn: wagers 5gp against Ada on Hob the Miller\ngame knucklebones\nquit\n"
    saved = tmp_path / "game.toml"
    shown = run(
        "referee", "--den", "sleeping-goose", "--player", "Ada: 9gp", "--record", saved, typed=typed
    ).stdout
    assert "[Table] Fenn wagers 5gp against Ada's 5gp, that Hob the Miller wins" in shown
    assert load_record(saved).game.summary().items() >= {"game": "knucklebones", "aside": 1000}.items()
