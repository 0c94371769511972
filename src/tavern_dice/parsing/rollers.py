"""Rolls as dice bags, bots and forums print them."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from tavern_dice.core.errors import Ambiguous, Unreadable, quoted
from tavern_dice.core.limits import MAX_STEP_LENGTH
from tavern_dice.core.steps import Dice, show_dice

_DICE = r"\d{0,3}d\d{1,3}(?![\w!])"
_THROW = rf"{_DICE} ?\(([\d, ]{{1,400}})\)"
_THROWS = re.compile(rf"(?ai)(?<![\w.]){_THROW}(?: ?\+ ?{_THROW}){{1,19}}")
_ASKED = re.compile(
    rf"(?ai)(?<![\w.]){_DICE}(?: ?\+ ?{_DICE}){{0,19}}"
    rf"|(?:\(|between |from )(?:1 ?(?:-|to|and) ?|out of )(?P<most>\d{{1,3}})\b\)?"
)
_SIDES_IN_WORDS = {"four": 4, "six": 6, "eight": 8, "ten": 10}
_ANY_DICE = re.compile(
    r"(?ai)(?<![\w.])(?:(?P<count>\d{1,2})?[dw](?P<sides>\d{1,3})|(?P<sided>\d{1,3}|four|six|eight|ten)[- ]sided"
    r"|(?:1 ?(?:-|to|and|\.\.) ?|out of |/ ?)(?P<most>4|6|8|10))(?![\w!])"
)
_NOT_PLAIN = re.compile(r"(?i)\b(?:plus|minus|times|damage|feet|modifier)\b|d\d+ ?[-+x] ?\d|~~")
_NOTATION = re.compile(r"(?ai)(?<![a-z\d])(\d{0,3})d(\d{1,3})(?!\d)")
_RUN = re.compile(
    r"(?a)(?<![\w#])\d{1,6}(?:(?: ?[,+;|] ?|,? and | |[\])],? ?\+? ?[\[(])\d{1,3}(?!\d)){0,99}(?!\w)"
)
_NOT_A_DIE = re.compile(
    r"(?ai)(?<!\d)\d++(?:(?:[:/.]\d++){2,}| ?(?:gp|sp|cp|gold|silver|copper)\b)|\d\d?:\d\d|<@!?\d+>|\breason:.*"
)
_LINKS = (
    "roll|rolls|rolled|rolling|result|results|total|totals|totaling|totalling|sum|got|gets|getting|and|a|an|of|is|for"
    "|using|with|on|from|dice|die|faces|request|modifier"
)
_LINK = re.compile(rf"(?i)(?:[\W_]|\b(?:{_LINKS})\b)*")
_TOTAL_AFTER = re.compile(
    rf"(?i)[\])]*(?: \[[^\]]*\])?(?:[\W_]|\b(?:{_LINKS})\b)*?"
    rf"(?:\b(?:total\w*|sum|result)\W*(?:of )?|(?:\w+ ?)?[=:→⟶>] ?|[\])] )\W{{0,3}}?(-?\d{{1,6}})\b"
)
_MODIFIER = re.compile(r"(?i)[\])]*(?: \[[^\]]*\])? ?(?:[-+/x] ?(?:modifier: )?-?\d{1,4}\b)")
_ROLLED = re.compile(r"(?i)\b(?:roll|result|total|random|dice\b)|🎲")
_DECORATION = re.compile(r"[*`\u200b\ufe0f\ufeff]|</c>|<c[^>]{3}>")
_TYPE_THEM = "Type the faces instead, as in: 3 5 1."


class Roll(Struct, frozen=True):
    """What a roller printed, not yet checked."""

    kinds: Dice
    """The sides of each die that was asked for, or 0 where the roller does not say."""
    faces: Dice
    total: int | None
    modified: bool
    before: str
    after: str
    between: str = ""
    """The words between the dice and their faces."""
    is_loose: bool = False
    """It is in no shape that rollers are known to print, and has only the dice and fitting faces."""

    @property
    def notation(self) -> str:
        if not any(self.kinds):
            return "roll"
        return " + ".join(f"{self.kinds.count(sides)}d{sides}" for sides in dict.fromkeys(self.kinds))

    def checked(self, sides: int) -> Dice:
        """The faces, if they are a plain roll of these dice that adds up."""
        count, faces = len(self.kinds), self.faces
        if set(self.kinds) != {sides} and (any(self.kinds) or len(faces) != count):
            raise Unreadable(f"That is a roll of {self.notation}, and the dice here are d{sides}s.")
        if self.modified:
            raise Unreadable(f"That roll has a modifier. Roll a plain {self.notation}.")
        if count > 1 and faces == (self.total,):
            singly = " + ".join([f"1d{sides}"] * min(count, 5))
            raise Unreadable(
                f"That gives the total of {self.notation} but not the faces. Open the roll to see them "
                f"and type them in, or roll {singly}, or one die at a time."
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
    return " ".join(
        _DECORATION.sub("", unicodedata.normalize("NFKC", text)).replace(":game_die:", "🎲").split()
    )


class _Run(Struct, frozen=True):
    start: int
    end: int
    numbers: Dice


@lru_cache(maxsize=64)
def find_roll(text: str) -> Roll | None:
    """The one roll that this text shows: a run of faces, beside the dice that were asked for, a total, or both.

    Ambiguous if it shows several.
    """
    if not re.search(r"\d", text):
        return None
    line = _THROWS.sub(_as_one_throw, undecorated(text[:MAX_STEP_LENGTH]))
    masked = _NOT_A_DIE.sub(_blank, line)
    asked = list(_ASKED.finditer(masked))
    masked = _ASKED.sub(_blank, masked)
    runs = [_Run(*run.span(), tuple(map(int, re.findall(r"\d+", run[0])))) for run in _RUN.finditer(masked)]
    found: dict[int, Roll] = {}
    for at, dice in enumerate(asked):
        start = asked[at - 1].end() if at else 0
        end = asked[at + 1].start() if asked[at + 1 :] else len(line)
        kinds = _kinds(dice)
        # Some rollers name the dice twice, with the total between.
        again = at + 1 < len(asked) and re.fullmatch(r"\W*\d+ \[", masked[dice.end() : end])
        if not again and (
            run := _faces([r for r in runs if start <= r.start < end], dice, len(kinds), masked)
        ):
            found.setdefault(run.start, _roll(kinds, run, dice.span(), runs, line, masked))
    if not _NOTATION.search(line) and not asked and _ROLLED.search(line):
        listed = [run for run in runs if len(run.numbers) > 1 or masked[run.start - 1 : run.start] == "["]
        rolls = (
            _roll((0,) * len(run.numbers), run, (run.start, run.end), runs, line, masked) for run in listed
        )
        found = dict(enumerate(roll for roll in rolls if roll.total is not None))
    if not found and (loose := _loose_roll(line)):
        return loose
    # A comment may hold something like "2d6 = 7", which gives way to a roll with faces.
    whole = [roll for roll in found.values() if len(roll.faces) > 1 or len(roll.kinds) == 1] or list(
        found.values()
    )
    if len(whole) > 1:
        raise Ambiguous(f"That holds {len(whole)} rolls. Paste one at a time.")
    return whole[0] if whole else None


def _loose_roll(line: str) -> Roll | None:
    """One mention of dice, and just as many faces as they have, in any order and among any words."""
    masked = _NOT_A_DIE.sub(_blank, line)
    mentions = list(_ANY_DICE.finditer(masked))
    if len({_loose_kinds(mention) for mention in mentions}) != 1 or _NOT_PLAIN.search(masked):
        return None
    dice = mentions[0]
    kinds = _loose_kinds(dice)
    masked = _ANY_DICE.sub(_blank, masked)
    runs = [_Run(*run.span(), tuple(map(int, re.findall(r"\d+", run[0])))) for run in _RUN.finditer(masked)]
    run = next((run for run in runs if len(run.numbers) == len(kinds)), None)
    if run is None or not all(1 <= face <= kinds[0] for face in run.numbers):
        return None
    # "3 d10" counts dice, and any number but the total is something else.
    counts_them = len(kinds) == 1 and masked[run.end : dice.start()] == " "
    may_be_cut_short = masked.endswith("+ 1")
    if (
        counts_them
        or may_be_cut_short
        or any(other.numbers not in (run.numbers, (sum(run.numbers),)) for other in runs)
    ):
        return None
    (start, first_end), (second_start, end) = sorted([dice.span(), (run.start, run.end)])
    after = masked[end:].replace("_", "").strip()
    return Roll(
        kinds, run.numbers, None, False, line[:start].strip(), after, line[first_end:second_start], True
    )


def _loose_kinds(dice: re.Match[str]) -> Dice:
    sides = (dice["sides"] or dice["sided"] or dice["most"]).lower()
    return (_SIDES_IN_WORDS.get(sides) or int(sides),) * min(int(dice["count"] or 1) or 1, 20)


def _blank(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _as_one_throw(throws: re.Match[str]) -> str:
    dice = " + ".join(found[0] for found in _NOTATION.finditer(throws[0]))
    return f"{dice} ({', '.join(re.findall(_THROW, throws[0], re.IGNORECASE))})"


def _kinds(dice: re.Match[str]) -> Dice:
    if dice["most"]:
        return (int(dice["most"]),)
    return tuple(
        int(sides) for count, sides in _NOTATION.findall(dice[0]) for _ in range(int(count or 1))
    ) or (0,)


def _faces(runs: list[_Run], dice: re.Match[str], count: int, masked: str) -> _Run | None:
    """The run that best fits these dice. A lone number must be tied to them by nothing but a roller's own words."""

    def fit(run: _Run) -> tuple[bool, bool, bool, int] | None:
        follows = run.start > dice.start()
        gap = masked[dice.end() : run.start] if follows else masked[run.end : dice.start()]
        if follows and (modifier := _MODIFIER.match(gap + "0")):
            if modifier.end() > len(gap):
                return None
            gap = gap[modifier.end() :]
        linked = _LINK.fullmatch(re.sub(r"\d+", "", gap) if run.numbers[1:] else gap) is not None
        bracketed = masked[: run.start].rstrip().endswith(("(", "[", "{"))
        totalled = _TOTAL_AFTER.match(masked, run.end) is not None
        if run.numbers[1:]:
            # A sum that ends in 1 may be cut short of its 10.
            cut = run.end == len(masked) and masked.endswith("+ 1")
            good: object = (bracketed or totalled or linked) and len(gap) < 80 and not cut
        elif follows:
            good = (linked and re.search(r"(?i)[=:(\[→>]|got|gets|result|total|rolled", gap)) or (
                bracketed and totalled
            )
        else:
            good = linked and (
                bracketed or re.search(r"(?i)(?:roll\w*|got|gets)(?: an?)?:? $", masked[: run.start])
            )
        return (len(run.numbers) == count, len(run.numbers) > 1, bracketed, -len(gap)) if good else None

    fits = {run: score for run in runs if (score := fit(run))}
    return max(fits, key=fits.__getitem__, default=None)


