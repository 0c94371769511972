"""The dates and times that chats put on their lines, in any language, and the names that head a message."""

import re
from collections.abc import Sequence

from msgspec import Struct

from tavern_dice.core.names import same_name
from tavern_dice.parsing.faces import names_dice
from tavern_dice.referee.transcripts.chat_names import spelt

_TIME = r"\d\d?[:.h]\d\d(?!\d)"
_DATE = r"\d{1,4}(?:[-/.年] ?\d{1,4}[月.]?){2}|\d{4}年\d\d?月\d\d?日"
_STAMP = re.compile(
    rf"[\[(][^\[\]()]{{0,40}}?(?:{_TIME}|{_DATE})[^\[\]()]{{0,20}}[\])]"
    r"|(?:(?<!\d)\d\d?:|^\d\d?\.)\d\d(?::\d\d(?:[.,]\d+)?)?(?!\d)(?i:\s?(?:[ap]\.? ?m\b\.?|uhr|utc|z\b|h\b))?"
)
_AFTER_A_DASH = re.compile(
    rf"(.{{0,100}}?)\s?[\u2014\u2013] ?([^\u2014\u2013]{{0,30}}?(?:{_TIME}|{_DATE})\S*(?: \S{{1,5}}){{0,2}})"
)
_ONLY_A_DATE = re.compile(
    r"(?:\[[^\]]*\] ?)?(?:(?:[^\W\d]{1,10}\.?,? ){0,2}\d[\d/.,T -]*(?:[^\W\d]{1,10}\.?,? ?[\d/., -]*){0,3})?"
)
_DAY = re.compile(rf"(?i),? ?(?:(?:today|yesterday)(?: at)?|(?:{_DATE}),?(?: \w{{1,3}})?|\d\d?/\d\d?)$")
_AGO = re.compile(r"(?i)(?:\d+ ?[a-z]{1,7} ){1,3}ago|now")
_BOT = re.compile(r"\s?(?:APP|BOT)\s*$|^(?:BOT|APP)(?=[A-Z])")


class StampedLine(Struct, frozen=True):
    when: str
    rest: str
    heading: str | None = None
    """If the line only heads a message, whose that is. Empty if the name is on the line above."""


def is_known(label: str, known: Sequence[str]) -> bool:
    return any(same_name(name, known) for names in spelt(label) for name in names)


def without_bot_tag(label: str) -> str:
    return _BOT.sub("", label).strip()


def stamped(line: str, known: Sequence[str] = ()) -> StampedLine:
    if _AGO.fullmatch(line) and line != "now":
        return StampedLine(line, "", "")
    if not re.search(r"\d[:.h/年-]\d", line[:140]):
        return StampedLine("", line)
    if (dashed := _AFTER_A_DASH.fullmatch(line)) and not re.search(r': |["*!?]', dashed[1]):
        return StampedLine(dashed[2], "", dashed[1].strip())
    found = _STAMP.search(line[:140])
    if not found or ":" in (before := line[: found.start()]):
        return StampedLine("", line)
    when, rest = line[: found.end()], re.sub(r"^(?:, [^:]{1,30}:| ?[-|] )", "", line[found.end() :]).strip()
    if _ONLY_A_DATE.fullmatch(before) and not is_known(before.partition(" ")[0], known) and rest:
        return StampedLine(when, rest, rest if _heads(rest, when, known) else None)
    if rest.startswith(":") and before:
        return StampedLine(found[0], before.strip() + rest)
    name = None if rest else _name_before(before.strip(), known)
    return StampedLine("", line) if name is None else StampedLine(found[0], "", name)


def _heads(rest: str, when: str, known: Sequence[str]) -> bool:
    """Whether what follows a stamp is a name alone, and not "Tom leans back."."""
    if ":" in rest or rest.startswith(("<", "*")) or names_dice(rest):
        return False
    plain = re.sub(r"\s*[\[(].*", "", rest)
    name_like = re.fullmatch(r"\S+(?: [^\sa-z]\S*){0,3}(?<![.!?])", plain) and not re.search(
        r"\(\d|\(out of", rest
    )
    return is_known(rest, known) or bool(name_like and re.search(_DATE, when))


def _name_before(words: str, known: Sequence[str]) -> str | None:
    """The name in a line that ends with a time, unless it is a sentence such as "back at 8:15"."""
    name = _DAY.sub("", words).strip(" ,")
    if name != words.strip(" ,") or not name or is_known(name, known):
        return name
    for player in known:
        # What is left is some language's "today at".
        if name.startswith(f"{player} ") and re.fullmatch(r"(?: \w+){2,3}", name[len(player) :]):
            return player
    return name if re.fullmatch(r"\S{4,}(?: [^\sa-z]\S*){0,2}|[A-Z]\w\w", name) else None
