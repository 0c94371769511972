"""Chat logs that are written in a system's code page, and do not say which."""

import locale
import re
from collections.abc import Sequence
from contextlib import suppress

from tavern_dice.parsing.text_files import DecodedFile, decode, must_be_plain, plain_lines

_PAGES = ("cp1252", "cp1250", "cp1251", "cp1254", "cp1257", "cp1253", "cp932", "gbk", "cp949", "cp950")
_COLOUR = re.compile(rb"(?s)<c...>(?=[^\n]*</c>)")


def _page_for(data: bytes, names: Sequence[str]) -> str:
    """The one that spells most of these names, or else this system's if it is one of them."""
    marked = [name for name in names if not name.isascii()]
    pages = sorted(_PAGES, key=lambda page: page != locale.getencoding())
    return max(pages, key=lambda page: sum(name.encode(page, "xmlcharrefreplace") in data for name in marked))


def _line(line: bytes, page: str) -> str:
    with suppress(UnicodeDecodeError):
        return line.decode("utf-8-sig")
    # Colours are raw bytes, even in a log that is otherwise UTF-8.
    with suppress(UnicodeDecodeError):
        if not (plain := _COLOUR.sub(b"", line)).isascii():
            return plain.decode()
    return line.decode(page, "replace")


def decoded_lines(lines: list[bytes], names: Sequence[str]) -> list[str]:
    page = _page_for(b"".join(lines), names)
    return [_line(line, page) for line in lines]


def decode_chat(data: bytes, names: Sequence[str]) -> DecodedFile:
    """A file of chat, in Unicode or in the code page of these players' names."""
    if b"</c>" in data:
        data = _COLOUR.sub(lambda colour: re.sub(rb"[\0\r\n]", b" ", colour[0]), data)
    if b"\0" in data:
        return decode(data)
    must_be_plain(data)
    text = "".join(decoded_lines(data.splitlines(keepends=True), names))
    return DecodedFile(plain_lines(text), is_sure=True)
