"""Reading files as people save them."""

import math
import warnings
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from tavern_dice.core.errors import NotUnicode, Unreadable, printable
from tavern_dice.core.limits import MAX_FILE_BYTES
from tavern_dice.parsing.file_kinds import binary_kind
from tavern_dice.records.growing_file import mended

_WINDOWS = "cp1252"
_USUAL = ["utf_8", "utf_16", "utf_32", _WINDOWS]
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]


class DecodedFile(Struct, frozen=True):
    text: str
    """With plain line ends."""
    is_sure: bool
    """False if it was not Unicode, and nothing showed which code page it is in."""

    def notice(self, name: str = "That file") -> str:
        """What its owner should be told, or nothing."""
        if self.is_sure:
            return ""
        return (
            f"{name} is not in Unicode, so it was read as Western European text. "
            "If any letters look wrong, save it as UTF-8 and open it again."
        )


def decode(data: bytes) -> DecodedFile:
    """From UTF-8, UTF-16, UTF-32 or Windows-1252."""
    # Not sooner, since most commands read no file.
    from charset_normalizer import from_bytes

    must_be_plain(data)
    # Left to rank them all, the library takes Ægir for Korean, and Þórr in UTF-8 for Windows-1252.
    encodings = _USUAL + _UNMARKED_UTF_16 if data.count(0) > len(data) // 50 else _USUAL
    found = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    readings = [reading for reading in found if "\0" not in str(reading)]
    if not readings:
        raise Unreadable("It is not a text file, or it is damaged. Save it as plain text.")
    reading = min(readings, key=lambda each: each.encoding == _WINDOWS)
    return DecodedFile(plain_lines(str(reading)), is_sure=reading.encoding != _WINDOWS)


def must_be_plain(data: bytes) -> None:
    if kind := binary_kind(data):
        raise Unreadable(f"It is {kind}, not a text file.")
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"It is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")


def plain_lines(text: str) -> str:
    """Text without a byte-order mark, DOS's end-of-file mark, or any line end but LF."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, decoder: Callable[[bytes], DecodedFile] = decode) -> str:
    """It warns, with `NotUnicode`, of a file whose letters may have been misread."""
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            decoded = decoder(mended(path, file.read(MAX_FILE_BYTES + 1)))
    except OSError as error:
        raise Unreadable(f"Cannot read {name}: {error.strerror}.") from None
    except Unreadable as error:
        raise Unreadable(f"Cannot read {name}. {error}") from None
    if notice := decoded.notice(name):
        warnings.warn(notice, NotUnicode, stacklevel=2)
    return decoded.text
