"""Placing a paste against the chat that has been read, so that no line counts twice and none is lost."""

import re
import zlib
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from msgspec import Struct

from tavern_dice.core.names import name_key
from tavern_dice.referee.transcripts.talk import Said, plain_words, roll_in

Matters = Callable[[Said], bool]
"""Whether a line could be a roll or a move."""

_SURE_AT_THE_END = 5
_SURE_ANYWHERE = 8
"""How distinctive a run of lines must be, to be the same chat and not a likeness. A die counts 1."""
_LONG_LINE = 25
_NEARBY = 12
_RECENT = 300
_MOST_ALIGNED = 2000
"""difflib's time grows with the square of this."""
_CLOCK = re.compile(r"(?<![\d/.-])(\d\d?)[:.h](\d\d)(?![\d/.-]\d{3})(:\d\d)?")
_FINGERPRINT_SIZE = 4


class Placement(Struct, frozen=True):
    """One way to take a paste."""

    skipped: int = 0
    """How many of its first lines are not added at the end."""
    edits: dict[int, int] = {}
    """Each line that was read and is to be replaced, with the pasted line that replaces it."""
    insertions: tuple[tuple[int, int], ...] = ()
    """Each place in what was read, with the pasted line that was missed there."""

    @property
    def changes_the_past(self) -> bool:
        return bool(self.edits or self.insertions)

    @property
    def first_change(self) -> int:
        return min([*self.edits, *(at for at, _ in self.insertions)])

    def moved(self, by: int) -> "Placement":
        """For when so many lines came before those that it was placed against."""
        edits = {at + by: new for at, new in self.edits.items()}
        return Placement(self.skipped, edits, tuple((at + by, new) for at, new in self.insertions))


class Overlap(Struct, frozen=True):
    placements: tuple[Placement, ...] = (Placement(),)
    """The Roller must choose, if there is more than one."""
    cause: Literal["", "alike", "changed"] = ""
    example: int = 0
    """A pasted line that shows the cause."""
    is_from_the_first_line: bool = False
    """The paste's very beginning was found, so older chat need not be looked at."""


class _Run(NamedTuple):
    old: int
    new: int
    size: int


def place(old: Sequence[Said], new: Sequence[Said], matters: Matters) -> Overlap:
    if not old or not new:
        return Overlap()
    return _Alignment(old, new, matters).overlap()


def fingerprint(said: Said) -> bytes:
    line = f"{_clock(said)} {name_key(said.speaker or '')} {plain_words(said)}"
    return zlib.crc32(line.encode(errors="replace")).to_bytes(_FINGERPRINT_SIZE)


def last_fingerprints(fingerprints: bytes, count: int) -> bytes:
    return fingerprints[-count * _FINGERPRINT_SIZE :]


def recalled(fingerprints: bytes, new: Sequence[Said]) -> list[Said]:
    """The lines with these fingerprints, as far as a paste shows them. A blank stands for each of the rest."""
    known = {fingerprint(said): said for said in new}
    size = _FINGERPRINT_SIZE
    each = (fingerprints[at : at + size] for at in range(0, len(fingerprints), size))
    return [known.get(mark) or Said(None, "") for mark in each]


