"""What may be a name, and when two spellings are the same one."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.limits import MAX_NAME

# Line separators would break a record's lines; direction overrides would reorder the text around a name.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_APOSTROPHES = str.maketrans("\u2018\u2019", "''")


def clean_label(text: object, what: str = "A valuable's name") -> str:
    """Text fit to stand on one line of a record: trimmed and in NFC."""
    if not isinstance(text, str):
        raise Unreadable(f"{what} must be text, not {quoted(text)}.")
    label = text.strip()[: 4 * MAX_NAME]
    # Under an ASCII locale, Python hands over a UTF-8 argument's bytes as lone surrogates.
    with suppress(UnicodeError):
        label = label.encode("utf-8", "surrogateescape").decode()
    label = unicodedata.normalize("NFC", label)
    if len(label) > MAX_NAME:
        raise Unreadable(f"{what} may be {MAX_NAME} characters at most: {quoted(label, 20)}.")
    if _CONTROL.search(label):
        raise Unreadable(f"{what} cannot hold a control character: {quoted(label)}.")
    if all(unicodedata.category(c) in ("Cf", "Zs") for c in label):
        raise Unreadable(f"{what} cannot be empty.")
    if "'''" in label:
        raise Unreadable(f"{what} cannot hold three apostrophes in a row: {quoted(label)}.")
    return label


def clean_name(text: object) -> str:
    name = clean_label(text, "A name")
    if ":" in name:
        raise Unreadable(f"A name cannot hold a colon: {quoted(name)}.")
    if name.startswith("#"):
        raise Unreadable(f"A name cannot start with #: {quoted(name)}.")
    return name


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or the curl of an apostrophe."""
    folded = unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())
    return " ".join(folded.translate(_APOSTROPHES).split())


def word_key(word: str) -> str:
    """Equal for "max_ante", "Max Ante" and "max-ante"."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", word)).casefold()
