"""TOML with our own refusals: where the fault is, and what was meant."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from tavern_dice.core.errors import TavernError, Unreadable, listed, printable, quoted, suggestion
from tavern_dice.core.names import word_key
from tavern_dice.parsing.file_kinds import text_kind


class BadFile(TavernError):
    """A record or rules file that is refused, with the place of the fault."""

    def __init__(self, source: str, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.source, self.line, self.cause = source, line, cause

    def __str__(self) -> str:
        return f"{printable(self.source)}{f', line {self.line}' if self.line else ''}: {self.cause}"


def unpasted(text: str) -> str:
    """Text pasted from a chat or a web page comes with a code fence, and no-break spaces for spaces."""
    return re.sub(r"(?m)^```[a-z]*[ \t]*$", "", text.replace("\xa0", " "))


class Document:
    """A parsed TOML text that can still say on which line something stands."""

    def __init__(self, text: str, source: str, wanted: str) -> None:
        self.text, self.source = text, source
        self.start = 1
        """The line from which keys are looked for."""
        try:
            self.data: dict[str, Any] = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            if kind := text_kind(text):
                raise BadFile(source, None, f"This is {kind}, not {wanted}. Choose a .toml file.") from None
            raise self._syntax_fault(str(error)) from None
        except (RecursionError, ValueError):
            cause = "This is not TOML that we can read: a value is far too big."
            raise BadFile(source, None, cause) from None

    def _syntax_fault(self, message: str) -> BadFile:
        cause, _, place = message.rpartition(" (at ")
        lines = self.text.rstrip("\n").split("\n")
        found = re.match(r"line (\d+)", place)
        number = min(int(found[1]), len(lines)) if found else len(lines)
        line = lines[number - 1].strip()
        hint = ""
        if re.search(r"=\s*[\u201c\u201d\u2018\u2019]|[\u201c\u201d\u2018\u2019][\s,\]}]*$", line):
            hint = ' Use straight quotes ("), not curly ones.'
        elif "\\" in line and re.search(r"(?i)escape|hex value", cause):
            hint = " Put single quotes round a text with a backslash in it, or write each backslash twice."
        elif re.search(r"=\s*(?!true|false)[\d., ]*[^\W\d]", line):
            hint = " Text and amounts need quotes round them."
        return BadFile(self.source, number, f"{quoted(line)} is not valid TOML: {printable(cause)}.{hint}")

    def line_of(self, key: str, nth: int = 0) -> int | None:
        """The line on which a key is set for the nth time, if that can be told."""
        pattern = re.compile(rf"""(?:^|[\s{{,.\[])["']?{re.escape(key)}["']?\s*[=\].]""", re.IGNORECASE)
        for number, line in enumerate(self.text.split("\n"), 1):
            if number >= self.start and not line.lstrip().startswith("#"):
                nth -= len(pattern.findall(line))
                if nth < 0:
                    return number
        return None

    def line_within(self, key: str, index: int) -> int | None:
        """The file line of line `index` (from 0) of the string under a top-level key."""
        start = re.search(rf"""(?im)^[ \t]*["']?{key}["']?[ \t]*=[ \t]*('''\n?|\"\"\"\n?|["'])""", self.text)
        if start is None:
            return None
        at = start.end()
        # In a basic string, an escape can make a line break that the file lacks, or swallow one.
        pieces = r"\n" if start[1].startswith("'") else r"\n|\\(?:n|u000[aA]|U0000000[aA]|[ \t]*\n\s*|.)"
        for piece in re.compile(pieces).finditer(self.text, at):
            swallowed = piece[0].startswith("\\") and "\n" in piece[0]
            if index == 0 and not (swallowed and piece.start() == at):
                break
            index -= piece[0].lower() in ("\n", "\\n", "\\u000a", "\\u0000000a")
            at = piece.end()
        return self.text.count("\n", 0, at) + 1

    @contextmanager
    def blaming(self, key: str, nth: int = 0) -> Iterator[None]:
        """Put any refusal inside down to the line of this key."""
        try:
            yield
        except BadFile:
            raise
        except TavernError as error:
            raise BadFile(self.source, self.line_of(key, nth), str(error)) from None

    def known_keys(self, table: object, known: Collection[str], what: str) -> dict[str, Any]:
        """A table with its keys in their usual spelling. A key that we would ignore is refused."""
        spellings = {word_key(key): key for key in known}
        clean: dict[str, Any] = {}
        for key, value in table_of(table, what).items():
            usual = spellings.get(word_key(key))
            if usual is None:
                hint = suggestion(key, known) or f" It takes {listed(known)}."
                raise BadFile(self.source, self.line_of(key), f"{what} has no key {quoted(key)}.{hint}")
            if usual in clean:
                raise BadFile(self.source, self.line_of(key, 1), f"{what} sets {usual} twice.")
            clean[usual] = value
        return clean


def table_of(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Unreadable(f"{what} must be a table, as in {{ key = value }}, not {quoted(value, 30)}.")
    return value


def list_of(value: object, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise Unreadable(f"{what} must be a list in [square brackets], not {quoted(value, 30)}.")
    return value


def switch_of(value: object, what: str) -> bool:
    known = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    if (word := str(value).strip().lower()) not in known:
        raise Unreadable(f"{what} must be true or false, not {quoted(value, 30)}.")
    return known[word]
