"""Who said what, from the lines of a game's log or of a transcript copied out of a chat."""

import html
import re
from collections import deque
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import TavernError
from tavern_dice.core.limits import MAX_STEP_LENGTH
from tavern_dice.parsing.faces import names_dice
from tavern_dice.parsing.pastes import gather
from tavern_dice.parsing.rollers import Roll, find_roll
from tavern_dice.referee.transcripts.stamps import is_known, stamped, without_bot_tag

WINDOW = "[CHAT WINDOW TEXT]"

_MARKUP = re.compile(
    r"(?i:</?(?:font|br|b|i|u|p|div|span|strong|em|td|tr|li|html|body|color)\b[^<>]*>|<a [^<>]*>|</a>)"
    r"|<c(?![a-zA-Z]{3}>)...>|<c...>(?=.*</c>)|</c>|\|c[0-9a-fA-F]{8}|\|r\b|\|H[^|]*\|h|\|h"
    r"|\x1b\[[\d;]*m|\x03[\d,]{0,5}|[\x02\x0f\x1d\x1f\ufeff\u200e\u200f]"
)
_CHANNEL = r"\[(Talk|Shout|Whisper|Party|Tell|DM)\]"
_CHANNEL_FIRST = re.compile(rf"(?i){_CHANNEL}\s*")
_CHANNEL_LAST = re.compile(rf"(?i)(?<=.){_CHANNEL}$")
_PRIVATE = re.compile(r"(?i) whispers$| tells you$|^\(?(?:to|from) |\((?:to|from) |^\[(?:tell|w)\b|>>")
_SHAPES = (
    re.compile(r"<[@+%~&]?(?!\d+>)([^<>]{1,60})> (.*)", re.DOTALL),
    re.compile(r"""([^:"*]{1,60}? (?:says|shouts|yells|whispers|tells you)), ["'](.*)["']""", re.DOTALL),
    re.compile(
        r"((?:\*\*)?(?!<?@)[^:\n\"*!?]{1,120}?(?:\*\*)?) ?(?::|(?<= >>))(?:\*\*(?= ))?\s*(.*)", re.DOTALL
    ),
)
_ROLLERS_WORD = re.compile(r"(?i)(?:.* )?\W*(?:request|result|total|roll|rolls|rolled)\W*")
_REQUEST = re.compile(r"(?i)(?:[!/.?$~]\w* ?)(\d{0,3}d\d{1,3})\b.*|(\d{0,3}d\d{1,3})")
_TOTAL_ALONE = re.compile(r"(?i)\W*(?:total|sum|result)\W*\d+\W*")
_GAMES_OWN = re.compile(
    r"(?i)(?:(?:current|entering|new) )?(?:area|module|location)|(?:acquired|lost|equipped) (?:item|gold)"
    r"|experience points (?:gained|lost)|\[?server\]?|journal|messages? of the day|motd|loading screen"
)
"""What Neverwinter itself prints before a colon."""
_EDITED = re.compile(r"\s*\(edited\)\s*$")
_DICE_BOT = re.compile(r"(?i)dice|roll|bot\b|avrae|sidekick|orokos|^(?:system|server)$")


class Said(Struct, frozen=True, omit_defaults=True):
    speaker: str | None
    text: str
    private: bool = False
    """A tell, which the table did not see."""
    guessed: bool = False
    """The line has no name. The speaker is that of the line above, if there was one."""
    bot: bool = False
    asker: str | None = None
    """The one person who had just asked a bot for dice."""
    asked_for: str = ""
    when: str = ""
    trusted: bool = False
    """The Roller wrote it, to put a line right."""


def plain_words(said: Said) -> str:
    """What must be equal in two copies of one line."""
    return " ".join(_EDITED.sub("", said.text).casefold().split())


def roll_in(text: str) -> Roll | None:
    try:
        return find_roll(text)
    except TavernError:
        return None


def read_talk(
    lines: list[str], windowed: bool = False, known: Sequence[str] = ()
) -> Iterator[tuple[Said, int]]:
    """Each thing said, and how many lines have been read by its end. `known` are names to look out for."""
    waiting = deque(map(_without_markup, lines))
    windowed = windowed or any(line.startswith(WINDOW) for line in waiting)
    requests: deque[tuple[int, str, str]] = deque()
    for said in _messages(waiting, windowed, known):
        count = len(lines) - len(waiting)
        while requests and requests[0][0] < count - 30:
            requests.popleft()
        if said.speaker and (request := _REQUEST.fullmatch(said.text)):
            requests.append((count, said.speaker, (request[1] or request[2]).lower()))
        elif requests and (roll := roll_in(said.text)):
            said = _answering(said, roll, requests)
        yield said, count


def _without_markup(line: str) -> str:
    plain = _MARKUP.sub("", line[: 2 * MAX_STEP_LENGTH])
    return (html.unescape(plain) if plain != line else plain)[:MAX_STEP_LENGTH].replace("\xa0", " ").strip()


