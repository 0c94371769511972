"""Fetching what the pocket edition is built from."""

import hashlib

import pytest

from tavern_dice import TavernError
from tavern_dice.pocket import registries
from tavern_dice.pocket.registries import Wheel
from tests.support.helpers import run
from tests.support.pocket import hosting
from tools.pocket_pins import locked_versions

PIN = Wheel("dice", "dice-1-py3-none-any.whl", hashlib.sha256(b"right").hexdigest())


@pytest.fixture
def index(tmp_path, monkeypatch):
    (page := tmp_path / "simple" / "dice").mkdir(parents=True)
    (page / "index.html").write_text(f'<a href="../../{PIN.file}#sha256=0">it</a>')
    with hosting(tmp_path) as host:
        for name, value in {
            "PIP_INDEX_URL": f"{host}/simple/",
            "TAVERN_DICE_CACHE": tmp_path / "kept",
            "no_proxy": "*",
        }.items():
            monkeypatch.setenv(name, str(value))
        registries.pip_index.cache_clear()
        yield tmp_path / PIN.file
    registries.pip_index.cache_clear()


def test_a_wheel_comes_from_pips_index_is_checked_and_is_fetched_once(index):
    index.write_bytes(b"wrong")
    with pytest.raises(TavernError, match="hash differs"):
        registries.wheel(PIN, print)
    index.write_bytes(b"right")
    assert registries.wheel(PIN, print) == b"right"
    index.unlink()
    assert registries.wheel(PIN, print) == b"right"


def test_a_build_that_cannot_fetch_says_so_and_writes_nothing(index, tmp_path):
    result = run("pocket", tmp_path / "site")
    assert (result.returncode, (tmp_path / "site").exists()) == (2, False)
    assert "Cannot fetch http://127.0.0.1" in result.stderr
    assert "other files" in run("pocket", tmp_path).stderr


def test_the_pins_are_of_the_versions_that_are_tested():
    assert {pin.name: pin.file.split("-")[1] for pin in registries.pins().wheels} == locked_versions()
