"""Whatever encoding a file was saved in, it reads the same, and its owner hears if that had to be guessed."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tavern_dice import TavernError
from tavern_dice.parsing.text_files import decode
from tests.support.helpers import run

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
LETTERS = st.characters(categories=["L", "M", "N", "P", "S"])
WESTERN = st.sampled_from("aeiou nrst ÆÞðßñéëüøå€’“”–½")
FILES = st.sampled_from(['ante = "1gp" # {}', 'den = 1\nname = "{}"\ngame = "devil-fives"\n'])
DEN = 'den = 1\nname = "{}"\ngame = "devil-fives"\n[[npcs]]\nname = "Olm"\n'


@settings(max_examples=300)
@given(FILES, st.text(LETTERS, max_size=12), st.sampled_from(UNICODE))
@example(DEN, "Þórr €", "utf-8")
@example(DEN, "ÀÉÎÕÜ" * 8, "utf-16-le")
def test_unicode_is_read_without_a_word(file, name, encoding):
    decoded = decode(file.format(name).encode(encoding))
    assert (decoded.text, decoded.notice()) == (file.format(name), "")


@settings(max_examples=300)
@given(FILES, st.text(WESTERN, max_size=12))
@example(DEN, "Señor Núñez")
@example("{}", "gi")
def test_windows_text_is_read_and_said_to_be_a_guess(file, name):
    text = file.format(f"é {name}")
    decoded = decode(text.encode("cp1252"))
    assert decoded.text == text
    assert "not in Unicode" in decoded.notice()


@pytest.mark.parametrize("name", ["Ada\0", "Adam\0", "Ada\x81"], ids=range(3))
def test_a_damaged_file_is_refused(name):
    with pytest.raises(TavernError, match="damaged"):
        decode(DEN.format(name).encode("latin-1"))


@pytest.mark.parametrize(("encoding", "told"), [("cp1251", True), ("utf-8", False)])
def test_the_terminal_says_when_a_den_may_be_garbled(tmp_path, encoding, told):
    (den := tmp_path / "den.toml").write_bytes(DEN.format("Корчма").encode(encoding))
    played = run("play", "--den", den, "--player", "Ada", typed="quit\n")
    assert played.returncode == 0
    assert played.stderr.startswith(f"{den} is not in Unicode") == told
    assert len(played.stderr.splitlines()) == told
