"""The referee over whole games, and as a command."""

import random
from pathlib import Path

import pytest

from tavern_dice import Record, load_record, new_game, read_record
from tavern_dice.parsing.text_files import read_text
from tavern_dice.records.files import NotSaved
from tavern_dice.referee.calls import LONGEST_CALL, MARK
from tavern_dice.referee.notes import read_notes
from tests.support.chats import as_chat
from tests.support.helpers import bones, coins, devil, random_step, run
from tests.support.refereeing import RESTING, ROLL, Book, moves

SAMPLES = Path(__file__).with_name("samples")
COMPANY = ["Brenna Voss", "Zoë d'Été", "Grímr [Guard]"]
# Round 1: Brenna wins 2gp 5sp from Zoë and 2gp from Grímr. Round 2: Grímr wins 2gp from Zoë and 1gp from
# Brenna. Round 3: his Hand of Death takes two antes, and four pots of 3gp from Brenna.
PURSES = [5000 + 450 - 100 - 1300, 5000 - 250 - 200 - 100, 5000 - 200 + 300 + 1400]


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
        book.read("\n".join(lines[:count]), book.referee.notes.bookmark)
        book.referee.save()
        saved = book.saved.to_toml()
    assert read_record(saved).steps == whole.referee.record.steps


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
    assert [step.player for step in book.saved.steps] == [None, "Ada", "Tom"]


def test_a_name_with_marks_that_cannot_be_printed_survives_in_the_notes():
    book = Book(bones("Ada", "Tom"))
    book.do("also_known_as", "Lady\xad '''\U000e0067", "Ada")
    assert read_notes(read_record(book.saved.to_toml())) == book.referee.notes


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
    ]
    options = ["--transcript", SAMPLES / "discord.txt", *seats("Ada", "Zoë")]
    shown = referee("devil-fives", saved, *options, typed="\n".join(typed))
    assert "Zoë: roll 1d4 for the dagger (1-2 Ada, 3-4 Zoë)." in shown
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


def pasting(lines):
    return "\n".join(["paste", *lines, "end", ""])


def test_a_paste_that_goes_over_the_last_run_moves_no_coin_again(tmp_path):
    saved = tmp_path / "game.toml"
    bought = ["Ada: 1d6 (4) = 4", "Tom: 2d6 (1, 2) = 3", "Tom: I buy", "Tom: 1d6 (2) = 2"]
    chat = [f"[20:00:0{second}] {line}" for second, line in enumerate([*bought, "Tom: I pass"])]
    command = ("referee", "devil-fives", "--record", saved)
    run(*command, "--player", "Ada", "--player", "Tom", typed=pasting(chat[:4]))
    run(*command, "--resume", typed=pasting(chat[2:]))
    assert [step.move for step in load_record(saved).steps[-4:]] == ["rolls 1 2", "buys", "rolls 2", "passes"]


def test_pasted_chat_that_waits_at_quitting_is_told_of_and_can_be_pasted_again(tmp_path):
    saved = tmp_path / "game.toml"
    bought = ["Ada: 1d6 (4) = 4", "Tom: 2d6 (1, 2) = 3", "Tom: I buy", "Tom: 1d6 (2) = 2"]
    command = ("referee", "devil-fives", "--record", saved)
    again = pasting([*bought[2:], "Tom: I pass"])
    first = run(*command, "--player", "Ada", "--player", "Tom", typed=pasting(bought) + again)
    second = run(*command, "--resume", typed=again + "1\nundo\nwhy\n")
    assert ["was still waiting for an answer" in result.stdout for result in (first, second)] == [True, True]
    assert load_record(saved).steps[-1].move == "rolls 2"


def test_nothing_said_or_rolled_in_a_contest_is_taken_or_held():
    book = Book(RESTING).do("step", "contest tug named Brawl")
    book.read(f"Ada: I ante 1gp\nAda: {ROLL}\nTom: Roll 1d20: 7 = Total: 7\n").do("step", "abandon")
    assert (moves(book.saved.steps), book.referee.notes.held) == ("contest tug named Brawl; abandon", ())
