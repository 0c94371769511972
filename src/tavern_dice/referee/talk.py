"""Who said what, from the lines of a Neverwinter log or of a transcript copied out of a chat."""

import re
from collections import deque
from collections.abc import Iterator

from msgspec import Struct

from tavern_dice.core.limits import MAX_STEP_LENGTH
from tavern_dice.parsing.faces import names_dice
from tavern_dice.parsing.pastes import gather

WINDOW = "[CHAT WINDOW TEXT]"

_COLOUR = re.compile(r"</c>|<c[^>]{3}>")
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
_STAMP = re.compile(rf"\[[^\[\]]{{0,30}}{_TIME}[^\[\]]{{0,12}}\]\s*|{_TIME}(?:, [^:]{{1,30}}:)?\s+")
_TAGS = r"\[(Talk|Shout|Whisper|Party|Tell|DM)\]"
_TAGGED = re.compile(rf"(?i){_TAGS}\s*")
_TAG_AFTER_NAME = re.compile(rf"(?i)(?<=.){_TAGS}$")
_DISCORD_HEADING = re.compile(
    rf"(.{{0,100}}?)\s?(?:APP|BOT)?\s?[\u2014\u2013] [^\u2014\u2013]{{0,30}}{_TIME}"
)
_REQUEST = re.compile(r"(?i)\d{0,3}d\d{1,3}")
_ROLLERS_WORD = re.compile(r"(?i)(?:.* )?\W*(?:request|result|total)\W*")


class Said(Struct, frozen=True):
    speaker: str | None
    text: str
    private: bool = False
    """A tell, which the table did not see."""
    guessed: bool = False
    """The line has no name, and the speaker is that of the line above."""


def read_talk(lines: list[str], windowed: bool = False) -> Iterator[tuple[Said, int]]:
    """Each thing said, and how many lines have been read by its end."""
    lines = [_COLOUR.sub("", line[:MAX_STEP_LENGTH]).strip().lstrip("\ufeff") for line in lines]
    if not windowed and not any(line.startswith(WINDOW) for line in lines):
        yield from _transcript(lines)
        return
    for count, line in enumerate(lines, 1):
        # With both kinds of logging on, the game writes each line of talk again without the mark.
        if line.startswith(WINDOW):
            yield _said(_unstamped(line.removeprefix(WINDOW).strip())), count


def _unstamped(line: str) -> str:
    stamp = _STAMP.match(line)
    return line[stamp.end() :] if stamp else line


def _said(line: str) -> Said:
    name, colon, text = (part.strip() for part in line.partition(":"))
    if not colon or names_dice(name) or _ROLLERS_WORD.fullmatch(name) or name.startswith(("@", "<@")):
        return Said(None, line)
    tag = _TAGGED.match(text) or _TAG_AFTER_NAME.search(name)
    if tag and tag.string is text:
        text = text[tag.end() :]
    elif tag:
        name = name[: tag.start()].strip()
    return Said(name, text, private=bool(tag and tag[1].lower() == "tell"))


def heading_of(line: str) -> str | None:
    """The name, if this is the line that Discord or Foundry puts above a message. It may be empty."""
    if found := _DISCORD_HEADING.fullmatch(line):
        return found[1].strip()
    name = _unstamped(line)
    dated = re.search(r"\d{4}", line.removesuffix(name))
    return name if dated and ":" not in name and not names_dice(name) else None


def _transcript(lines: list[str]) -> Iterator[tuple[Said, int]]:
    waiting = deque(lines)
    heading: str | None = None
    above = Said(None, "")
    askers: list[str | None] = []
    while waiting:
        line = gather(waiting.popleft(), lambda: waiting.popleft() if waiting else None, waiting)
        bare = _unstamped(line)
        if not bare.strip("-") or bare in ("APP", "BOT"):
            continue
        if (name := heading_of(line)) is not None:
            # A bot's name is copied as a line of its own.
            heading = name or above.text
            continue
        said = Said(heading, bare) if heading else _said(bare)
        if said.speaker is None:
            said = Said(above.speaker, bare, guessed=bool(above.text))
        elif said.speaker.lower() == "rollem":
            # Rollem gives no name, so its roll has an owner only if just one person has asked for dice.
            said, askers = Said(askers[0], said.text) if len(askers) == 1 else said, []
        elif _REQUEST.fullmatch(said.text):
            askers.append(said.speaker)
        above = said
        yield said, len(lines) - len(waiting)