def _roll(kinds: Dice, run: _Run, dice: tuple[int, int], runs: list[_Run], line: str, masked: str) -> Roll:
    start, end, faces = min(run.start, dice[0]), max(run.end, dice[1]), run.numbers
    modifiers = [found for at in (run.end, dice[1]) if (found := _MODIFIER.match(masked, at))]
    end = max([end, *(modifier.end() for modifier in modifiers)])
    earlier = [
        r
        for r in runs
        if r.end < run.start and len(r.numbers) == 1 and _LINK.fullmatch(masked[r.end : run.start])
    ]
    total = None
    if after := _TOTAL_AFTER.match(masked, end):
        total, end = int(after[1]), after.end()
    elif earlier and not re.search(r"[-+] ?_*\W*$", masked[earlier[-1].end : run.start]):
        total, start = earlier[-1].numbers[0], min(start, earlier[-1].start)
    if len(faces) == 1 and total is None:
        total = faces[0]
    modified = bool(
        modifiers or re.search(r"[\d)] ?[-+] ?$", line[:start]) or re.match(r"\)?,\d", line[end:])
    )
    return Roll(kinds, faces, total, modified, line[:start].strip(), masked[end:].replace("_", "").strip())


def looks_like_a_roll(text: str) -> bool:
    """Dice or a word for rolling, with some other number. A bare request for dice is not one."""
    line = _NOT_A_DIE.sub("", undecorated(text[:MAX_STEP_LENGTH]))
    numbers = _RUN.findall(re.sub(r"(?i)\d{0,3}d\d+\w*(?: ?[-+] ?\d+\b)?", "", line))
    return bool(
        numbers
        and (_NOTATION.search(line) or re.search(r"(?i)\b(?:roll\w*|total|result)\W+(?:an? )?\d", line))
    )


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
