"""Rolls as dice bags, bots and forums print them."""

import re
import unicodedata

from msgspec import Struct

from tavern_dice.core.errors import Ambiguous, Unreadable, quoted
from tavern_dice.core.limits import MAX_STEP_LENGTH
from tavern_dice.core.steps import Dice, show_dice

_DICE = r"\d{0,3}d\d{1,3}\b"
_FACES = r"\d{1,3}(?: ?[,+] ?\d{1,3}){0,99}"
_THROW = rf"{_DICE} ?\( ?{_FACES} ?\)"
_TOTAL = r"(?P<total>-?\d{1,6})\b"
_MODIFIER = r"(?P<modifier> ?[-+/x] ?(?:modifier: )?-?\d{1,4})?"
_SHAPES = [
    re.compile(rf"(?<![\w.]){shape}", re.IGNORECASE | re.ASCII)
    for shape in (
        # Dice Maiden
        rf"request: \[?(?:/r(?:oll)? )?(?P<dice>{_DICE}){_MODIFIER}\]? roll: \[(?P<faces>{_FACES})\]"
        rf"(?: ?[-+] ?\d{{1,4}})? (?:=|result:) {_TOTAL}(?: reason:.*)?",
        # Rollem
        rf"{_TOTAL} ?(?:⟵|←|<-+) ?\[(?P<faces>{_FACES})\] ?(?P<dice>{_DICE}){_MODIFIER}",
        # Orokos
        rf"(?P<dice>{_DICE}){_MODIFIER} {_TOTAL} \[(?P=dice)=(?P<faces>{_FACES})\]",
        # RPoL, which lists no faces for one die
        rf"{_TOTAL} using (?P<dice>{_DICE}){_MODIFIER}(?: with rolls of (?P<faces>{_FACES}))?",
        # The DMFI dice bag, and SMF forums
        rf"(?P<dice>{_DICE}) ?: ?(?P<faces>{_FACES}){_MODIFIER}(?:,| =) total:? {_TOTAL}",
        # The BioWare dice bag, the d20 library, Avrae and Roll20
        rf"(?P<throws>{_THROW}(?: ?\+ ?{_THROW}){{0,19}})(?: \[[^\]]{{0,80}}\])?{_MODIFIER}"
        rf"(?:(?::? total ?[:=]| ?=) ?{_TOTAL})?",
        # Foundry, which prints a sum for each term
        rf"(?P<dice>{_DICE}(?: ?\+ ?{_DICE}){{0,19}}){_MODIFIER} ?= ?(?:(?P<faces>{_FACES}) ?= ?)?{_TOTAL}",
    )
]
_NOTATION = re.compile(r"(?<![a-z\d])(\d{0,3})d(\d{1,3})(?!\d)", re.IGNORECASE | re.ASCII)
_DECORATION = re.compile(r"[*`\u200b\ufe0f\ufeff]|</c>|<c[^>]{3}>")
_TYPE_THEM = "Type the faces instead, as in: 3 5 1."


class Roll(Struct, frozen=True):
    """What a roller printed, not yet checked."""

    kinds: Dice
    """The sides of each die that was asked for."""
    faces: Dice
    total: int | None
    modified: bool
    before: str
    after: str

    @property
    def notation(self) -> str:
        return " + ".join(f"{self.kinds.count(sides)}d{sides}" for sides in dict.fromkeys(self.kinds))

    def checked(self, sides: int) -> Dice:
        """The faces, if they are a plain roll of these dice that adds up."""
        count, faces = len(self.kinds), self.faces
        if set(self.kinds) != {sides}:
            raise Unreadable(f"That is a roll of {self.notation}, and the dice here are d{sides}s.")
        if self.modified:
            raise Unreadable(f"That roll has a modifier. Roll a plain {self.notation}.")
        if count > 1 and faces == (self.total,):
            singly = " + ".join([f"1d{sides}"] * min(count, 5))
            raise Unreadable(
                f"That gives the total of {self.notation} but not the faces. Open the roll to see them "
                f"and type them in, or roll {singly} to have them printed."
            )
        if len(faces) != count:
            raise Unreadable(f"That says {self.notation} but lists {len(faces)}. Paste the whole roll.")
        for face in faces:
            if not 1 <= face <= sides:
                raise Unreadable(f"A d{sides} has no {face}.")
        if self.total not in (None, sum(faces)):
            raise Unreadable(
                f"The faces {show_dice(faces)} add up to {sum(faces)}, but the total says {self.total}. "
                "Paste the roll just as it was printed, or roll again."
            )
        return faces


def undecorated(text: str) -> str:
    """One line, without Markdown or Neverwinter's colours."""
    return " ".join(_DECORATION.sub("", unicodedata.normalize("NFKC", text)).split())


def find_roll(text: str) -> Roll | None:
    """The one roll that this text shows, in any roller's shape. Ambiguous if it shows several."""
    line = undecorated(text[:MAX_STEP_LENGTH])
    if not _NOTATION.search(line):
        return None
    found = sorted((m for shape in _SHAPES for m in shape.finditer(line)), key=lambda m: m.start())
    # One roller's shape can lie within another's, and Dice Maiden's reason can hold anything.
    whole: list[re.Match[str]] = []
    for match in found:
        if not whole or match.start() >= whole[-1].end():
            whole.append(match)
    # A comment may hold something like "2d6 = 7", which gives way to a roll with faces.
    whole = [m for m in whole if m.groupdict().get("faces") or m.groupdict().get("throws")] or whole
    if len(whole) > 1:
        raise Ambiguous(f"That holds {len(whole)} rolls. Paste one at a time.")
    return _roll(whole[0], line) if whole else None


def _roll(match: re.Match[str], line: str) -> Roll:
    parts = match.groupdict()
    dice, faces = parts.get("dice"), parts.get("faces") or parts["total"]
    if throws := parts.get("throws"):
        dice, faces = throws, _NOTATION.sub("", throws)
    before, after = line[: match.start()].strip(), line[match.end() :].strip()
    kinds = [int(sides) for count, sides in _NOTATION.findall(dice or "") for _ in range(int(count or 1))]
    total = parts["total"] or next(iter(re.findall(r"(?ai)\btotal ?[:=] ?(-?\d{1,6})", after)), None)
    numbers = tuple(map(int, re.findall(r"-?[0-9]+", faces)))
    modified = bool(
        parts["modifier"] or re.search(r"[\d)] ?[-+]$", before) or re.match(r"[-+] ?\d|,\d", after)
    )
    return Roll(tuple(kinds) or (0,), numbers, None if total is None else int(total), modified, before, after)


def read_pasted(text: str, sides: int) -> Dice:
    """The faces in a roller's line."""
    if len(text) > MAX_STEP_LENGTH:
        raise Unreadable(f"That is too long for one roll. {_TYPE_THEM}")
    if roll := find_roll(text):
        return roll.checked(sides)
    line = undecorated(text)
    if "~~" in line or re.search(r"(?i)\dd\d+(?:k|d|r|e|!|mi|ma|p[hl])", line):
        raise Unreadable(f"That roll drops, changes or adds dice. Roll plain d{sides}s.")
    if _NOTATION.search(line):
        raise Unreadable(
            f"{quoted(line)} names dice, but its faces are missing or unclear. "
            "Paste the roller's whole answer, or type the faces, as in: 3 5 1."
        )
    if re.search(r"(?i)\b(?:total|result)\b", line):
        raise Unreadable(f"That is a total with no faces. {_TYPE_THEM}")
    raise Unreadable(f"{quoted(text)} is not a list of dice. Give the faces, as in: 3 5 1, or paste a roll.")
