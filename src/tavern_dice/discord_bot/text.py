"""Text that Discord shows as it is, and that fits."""

import io
import re
from collections.abc import Iterator

import discord

MAX_CONTENT = 2000

# discord.py's escape_markdown leaves mentions, timestamps, emoji codes and links alive.
_SPECIAL = re.compile(r"[\\*_~`|<>\[\]#/]|:(?=\S)|(?<![^\n])[-+]")
_LIST_NUMBER = re.compile(r"(?m)^(\s*\d+)\.")
_RTL_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT = re.compile(rf"(?m)^(?=[^a-zA-Z\n]*$).*{_RTL_LETTER}.*|{_RTL_LETTER}(?:[ '’]*{_RTL_LETTER})*")
"""A whole line with no English in it, or else a run of words."""
_FILE_NOTICE = "\nThe whole of it is in the file below."


def length(text: str) -> int:
    """Counted the stricter way, with an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _escaped(text: str) -> str:
    text = _LIST_NUMBER.sub(r"\1\\.", _SPECIAL.sub(r"\\\g<0>", text))
    # Set apart, or a right-to-left name would draw the amounts beside it into its own order.
    return _RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", text).replace("@", "@\u200b")


def plain(text: str, most: int = MAX_CONTENT) -> str:
    """Text that can neither ping nor format, cut to at most this length."""
    if length(whole := _escaped(text)) <= most:
        return whole
    text = text[:most]
    while text and (over := length(_escaped(text)) + 1 - most) > 0:
        text = text[: -max(1, over // 2)]
    return f"{_escaped(text)}…"


def in_messages(text: str) -> Iterator[str]:
    """All of a text, made plain, and parted between words into as many messages as it needs."""
    message = ""
    # Escaping at most triples a piece, so one piece always fits.
    for piece in re.findall(r"\S{1,500}\s?|\s", text):
        if length(_escaped(message + piece)) > MAX_CONTENT:
            if message.strip():
                yield _escaped(message)
            message = ""
        message += piece
    if message.strip():
        yield _escaped(message)


def with_overflow(text: str) -> tuple[str, list[discord.File]]:
    """One message. If the text does not fit, the whole of it goes beside it as a file."""
    if length(whole := _escaped(text)) <= MAX_CONTENT:
        return whole, []
    start = plain(text, MAX_CONTENT - len(_FILE_NOTICE))
    return start + _FILE_NOTICE, [discord.File(io.BytesIO(text.encode()), "tavern-dice.txt")]


def label(text: str, most: int = 80) -> str:
    """For a button or a menu, where Discord reads no formatting."""
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"
