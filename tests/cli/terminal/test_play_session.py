"""Games played through the real command, at its prompts."""

import os
import re
import signal
import subprocess

import pytest

from tavern_dice import load_record
from tests.support.helpers import coins, command_after, run


@pytest.fixture
def saved(tmp_path):
    return tmp_path / "game.toml"


def play(game, saved, answers, *options, env=None):
    people = [] if "--player" in options else ["--player", "Ada", "--player", "Old Tom"]
    result = run(
        "play", game, "--record", saved, *people, *options, typed=answers.replace(";", "\n") + "\n", env=env
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_devil_fives_with_real_dice_slips_and_an_undo(saved):
    shown = play(
        "devil-fives", saved, "fumble;tom;5 7;5,5;buy;?;barg;2;undo;1;roll;6;b;6;b 5;4", "--real-dice"
    )
    for words in (
        "A d6 has no 7",
        "call for a bargain",
        "Two fives bring the devil",
        "takes back “Old Tom: rolls 2”",
        "FIVE",
        "emperor",
    ):
        assert words in shown
    assert re.search(r"bargain +2gp 1sp", shown)
    assert re.search(r"Old Tom +\+1gp +has 51gp", shown)
    assert coins(load_record(saved).game) == [4900, 5100]


def test_knucklebones_with_real_dice(saved):
    answers = "2;3 5 7 5 5;1 2 9 9 4;raise 5gp;RAISE 5 SP;call;5 5 5;2 2;reroll 2 4;0 8;quit"
    shown = " ".join(play("Knucklebones", saved, answers, "--real-dice").split())
    assert "a raise may add 1gp at most" in shown
    assert "Ada has Bread Basket, fives over twos. Old Tom comes next with Two pair, tens and nines" in shown
    assert coins(load_record(saved).game) == [5250, 4750]


ANY_PROMPT = "\nbuy\nbuy 5\npass\nstay\nkeep all\n" * 40


@pytest.mark.parametrize("game", ["1", "2"])
def test_with_no_options_it_asks_two_things_and_seats_regulars(game, tmp_path):
    assert run("play", typed=f"{game}\nAda\n{ANY_PROMPT}").returncode == 0
    record = load_record(next((tmp_path / "data" / "records").iterdir()))
    assert record.game.rounds > 0
    assert len(record.npcs) == 3
    assert record.game.rules == type(record.game).Rules.preset("friendly")


def test_a_seed_repeats_a_game_even_across_a_resume(tmp_path):
    paths = [tmp_path / f"{n}.toml" for n in range(3)]
    for path, seed, typed in zip(paths, "001", [ANY_PROMPT * 2, ANY_PROMPT, ANY_PROMPT * 2], strict=True):
        run("play", "knucklebones", "--player", "Ada", "--seed", seed, "--record", path, typed=typed)
    run("play", "--resume", paths[1], "--seed", "0", typed=ANY_PROMPT)
    assert paths[0].read_text() == paths[1].read_text() != paths[2].read_text()


def test_thrown_dice_can_be_neither_chosen_nor_taken_back(saved):
    shown = play("knucklebones", saved, "1;;undo;1 1 1 1 1")
    assert "a choice stands" in shown
    assert "just press Enter" in shown
    assert [step.verb for step in load_record(saved).steps] == ["round", "antes", "rolls"]


def test_a_valuable_goes_in_only_after_a_warning(saved):
    people = ["--player", "Ada", "--player", "Tom: 1gp; silver ring worth 25gp", "--real-dice"]
    shown = play("devil-fives", saved, "Tom;1 2;buy;no", *people)
    assert "This puts silver ring (25gp) into the pot" in shown
    assert load_record(saved).game.player("Tom").valuables
    run("play", "--resume", saved, typed="buy\nyes\n")
    assert not load_record(saved).game.player("Tom").valuables


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_names_stay_text_in_80_plain_columns(saved, encoding):
    people = [
        "--player",
        "[bold]:",
        "--player",
        "Zoë " + "the Magnificent " * 5,
        "--npc",
        "Grub: 9gp; reckless",
    ]
    shown = play("knucklebones", saved, ANY_PROMPT, *people, env={"PYTHONIOENCODING": encoding})
    assert "[bold] rolls" in shown
    assert "\x1b" not in shown
    assert shown.isascii() or encoding == "utf-8"
    lines = [line for line in shown.splitlines() if " > " not in line and "--resume" not in line]
    assert max(len(line.replace("\\xeb", "e")) for line in lines) <= 80


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_an_interrupted_game_resumes(stop):
    # A job in the background inherits an ignored SIGINT.
    command = command_after("import signal; signal.signal(signal.SIGINT, signal.default_int_handler)")
    line = [*command, "play", "devil-fives", "--player", "Ada", "--player", "Bram", "--real-dice"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as game:
        game.stdin.write("Bram\n1 2\n")
        game.stdin.flush()
        next(line for line in game.stdout if "Bram, you have" in line)
        game.send_signal(getattr(signal, stop))
        assert ("The game is saved" in game.stdout.read()) == (stop == "SIGINT")
    assert "Bram wins 2gp 2sp" in run("play", "--resume", typed="buy\n3\nbuy\n4\n").stdout


def test_a_new_game_never_overwrites_a_record(saved):
    saved.write_text("precious")
    assert "exists already" in run("play", "knucklebones", "--record", saved).stderr
    assert saved.read_text() == "precious"


def test_flags_override_the_rules_file_which_overrides_the_preset(saved, tmp_path):
    (rules := tmp_path / "house.toml").write_text('pittance = "2sp"\noffering = 3\ndrinking = true')
    play("devil-fives", saved, "quit", "--rules", rules, "--OFFERING", "4 gp", "--no-change")
    chosen = load_record(saved).game.rules
    assert (chosen.pittance, chosen.offering, chosen.drinking, chosen.change) == (20, 400, True, False)
    assert chosen.first_spinner == "rotates"


def test_the_coach_speaks_only_where_the_table_allows(saved, tmp_path):
    answers = "1;9 9 4 4 2;3 5 7 5 5;stay;stay;all;hint;all;quit"
    coached = " ".join(play("knucklebones", saved, answers, "--real-dice", "--coach").split())
    assert "Chances: Ada 56%, Old Tom 44%." in coached
    assert "Hint: keeps 5 5 5. Keeping 5 5 5 wins 44% of the time" in coached
    assert "costliest mistake was keeping all five" in coached
    plain = play("knucklebones", tmp_path / "plain.toml", answers, "--real-dice")
    assert "no coach" in plain
    assert not any(word in plain for word in ("%", "Looking back"))


def test_regulars_talk_and_the_coach_changes_no_dice(saved, tmp_path):
    options = ["--player", "Ada", "--npc", "Vesper", "--npc", "reckless", "--seed", "1"]
    assert '" says Vesper.' in play("devil-fives", saved, ANY_PROMPT, *options)
    play("devil-fives", coached := tmp_path / "coached.toml", ANY_PROMPT, *options, "--coach")
    assert saved.read_text() == coached.read_text()
    assert load_record(saved).npcs == {"Vesper": "sharp", "Captain Brasko": "reckless"}


def test_a_plug_in_plays_and_a_record_alone_never_loads_it(saved, tmp_path):
    (plugin := tmp_path / "quitter2.py").write_text("def choose(game, rng):\n    return 'out'\n")
    options = ["--player", "Ada", "--npc", "Grub: quitter2", "--plugin", plugin]
    assert "Ada wins 2gp" in play("knucklebones", saved, "1;;stay", *options)
    assert "needs its --plugin" in " ".join(run("play", "--resume", saved, cwd=tmp_path).stdout.split())


def test_a_den_is_played_with_wagers_cheating_and_a_ruling_across_a_resume(saved, tmp_path):
    answers = "Ada: sleight 2;Ada: wagers ring for smuggler's map against One-Eyed Sal;Bram: pays 1gp to Ada;"
    answers += "One-Eyed Sal: accuses 0;Limpet: accuses 0;"
    answers += "Ada: next sleight 10;;;cheat 1;Bram: next insight 30;Bram: accuses Ada"
    people = ["--player", "Ada: 9gp; ring worth 300gp", "--player", "Bram"]
    shown = play("knucklebones", saved, answers, "--den", "bilge-rat", *people)
    for words in (
        "The tide is in",
        "Ada wagers ring (300gp)",
        "In secret: Ada tried for a 1",
        "For Bram only",
        "Your ruling",
    ):
        assert words in shown
    assert saved.read_text("utf-8").startswith("format = 2")
    kept = tmp_path / "den.toml"
    shown = " ".join(
        run("play", "--resume", saved, typed=f"caught\nreveal\nsave den {kept}\n").stdout.split()
    )
    for words in (
        "Ada is caught cheating!",
        "Ada concedes the wager",
        "Round 1: Ada tried",
        "Best moment Catching Ada",
    ):
        assert words in shown
    assert "ring (300gp) pocketed" in " ".join(run("play", "--den", kept, typed="quit\n").stdout.split())


def test_a_payment_asked_for_in_mid_round_outlasts_a_resume(saved):
    assert "waits for the end" in play("devil-fives", saved, "Ada: pays 5gp to Old Tom")
    run("play", "--resume", saved, typed="abandon\nyes\n")
    assert coins(load_record(saved).game) == [4500, 5500]


def test_a_wager_that_is_typed_with_no_name_in_mid_round_is_said_to_wait():
    played = run("play", "--den", "bilge-rat", typed="Ada\n\nwagers 2gp against Limpet\nquit\n")
    assert "That waits for the end of this round." in played.stdout
