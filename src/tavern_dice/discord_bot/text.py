"""Text that Discord shows as it is, and that fits."""

import re

MAX_CONTENT = 2000

# discord.py's escape_markdown leaves mentions, timestamps, emoji codes and links alive.
_SPECIAL = re.compile(r"[\\*_~`|<>\[\]#/]|:(?=\S)|(?<![^\n])[-+]")
_LIST_NUMBER = re.compile(r"(?m)^(\s*\d+)\.")


def length(text: str) -> int:
    """Counted the stricter way, with an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _escaped(text: str) -> str:
    text = _LIST_NUMBER.sub(r"\1\\.", _SPECIAL.sub(r"\\\g<0>", text))
    return text.replace("@", "@\u200b")


def plain(text: str, most: int = MAX_CONTENT) -> str:
    """Text that can neither ping nor format, cut to at most this length."""
    if length(whole := _escaped(text)) <= most:
        return whole
    text = text[:most]
    while text and (over := length(_escaped(text)) + 1 - most) > 0:
        text = text[: -max(1, over // 2)]
    return f"{_escaped(text)}…"


def label(text: str, most: int = 80) -> str:
    """For a button or a menu, where Discord reads no formatting."""
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"