def may_hold(fingerprints: bytes, new: Sequence[Said]) -> bool:
    """Whether the lines with these fingerprints may include a short paste, or a distinctive part of any."""
    within_reach = last_fingerprints(fingerprints, _MOST_ALIGNED)
    if _how_far_back(new) == _MOST_ALIGNED and b"".join(map(fingerprint, new)) in within_reach:
        return True
    starts = {*range(min(len(new), 2 * _NEARBY)), *range(0, len(new), max(1, len(new) // 50))}
    for start in starts if fingerprints else ():
        for end in range(start + 1, min(len(new), start + _SURE_ANYWHERE) + 1):
            if _distinctness(new[start:end], has_stamps=True) >= _SURE_ANYWHERE:
                if b"".join(map(fingerprint, new[start:end])) in fingerprints:
                    return True
                break
    return False


def _how_far_back(new: Sequence[Said]) -> int:
    """Where to look for the whole of a paste. In a long game, any few moves have been made before."""
    if len(new) > _NEARBY:
        return 0
    if len(new) == 1:
        return _NEARBY
    return _MOST_ALIGNED if len(new) > 2 and any(roll_in(said.text) for said in new) else _RECENT


def _clock(said: Said) -> str:
    """The time of day alone, since "Today" becomes "Yesterday"."""
    found = [*_CLOCK.finditer(said.when)]
    return f"{int(found[-1][1]) % 12}:{found[-1][2]}{found[-1][3] or ''}" if found else ""


def _distinctness(lines: Sequence[Said], has_stamps: bool) -> int:
    dice = [len(roll.faces) if (roll := roll_in(said.text)) else 0 for said in lines]
    clocks = [_clock(said) for said in lines] if has_stamps else []
    # Within one minute, a player may well buy the same face twice.
    if any(clock.count(":") == 2 for clock in clocks) or (any(clocks) and 1 not in dice):
        return _SURE_ANYWHERE
    return sum(
        count or (3 if len(said.text) >= _LONG_LINE else 1) for said, count in zip(lines, dice, strict=True)
    )


class _Alignment:
    def __init__(self, old: Sequence[Said], new: Sequence[Said], matters: Matters) -> None:
        self.old = old
        self.new = new
        self.matters = matters
        self.has_stamps = any(map(_clock, old[-_NEARBY:])) and bool(_clock(new[-1]))
        self.old_keys = [self._key(said) for said in old]
        self.new_keys = [self._key(said) for said in new]

    def _key(self, said: Said) -> Hashable:
        return name_key(said.speaker or ""), plain_words(said), _clock(said) if self.has_stamps else ""

    def overlap(self) -> Overlap:
        exact = self._exact_overlap()
        if exact and self._weight(exact) >= _SURE_AT_THE_END:
            return Overlap((Placement(exact.size),), is_from_the_first_line=True)
        groups = self._groups_of_runs()
        if runs := [run for group in groups if self._is_an_anchor(group) for run in group]:
            return self._with_differences(runs)
        likenesses = [[exact] if exact else [], self._near_overlap(), self._earlier_stretch()]
        alike = max([*likenesses, *filter(self._is_much_of_the_paste, groups)], key=_size)
        if not alike:
            return Overlap()
        skipped = alike[-1].new + alike[-1].size
        telling = next((at for at in range(skipped) if self.matters(self.new[at])), None)
        if telling is None:
            return Overlap((Placement(skipped),))
        skipping = self._with_differences(alike).placements
        return Overlap(tuple(_distinct([*skipping, Placement()])), "alike", telling)

    def _weight(self, run: _Run) -> int:
        lines = self.new[run.new : run.new + min(run.size, 20)]
        # A player who has stayed may be asked to stay again before the minute is out.
        minute = _clock(self.old[-1])
        is_of_this_minute = minute.count(":") == 1 and all(_clock(said) == minute for said in lines)
        may_be_said_again = is_of_this_minute and run.old + run.size < len(self.old)
        return _distinctness(lines, self.has_stamps and not may_be_said_again)

    def _exact_overlap(self) -> _Run | None:
        """The longest end of what was read with which the paste begins."""
        ends = [at + 1 for at, key in enumerate(self.new_keys[: len(self.old)]) if key == self.old_keys[-1]]
        for size in reversed(ends[-200:]):
            if self.old_keys[-size:] == self.new_keys[:size]:
                return _Run(len(self.old) - size, 0, size)
        return None

    def _runs(self, old: range, new: range) -> list[_Run]:
        matcher = SequenceMatcher(
            None, self.new_keys[new.start : new.stop], self.old_keys[old.start : old.stop]
        )
        return [
            _Run(old.start + b, new.start + a, size) for a, b, size in matcher.get_matching_blocks() if size
        ]

    def _groups_of_runs(self) -> list[list[_Run]]:
        """The runs of equal lines. Those that are parted by only a line or two are together."""
        old_end, new_end = self._last_shared_lines()
        old = range(max(0, old_end - _MOST_ALIGNED), min(len(self.old), old_end + _MOST_ALIGNED // 2))
        new = range(max(0, new_end - _MOST_ALIGNED), min(len(self.new), new_end + _MOST_ALIGNED // 2))
        groups: list[list[_Run]] = []
        for run in self._runs(old, new):
            last = groups[-1][-1] if groups else None
            if last and max(run.old - last.old, run.new - last.new) - last.size <= 2:
                groups[-1].append(run)
            else:
                groups.append([run])
        return groups

    def _is_much_of_the_paste(self, group: list[_Run]) -> bool:
        is_stamped_alike = self.has_stamps and group[0].new <= 1 and _size(group) >= 2
        return is_stamped_alike or _size(group) >= max(3, 0.7 * len(self.new))

    def _is_an_anchor(self, group: list[_Run]) -> bool:
        """Whether these lines are too distinctive to be alike by chance."""
        weight = sum(map(self._weight, group))
        is_near_the_end = group[-1].old + group[-1].size >= len(self.old) - 2
        if group[0].new <= 2 or group[0].old <= 2:
            return weight >= (_SURE_AT_THE_END if is_near_the_end else _SURE_ANYWHERE) and weight > len(group)
        # Somewhere in a long paste, a few small rolls will be like some that were read.
        return weight >= (_SURE_ANYWHERE if is_near_the_end or self.has_stamps else 2 * _SURE_ANYWHERE)

    def _last_shared_lines(self) -> tuple[int, int]:
        """Roughly where the overlap ends in each, for chats too long to align whole."""
        size = min(len(self.new), _SURE_ANYWHERE)
        if max(len(self.old), len(self.new)) > _MOST_ALIGNED // 2:
            ends = {tuple(self.old_keys[end - size : end]): end for end in range(size, len(self.old) + 1)}
            for end in range(len(self.new), size - 1, -1):
                if old_end := ends.get(tuple(self.new_keys[end - size : end])):
                    return old_end, end
        return len(self.old), 0

    def _near_overlap(self) -> list[_Run]:
        """A short overlap with a line or two edited or missed."""
        runs = self._runs(range(max(0, len(self.old) - 8), len(self.old)), range(min(8, len(self.new))))
        equal = _size(runs)
        if equal < 2:
            return []
        odd_lines = max(len(self.old) - runs[0].old, runs[-1].new + runs[-1].size) - equal
        return runs if odd_lines <= equal // 2 else []

    def _earlier_stretch(self) -> list[_Run]:
        """All of a short paste, somewhere in what was read: the clipboard may be stale."""
        size = len(self.new)
        earliest = len(self.old) - _how_far_back(self.new)
        for start in range(len(self.old) - size, max(earliest, 0) - 1, -1):
            if self.old_keys[start : start + size] == self.new_keys:
                return [_Run(start, 0, size)]
        return []

    def _with_differences(self, runs: list[_Run]) -> Overlap:
        edits: dict[int, int] = {}
        insertions: list[tuple[int, int]] = []
        first = runs[0]
        # Chat from before the first line that was read was left out on purpose, unless it is only a line or two.
        leading = first.new if first.new <= _NEARBY else 0
        old_at, new_at = max(0, first.old - leading), first.new - leading
        for run in runs:
            self._pair(range(old_at, run.old), range(new_at, run.new), edits, insertions)
            old_at, new_at = run.old + run.size, run.new + run.size
        last_edits = self._edits_at_the_end(old_at, new_at)
        skipped = max(last_edits.values(), default=new_at - 1) + 1
        insertions += [(old_at, at) for at in range(new_at, skipped) if at not in last_edits.values()]
        edits |= last_edits
        changed = [
            new for old, new in edits.items() if self.matters(self.old[old]) or self.matters(self.new[new])
        ]
        changed += [new for _, new in insertions if self.matters(self.new[new])]
        if not changed:
            return Overlap((Placement(skipped),), is_from_the_first_line=first.new == 0)
        placements = [
            Placement(skipped, edits, tuple(insertions)),
            Placement(skipped),
            Placement(new_at),
            Placement(),
        ]
        return Overlap(tuple(_distinct(placements)), "changed", min(changed), first.new == 0)

    def _pair(self, old: range, new: range, edits: dict[int, int], insertions: list[tuple[int, int]]) -> None:
        """Between two runs, a pasted line is an edit of the same speaker's line, or else one that was missed."""
        place = old.start
        for at in new:
            nearby = range(place, min(old.stop, place + _NEARBY))
            same = next((i for i in nearby if self.old_keys[i] == self.new_keys[at]), None)
            edited = next((i for i in nearby if self._could_become(self.old[i], self.new[at])), None)
            if same is not None:
                place = same + 1
            elif edited is not None:
                edits[edited] = at
                place = edited + 1
            else:
                insertions.append((place, at))

    def _edits_at_the_end(self, old_at: int, new_at: int) -> dict[int, int]:
        """The last lines that were read may have been edited since, or typed by the Roller in place of these."""
        edits = {}
        for old in range(old_at, min(len(self.old), old_at + _NEARBY)):
            nearby = range(new_at, min(len(self.new), new_at + 3))
            new = next((at for at in nearby if self._could_become(self.old[old], self.new[at])), None)
            if new is not None and self.matters(self.old[old]):
                edits[old] = new
                new_at = new + 1
        return edits

    def _could_become(self, old: Said, new: Said) -> bool:
        """An edit keeps its speaker and its time. A line that the Roller typed has no time."""
        is_as_much_a_roll = (roll_in(old.text) is None) == (roll_in(new.text) is None)
        is_of_the_same_time = not (_clock(old) and _clock(new)) or _clock(old) == _clock(new)
        return (
            name_key(old.speaker or "") == name_key(new.speaker or "")
            and is_as_much_a_roll
            and is_of_the_same_time
        )


def _size(runs: list[_Run]) -> int:
    return sum(run.size for run in runs)


def _distinct(placements: list[Placement]) -> Iterator[Placement]:
    return (placement for at, placement in enumerate(placements) if placement not in placements[:at])
