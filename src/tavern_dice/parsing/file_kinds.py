"""Saying what a file is, once it has turned out not to be what was asked for."""

import re

from tavern_dice.registry import games

_OPENING_BYTES = {
    b"SQLite format 3\0": "a database of tables, or a backup of one",
    b"%PDF-": "a PDF",
    b"PK\3\4": "a zip archive, a spreadsheet or a word processor's document",
}
_OPENINGS = {
    r"\{\\rtf": "rich text (RTF)",
    r'[\[\s]*\{\s*"|\[\s*[\d"][^\]]*,': "JSON",
    r"(?i)<(?:!doctype html|html|head|body|meta)\b": "a web page (HTML)",
    r'"?Player"?[,;\t]': "a ledger (CSV)",
    r"\[CHAT WINDOW TEXT\]": "a chat log",
    r"[^\n#=:]*[,;\t][^\n=:]*\n[^\n=:]*[,;\t]": "a spreadsheet (CSV)",
}


def binary_kind(data: bytes) -> str | None:
    return next((kind for opening, kind in _OPENING_BYTES.items() if data.startswith(opening)), None)


def text_kind(text: str) -> str | None:
    head = text.lstrip()[:1000]
    if re.search(r"(?m)^\s*(?:format|game)\s*=", head):
        return None  # A record with a slip in it, which is best told by its line.
    if any(re.match(rf"{re.escape(game.title)}(?:\.?\n|, with )", head) for game in games().values()):
        return "the story of a game"
    return next((kind for opening, kind in _OPENINGS.items() if re.match(opening, head)), None)
