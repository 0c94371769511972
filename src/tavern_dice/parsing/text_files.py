"""Reading files as people save them."""

import codecs
from collections.abc import Callable
from pathlib import Path

from tavern_dice.core.errors import Unreadable, printable
from tavern_dice.core.limits import MAX_FILE_BYTES
from tavern_dice.parsing.file_kinds import binary_kind
from tavern_dice.records.growing_file import mended

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends."""
    if kind := binary_kind(data):
        raise Unreadable(f"It is {kind}, not a text file.")
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(f"It is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return plain_lines(text)
    raise Unreadable("It is not a text file, or it is damaged. Save it as plain text.")


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if data.startswith(codecs.BOM_UTF8):
        return ("utf-8",)
    head = data[:200]
    if head.count(0) > len(head) // 4:
        return ("utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le",)
    return ("utf-8", "cp1252")


def plain_lines(text: str) -> str:
    """Text without a byte-order mark, DOS's end-of-file mark, or any line end but LF."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, decoder: Callable[[bytes], str] = decode) -> str:
    try:
        with path.open("rb") as file:
            return decoder(mended(path, file.read(MAX_FILE_BYTES + 1)))
    except OSError as error:
        raise Unreadable(f"Cannot read {printable(str(path))}: {error.strerror}.") from None
    except Unreadable as error:
        raise Unreadable(f"Cannot read {printable(str(path))}. {error}") from None
