"""What may be a name, and when two spellings are the same one."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.limits import MAX_NAME

# Line separators would break a record's lines; direction overrides would reorder the text around a name.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_APOSTROPHES = str.maketrans("\u2018\u2019", "''")
# Fillers, selectors and blanks that are drawn as nothing, though Unicode does not class them as formatting.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# These come with pasted text. Joiners and selectors are not among them, since emoji and some words end in one.
_STRAY = "\u00ad\u200b\u200e\u200f\u2060\ufeff "


def clean_label(text: object, what: str = "A valuable's name") -> str:
    """Text fit to stand on one line of a record: trimmed and in NFC."""
    if not isinstance(text, str):
        raise Unreadable(f"{what} must be text, not {quoted(text)}.")
    label = text.strip()[: 4 * MAX_NAME]
    # Under an ASCII locale, Python hands over a UTF-8 argument's bytes as lone surrogates.
    with suppress(UnicodeError):
        label = label.encode("utf-8", "surrogateescape").decode()
    label = unicodedata.normalize("NFC", label.strip())
    if len(label) > MAX_NAME:
        raise Unreadable(f"{what} may be {MAX_NAME} characters at most: {quoted(label, 20)}.")
    if _CONTROL.search(label):
        raise Unreadable(f"{what} cannot hold a control character: {quoted(label)}.")
    if all(unicodedata.category(c) in ("Cf", "Zs") for c in label):
        raise Unreadable(f"{what} cannot be empty.")
    if "'''" in label:
        raise Unreadable(f"{what} cannot hold three apostrophes in a row: {quoted(label)}.")
    return label


def clean_prose(text: object, what: str, most: int) -> str:
    """Text that may be empty or run over several lines, and is safe to print."""
    if not isinstance(text, str):
        raise Unreadable(f"{what} must be text in quotes, not {quoted(text, 30)}.")
    if len(text) > most:
        raise Unreadable(f"{what} may be {most:,} characters at most.")
    lines = [line.expandtabs(2).rstrip() for line in text.strip().splitlines()]
    if _CONTROL.search("".join(lines)):
        raise Unreadable(f"{what} cannot hold control characters.")
    return "\n".join(lines)


def clean_name(text: object) -> str:
    """A name that a record can hold. Stored games pass through this, so it must never grow stricter."""
    name = clean_label(text, "A name")
    if ":" in name:
        raise Unreadable(f"A name cannot hold a colon: {quoted(name)}.")
    if name.startswith("#"):
        raise Unreadable(f"A name cannot start with #: {quoted(name)}.")
    return name


def new_name(text: object) -> str:
    """The name of someone who is only now sitting down."""
    name = clean_name(text)
    return clean_name(name.strip(_STRAY) if look_key(name) else "")


def same_name(name: str, known: Collection[str]) -> str | None:
    """The known name that this one is, or else that it cannot be told from by eye."""
    for key in (name_key, look_key):
        wanted = key(name)
        if found := next((other for other in known if key(other) == wanted), None):
            return found
    return None


def visible(text: str) -> str:
    return "".join(c for c in _BLANK.sub("", text) if unicodedata.category(c) != "Cf")


@lru_cache(maxsize=4096)
def look_key(name: str) -> str:
    """As `name_key`, but blind to invisible characters and to forms such as full-width letters.

    Stored games may hold two players with one such key, so the rules never use it.
    """
    return name_key(unicodedata.normalize("NFKD", visible(name)))


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or the curl of an apostrophe."""
    folded = unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())
    return " ".join(folded.translate(_APOSTROPHES).split())


def word_key(word: str) -> str:
    """Equal for "max_ante", "Max Ante" and "max-ante"."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", word)).casefold()
