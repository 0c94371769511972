"""Following a log that the game and its players' scripts keep disturbing."""

import os
import shutil
import subprocess
import threading
from itertools import count

import pytest

from tavern_dice import TavernError, load_record
from tavern_dice.referee.transcripts.logs import Log, read_transcript
from tests.support.helpers import COMMAND, run


def line(number, text=None):
    stamp = f"[Fri Mar  7 21:{number // 60:02}:{number % 60:02}]"
    return f"[CHAT WINDOW TEXT] {stamp} Zoë: {text or number}\r\n".encode("latin-1")


def lines(numbers):
    return b"".join(map(line, numbers))


class Folder:
    def __init__(self, path):
        self.path, self._clock = path, count(1_700_000_000)
        self.write(1, lines(range(20)))
        self.log = Log(self.file(1), {})
        self.log.skip_what_is_there()

    def file(self, number):
        return self.path / f"nwclientLog{number}.txt"

    def write(self, number, data, mode="ab"):
        with self.file(number).open(mode) as file:
            file.write(data)
        now = next(self._clock)
        os.utime(self.file(number), (now, now))

    def heard(self):
        said = [said for said, _ in self.log.new_lines() if said]
        assert {each.speaker for each in said} <= {"Zoë"}
        return [int(each.text) for each in said]


@pytest.fixture(params=["running", "restarted"])
def folder(request, tmp_path):
    """Every test runs twice: once with the referee started afresh from its bookmark before each look."""

    class Restarted(Folder):
        def heard(self):
            self.log = Log(self.path, self.log.bookmark)
            return super().heard()

    return (Folder if request.param == "running" else Restarted)(tmp_path)


@pytest.mark.parametrize("end", [b"\r\n", b"\n", b"\r"])
def test_half_written_lines_wait_and_equal_lines_both_count(folder, end):
    data, heard = lines([30, 30, 31]).replace(b"\r\n", end), []
    for at in range(len(data)):
        folder.write(1, data[at : at + 1])
        heard += folder.heard()
    assert heard == [30, 30, 31]


@pytest.mark.parametrize("new", [range(100, 102), range(100, 120), range(100, 150)])
def test_a_log_that_is_emptied_and_written_again_to_any_length(folder, new):
    folder.write(1, lines(new), "wb")
    assert folder.heard() == list(new)
    assert folder.heard() == []


def test_the_games_own_rotation_through_its_numbered_files(folder):
    for turn in range(1, 10):
        first = 100 * turn
        folder.write((turn - 1) % 4 + 1, line(first))
        folder.write(turn % 4 + 1, lines(range(first + 1, first + 15)), "wb")
        assert folder.heard() == list(range(first, first + 15))


@pytest.mark.parametrize("archive", ["nwclientLog1.txt.1", "nwclientLog_March.txt", "nwclientLog2.txt"])
@pytest.mark.parametrize("move", [os.rename, shutil.copy2])
def test_a_log_moved_aside_is_finished_first(folder, move, archive):
    folder.write(1, line(20))
    move(folder.file(1), folder.path / archive)
    folder.write(1, line(21), "wb")
    assert folder.heard() == [20, 21]
    assert folder.heard() == []


def test_an_old_copy_or_a_log_cut_short_is_not_read_again(folder):
    folder.write(2, lines(range(15)))
    assert folder.heard() == []
    folder.write(1, lines(range(12)), "wb")
    assert folder.heard() == []
    folder.write(1, line(40))
    assert folder.heard() == [40]


def test_a_log_that_is_gone_for_a_while(folder):
    folder.file(1).unlink()
    assert folder.heard() == []
    folder.write(1, line(50))
    assert folder.heard() == [50]


def test_the_second_copy_of_a_line_is_not_heard(folder):
    folder.write(1, line(30))
    assert folder.heard() == [30]
    folder.write(1, b"[account] Zo\xeb: [Talk] 30\r\n")
    assert folder.heard() == []


def test_a_transcript_changed_behind_the_bookmark_is_refused():
    text = lines(range(30)).decode("latin-1")
    bookmark = read_transcript(text, {})[-1][1]
    with pytest.raises(TavernError, match="could count twice"):
        read_transcript(text.replace("Zoë: 25", "Zoë: 250"), bookmark)


def test_a_transcript_with_a_new_start_counts_only_if_the_roller_says_it_is_new(tmp_path):
    chat, saved = tmp_path / "chat.txt", tmp_path / "game.toml"
    referee = ["referee", "knucklebones", "--transcript", chat, "--record", saved]
    chat.write_text("Ada: Roll 5d10: 9 + 1 + 4 + 9 + 10 = Total: 33\n")
    run(*referee, "--player", "Ada", "--player", "Tom", "--max-ante", "1gp")
    chat.write_text(chat.read_text().replace("Ada", "Tom"))
    assert run(*referee, "--resume", typed="no\n").returncode == 2
    assert len(load_record(saved).steps) == 2
    run(*referee, "--resume", typed="yes\n")
    assert len(load_record(saved).steps) == 3


def test_the_command_follows_a_growing_log_and_survives_being_killed(tmp_path):
    log, saved = tmp_path / "nwclientLog1.txt", tmp_path / "game.toml"
    roll = line(1, "Roll 5d10: 9 + 1 + 4 + 9 + 10 = Total: 33")
    log.write_bytes(roll)

    def follow(written, awaited, *options):
        command = [*COMMAND, "referee", "knucklebones", "--log", log, "--record", saved, *options]
        env = {**os.environ, "PYTHONIOENCODING": "utf-8"}
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env) as process:
            watchdog = threading.Timer(120, process.kill)
            watchdog.start()
            try:
                assert any(b"[Table] P" in shown for shown in process.stdout)
                with log.open("ab") as file:
                    file.write(written)
                assert any(awaited in shown for shown in process.stdout)
            finally:
                watchdog.cancel()
                process.kill()

    follow(roll, b"Tom: roll 5d10", "--player", "Zoë", "--player", "Tom", "--max-ante", "1gp")
    follow(roll.replace(b"Zo\xeb", b"Tom") + line(2, "I raise 5sp"), b"raises by 5sp", "--resume")
    assert [step.verb for step in load_record(saved).steps] == ["round", "rolls", "rolls", "raises"]
