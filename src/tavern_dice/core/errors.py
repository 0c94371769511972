"""Refusals. Each message is a sentence fit to show a player."""

import difflib
from collections.abc import Iterable


class TavernError(ValueError):
    """Any input that Tavern Dice refuses."""


class Unreadable(TavernError):
    """Text or a value that makes no sense as what was asked for."""


class Ambiguous(Unreadable):
    """Text that could mean two things."""


class IllegalStep(TavernError):
    """A well-formed step that the rules do not allow now."""


class NotUnicode(UserWarning):
    """A file was read, but some of its letters may be wrong."""


def printable(text: str) -> str:
    """Someone's text with its control characters disarmed, for use inside a message."""
    return "".join(c if c.isprintable() or c in "\u00a0\u3000\u200c\u200d" else ascii(c)[1:-1] for c in text)


def quoted(value: object, most: int = 80) -> str:
    text = str(value)
    return f'"{printable(text[:most])}{"..." if len(text) > most else ""}"'


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """' Did you mean ...?' for the nearest known word, or nothing if none is near."""
    spellings = {k.casefold(): k for k in known}
    nearest = difflib.get_close_matches(word[:80].casefold(), spellings, n=1)
    return f' Did you mean "{spellings[nearest[0]]}"?' if nearest else ""
