"""Who may open a save, and what it costs to keep one."""

import errno
from pathlib import Path

import pytest

from tavern_dice import Record, Step, TavernError, load_record
from tavern_dice.cli.terminal import saves
from tavern_dice.cli.terminal.saves import Save
from tavern_dice.records import files, growing_file
from tavern_dice.table.local import LocalTable
from tests.support.helpers import CASES, bones, run

REFEREED = (CASES / "releases" / "b4e2112" / "refereed.toml").read_bytes()


@pytest.fixture
def saved(tmp_path):
    Record.begin(bones()).save(path := tmp_path / "game.toml")
    return path


@pytest.mark.parametrize("command", [["play"], ["referee", "knucklebones"]], ids=lambda words: words[0])
def test_a_second_terminal_is_kept_out(saved, command):
    if "referee" in command:
        saved.write_bytes(REFEREED)
    before = saved.read_bytes()
    with Save(saved).held():
        second = run(*command, "--resume", "--record", saved, typed="\n\nquit\n")
    assert (second.returncode, second.stdout) == (2, "")
    assert "being played in another terminal" in second.stderr
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_play_passes_over_a_refereed_game_and_refuses_it_by_name(tmp_path):
    folder = tmp_path / "data" / "records"
    Record.begin(bones()).save(played := folder / "knucklebones-1.toml")
    (refereed := folder / "referee-knucklebones-2.toml").write_bytes(REFEREED)
    assert (Save.latest().path, Save.latest("referee-knucklebones").path) == (played, refereed)
    refusal = run("play", "--resume", refereed, typed="all\n")
    assert (refusal.returncode, refereed.read_bytes()) == (2, REFEREED)
    assert "referee knucklebones --resume --record" in refusal.stderr


def test_what_killed_games_left_is_cleared_and_nothing_else(saved):
    (other := saved.with_name("[old].toml")).write_text("")
    kept = {saved.with_name(name) for name in (".game.toml.mine.tmp", ".notes.123.tmp")}
    left = [".game.toml.123.tmp", "..game.toml.journal.9.tmp", ".[old].toml.tavern-lock", ".[old].toml.4.tmp"]
    for path in (*kept, *map(saved.with_name, left)):
        path.touch()
    with Save(busy := saved.with_name("busy.toml")).held():
        (draft := files.beside(busy, "5.tmp")).touch()
        with Save(saved).held():
            pass
        with pytest.raises(TavernError, match="another terminal"), Save(busy).held():
            pass
    assert set(saved.parent.iterdir()) == {saved, other, draft, *kept}


def test_a_read_only_folder_is_refused_at_once_and_a_drive_without_locks_is_not(saved, monkeypatch):
    def refuse(*_, **__):
        raise OSError(code, "Refused")

    monkeypatch.setattr(saves, "FileLock", refuse)
    code = errno.EROFS
    with pytest.raises(TavernError, match="read-only"), Save(saved).held():
        pass
    code = errno.ENOLCK
    with (save := Save(saved)).held():
        save.write(Record.begin(bones("X", "Y")))
    assert load_record(saved).game.players[0].name == "X"


def test_a_step_writes_no_more_late_in_a_game_than_early(saved, monkeypatch):
    written, real_open = [], Path.open

    def counting_open(path, *arguments):
        file = real_open(path, *arguments)
        write = file.write
        file.write = lambda data: (written.append(len(data)), write(data))
        return file

    local, save, costs = LocalTable(load_record(saved)), Save(saved), []
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", counting_open)
        for module in (files, growing_file):
            patch.setattr(module, "sync", lambda file: file.flush())
        for _ in range(100):
            (draft := local.draft()).step(Step("purse", "A", amount=100))
            local.keep(draft, save)
            costs.append(sum(written))
            written.clear()
    assert 0 < costs[-1] < costs[1] + 10
    assert saved.read_bytes() == local.record.to_toml().encode()
    assert len(local.record.steps) == 100
