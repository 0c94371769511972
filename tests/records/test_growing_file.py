"""A save under full disks and power cuts."""

import os
import stat
from contextlib import contextmanager
from pathlib import Path

import pytest

from tavern_dice import Record, Step, TavernError, load_record
from tavern_dice.cli.terminal.saves import Save
from tavern_dice.records import files, growing_file
from tests.support.helpers import bones

OPENING = Record.begin(bones("Zoë", "Tom"))
STEPS = [Step("purse", "Zoë", amount=150), Step("purse", "Tom", amount=1250)]


@pytest.fixture
def save(tmp_path):
    save = Save(tmp_path / "game.toml")
    save.write(OPENING, "# the first place")
    return save


def state(path):
    record = load_record(path)
    return list(record.steps), [comment for _, comment in record.comments]


BEFORE = ([], ["# the first place"])


@contextmanager
def at_each_sync(action):
    with pytest.MonkeyPatch.context() as patch:
        for module in (files, growing_file):
            patch.setattr(module, "sync", lambda file: (file.flush(), action(file)))
        yield


def cut_short(save, comment):
    """The file before and after a write, whose journal is left as a power cut would leave it."""
    old, journal, kept = save.path.read_bytes(), files.beside(save.path, "journal"), []

    def note_journal(file):
        if Path(file.name) == save.path:
            kept.append(journal.read_bytes())

    with at_each_sync(note_journal):
        save.add(STEPS, comment)
    journal.write_bytes(*kept)
    return old, save.path.read_bytes()


def test_a_write_cut_short_at_any_byte_leaves_the_game_before_it_or_after_it(save):
    old, new = cut_short(save, "# next")
    start = next(at for at in range(len(old)) if old[at] != new[at])
    padded = old.ljust(len(new), b"\0")
    for cut in range(start, len(new)):
        forwards, backwards = new[:cut] + padded[cut:], padded[:cut] + new[cut:]
        for torn in {new[:cut] + old[cut:], forwards, backwards, new[:cut].ljust(len(new), b"\xfe")} - {new}:
            save.path.write_bytes(torn)
            assert state(save.path) == BEFORE, torn
    save.path.write_bytes(new)
    assert state(save.path) == (STEPS, ["# next"])


def test_a_half_written_game_keeps_its_journal_until_it_is_saved_again(save):
    save.path.write_bytes(cut_short(save, "")[1][:-9])
    with Save(save.path).held():
        pass
    resumed, record = Save(save.path), load_record(save.path)
    with resumed.held():
        resumed.write(record)
    assert state(save.path) == BEFORE
    assert list(save.path.parent.iterdir()) == [save.path]


@pytest.mark.parametrize("edit", [(b"12gp", b"13gp"), (b"12gp 5sp\n", b"12gp 5sp\nround\n"), (b"50gp", b"9")])
def test_a_journal_that_was_left_behind_never_undoes_an_edit(save, edit):
    save.path.write_bytes(edited := cut_short(save, "")[1].replace(*edit))
    (plain := save.path.with_name("plain.toml")).write_bytes(edited)
    assert load_record(save.path) == load_record(plain)


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("failing", [1, 2])
def test_a_failed_write_is_taken_back_and_can_be_tried_again(save, error, failing):
    old, synced = save.path.read_bytes(), []

    def fail(file):
        synced.append(file)
        if len(synced) == failing:
            raise error

    with at_each_sync(fail), pytest.raises((TavernError, KeyboardInterrupt)):
        save.add(STEPS)
    assert save.path.read_bytes() == old
    assert list(save.path.parent.iterdir()) == [save.path]
    save.add(STEPS)
    assert state(save.path) == (STEPS, [])


def test_a_file_that_was_changed_is_left_be_and_one_that_was_deleted_comes_back(save):
    save.add(STEPS[:1])
    save.path.write_text("precious")
    with pytest.raises(TavernError, match="changed by something else"):
        save.add(STEPS[1:])
    assert save.path.read_text() == "precious"
    save.path.unlink()
    save.add(STEPS[1:])
    assert state(save.path) == (STEPS, [])


@pytest.mark.skipif(os.name == "nt", reason="Windows files have no mode")
def test_a_file_keeps_its_mode_and_a_link_stays_a_link(save):
    save.path.chmod(0o640)
    (link := save.path.with_name("link.toml")).symlink_to(save.path)
    OPENING.apply(STEPS[0])[0].save(link)
    assert (stat.S_IMODE(save.path.stat().st_mode), link.is_symlink()) == (0o640, True)
    assert state(save.path) == (STEPS[:1], [])