def _answering(said: Said, roll: Roll, requests: deque[tuple[int, str, str]]) -> Said:
    """A roll with the request that it answers, if there is no doubt which."""
    fitting = [r for r in requests if not any(roll.kinds) or roll.notation in (r[2], f"1{r[2]}")]
    named = [r for r in fitting if r[1] == said.speaker or r[1] in roll.before]
    for request in named[:1] or fitting:
        requests.remove(request)
    if len({speaker for _, speaker, _ in named or fitting}) != 1:
        return said
    _, asker, dice = (named or fitting)[0]
    return replace(said, asker=asker, asked_for=dice)


def _messages(waiting: deque[str], windowed: bool, known: Sequence[str]) -> Iterator[Said]:
    heading: Said | None = None
    above = Said(None, "")
    while waiting:
        line = waiting.popleft()
        marked = line.startswith(WINDOW)
        line = gather(
            line.removeprefix(WINDOW).strip(), lambda: waiting.popleft() if waiting else None, waiting
        )
        stamp = stamped(line, known)
        if not marked and (new := _heading(line, stamp.heading, stamp.when, waiting)):
            heading = above = new
            continue
        if not stamp.rest.strip("-=_ "):
            continue
        said = replace(_said(stamp.rest, known, bool(heading)), when=stamp.when)
        if windowed and _GAMES_OWN.fullmatch(said.speaker or "") and not is_known(said.speaker or "", known):
            said = Said(None, stamp.rest, when=stamp.when)
        # With both kinds of logging on, Neverwinter writes each line of talk again without the mark.
        if windowed and not marked and (said.text == above.text or re.search(_CHANNEL, line)):
            continue
        if said.speaker and stamp.when:
            heading = None
        elif heading and said.speaker and is_known(said.speaker, known) and said.speaker != heading.speaker:
            # A bridge relays other people's lines. A player who does so may only be quoting them.
            said = replace(said, guessed=is_known(heading.speaker or "", known))
            heading = None if said.guessed else heading
        elif heading:
            said = replace(heading, text=_whole_answer(stamp.rest, waiting) if heading.bot else stamp.rest)
        elif said.speaker is None and not (marked or stamp.when):
            said = replace(said, speaker=above.speaker, guessed=bool(above.text), private=above.private)
        above = said
        yield said


def _heading(line: str, name: str | None, when: str, waiting: deque[str]) -> Said | None:
    """Whose message follows. A bot's name, its tag and the time are copied as a line each."""
    tagged = bool(waiting) and waiting[0] in ("APP", "BOT")
    if name is None and line and len(line) < 100 and ":" not in line and waiting:
        below = stamped(waiting[tagged]) if len(waiting) > tagged else None
        if below and below.heading is not None and not without_bot_tag(below.heading):
            name, when = line + "APP" * (tagged or bool(below.heading)), below.when
            for _ in range(1 + tagged):
                waiting.popleft()
    if not name:
        return None
    plain = without_bot_tag(name)
    return Said(plain, "", bot=plain != name or bool(_DICE_BOT.search(plain)), when=when)


def _whole_answer(first: str, waiting: deque[str]) -> str:
    """A bot may spread one roll over several lines of its message."""
    lines = [first]
    while waiting and waiting[0] and len(lines) < 5 and not stamped(waiting[0]).when:
        roll = roll_in("\n".join(lines))
        done = roll and len(roll.faces) == len(roll.kinds) and not _TOTAL_ALONE.fullmatch(waiting[0])
        if (
            done
            or not re.search(r"\d", waiting[0])
            or (len(waiting) > 1 and stamped(waiting[1]).heading == "")
        ):
            break
        lines.append(waiting.popleft())
    return "\n".join(lines)


def _said(line: str, known: Sequence[str], headed: bool) -> Said:
    found = next(filter(None, (shape.fullmatch(line) for shape in _SHAPES)), None)
    name, text = (found[1].strip("* "), found[2].strip()) if found else ("", line)
    if not is_known(name, known) and (names_dice(name) or _ROLLERS_WORD.fullmatch(name)):
        name = ""
    if not name:
        return Said(None, line) if headed else _unlabelled(line, known)
    channel = _CHANNEL_FIRST.match(text) or _CHANNEL_LAST.search(name)
    if channel and channel.string is text:
        text = text[channel.end() :]
    elif channel:
        name = name[: channel.start()].strip()
    private = (channel and channel[1].lower() in ("tell", "dm")) or _PRIVATE.search(name)
    return Said(
        without_bot_tag(name), text, bool(private), bot=bool(_DICE_BOT.search(name) or name.startswith("BOT"))
    )


def _unlabelled(line: str, known: Sequence[str]) -> Said:
    """An emote starts with its speaker's name, and so may a line of party chat."""
    if (party := re.match(r"[\[(]([^\[\]()]+)[\])] (.+)", line)) and is_known(party[1], known):
        return Said(party[1], party[2])
    told = line.removeprefix("* ")
    for name in sorted(known, key=len, reverse=True):
        if told[: len(name)].casefold() == name.casefold() and re.match(
            r"(?:-\w+)? [a-z]", told[len(name) :]
        ):
            return Said(name, name + re.sub(r"^-\w+", "", told[len(name) :]))
    return Said(None, line)


def is_heading(line: str) -> bool:
    return stamped(line).heading is not None


def is_request(text: str) -> bool:
    """Such as "!r 5d10"."""
    return _REQUEST.fullmatch(text) is not None
