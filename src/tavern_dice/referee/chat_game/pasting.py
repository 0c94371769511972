"""Adding chat to a game: placing each paste, asking when that is in doubt, and taking a paste back."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from tavern_dice.core.errors import TavernError, counted
from tavern_dice.referee.chat_game.reading import ChatReader
from tavern_dice.referee.chat_game.state import Paste, PlacedPaste, TooFarBack
from tavern_dice.referee.hearing.lines import could_matter
from tavern_dice.referee.transcripts.cut_pastes import with_its_beginning
from tavern_dice.referee.transcripts.overlaps import Overlap, Placement, may_hold, place, recalled
from tavern_dice.referee.transcripts.talk import Said
from tavern_dice.table.refusals import Refusal

T = TypeVar("T")

MOST_LINES = 50_000
MOST_CHARACTERS = 5_000_000


class Paster:
    def __init__(self, reader: ChatReader, older: bytes, has_journal: bool) -> None:
        """`older` are the fingerprints of the lines that are not at hand. Only a journal has the lines themselves."""
        self.reader = reader
        self.state = reader.state
        self.skipped = 0
        self.older = older
        self.has_journal = has_journal

    def add(self, paste: Paste) -> None:
        if paste.lines:
            self.state.unplaced += (paste,)
            self._place_waiting()
            self._must_have_room()

    def doubt(self) -> Overlap | None:
        """The ways in which the first waiting paste could be taken."""
        return self.state.unplaced[0].overlap if self.state.unplaced else None

    def choose(self, placement: Placement | None) -> None:
        """With None, the paste is thrown away."""
        paste, *waiting = self.state.unplaced
        self.state.unplaced = tuple(waiting)
        if placement:
            self._put(paste, placement)
        self._place_waiting()

    def take_back(self) -> int:
        """The last paste, and what was ruled about its lines. Returns how many lines that was."""
        state = self.state
        if state.unplaced:
            *waiting, unread = state.unplaced
            state.unplaced = tuple(waiting)
            return len(unread.lines)
        if not state.pastes:
            raise TavernError("There is no paste to take back.")
        last = state.pastes[len(state.pastes) - 1]
        gone = last.numbers
        self.reader.rewind_to_change({*gone, *last.replaced})
        state.pastes.items.pop()
        for number, said in last.replaced.items():
            state.lines[number - 1] = said
        self._remove(gone)
        self.reader.read_on()
        return len(gone) + len(last.replaced)

    def _remove(self, numbers: list[int]) -> None:
        """A followed log may have added lines since, and those stay."""
        lines = self.state.lines
        gone = set(numbers)
        lines.items[:] = [said for n, said in enumerate(lines.items, lines.start + 1) if n not in gone]
        self._renumber(lambda number: None if number in gone else number - bisect_left(numbers, number))

    def _place_waiting(self) -> None:
        while self.state.unplaced:
            paste, *waiting = self.state.unplaced
            if paste.may_overlap and paste.overlap is None:
                paste = self._lined_up(paste)
            placement, *others = (paste.overlap or Overlap()).placements
            if others:
                self.state.unplaced = (paste, *waiting)
                return
            self.state.unplaced = tuple(waiting)
            self._put(paste, placement)

    def _lined_up(self, paste: Paste) -> Paste:
        lines = self.state.lines
        referee = self.reader.referee
        earlier = [] if self.has_journal else recalled(self.older, paste.lines)
        old = [*earlier, *lines.items]
        new = with_its_beginning(old, paste.lines)
        found = place(old, new, lambda said: could_matter(said, referee.game, referee.notes.names))
        if self.has_journal and not found.is_from_the_first_line and may_hold(self.older, new):
            raise TooFarBack
        moved = (placement.moved(lines.start - len(earlier)) for placement in found.placements)
        # A line that is known only by its fingerprint cannot be read again.
        possible = [each for each in moved if not each.changes_the_past or each.first_change >= lines.start]
        return Paste(tuple(new), overlap=replace(found, placements=tuple(possible)))

    def _put(self, paste: Paste, placement: Placement) -> None:
        state = self.state
        new = paste.lines[placement.skipped :]
        merged = self._merge(paste, placement) if placement.changes_the_past else PlacedPaste((0, 0))
        if paste.may_overlap and (new or placement.changes_the_past):
            state.pastes.items.append(replace(merged, added=(len(state.lines) + 1, len(new))))
        self.skipped += placement.skipped - len(placement.edits) - len(placement.insertions)
        if new:
            state.lines.items += new
            state.setup = replace(state.setup, characters=state.setup.characters + _characters(new))
            self._must_have_room()
        self.reader.read_on()

    def _must_have_room(self) -> None:
        waiting = [said for paste in self.state.unplaced for said in paste.lines]
        too_many = len(self.state.lines) + len(waiting) > MOST_LINES
        too_long = self.state.setup.characters + _characters(waiting) > MOST_CHARACTERS
        if self.has_journal and (too_many or too_long):
            most = f"{MOST_LINES:,} lines" if too_many else f"{MOST_CHARACTERS:,} characters"
            raise Refusal("too-large", f"A game keeps {most} of chat at most. Start another.")

    def _merge(self, paste: Paste, placement: Placement) -> PlacedPaste:
        lines = self.state.lines
        places = [at for at, _ in placement.insertions]

        def moved(number: int) -> int:
            return number + bisect_left(places, number)

        self.reader.rewind_to_before(placement.first_change + 1)
        if placement.edits:
            self.reader.rewind_to_change({at + 1 for at in placement.edits})
        replaced = {moved(at + 1): lines[at] for at in placement.edits}
        for at, new in placement.edits.items():
            lines[at] = paste.lines[new]
        for at, new in reversed(placement.insertions):
            lines.replace_from(at, [paste.lines[new], *lines.since(at)])
        self._renumber(moved)
        return PlacedPaste((0, 0), tuple(at + count for count, at in enumerate(places, 1)), replaced)

    def _renumber(self, moved: Callable[[int], int | None]) -> None:
        """`moved` gives each line's new number, or None for one that has gone."""

        def by_line(known: dict[int, T]) -> dict[int, T]:
            return {new: value for number, value in known.items() if (new := moved(number))}

        state = self.state
        state.corrections = by_line(state.corrections)
        state.settled = by_line(state.settled)
        rulings = [(ruling, moved(ruling.after)) for ruling in state.rulings.since(state.ruled)]
        renumbered = [
            replace(r, after=after, line=moved(r.line) or 0) for r, after in rulings if after is not None
        ]
        state.rulings.replace_from(state.ruled, renumbered)


def _characters(lines: Iterable[Said]) -> int:
    return sum(len(said.text) + len(said.speaker or "") for said in lines)


def doubt_words(overlap: Overlap) -> str:
    if overlap.cause == "changed":
        return "This paste goes over chat that has been read, but it differs at this line."
    return "This paste begins like chat that has been read. It may have been pasted twice, or said twice."


def placement_words(placement: Placement, pasted: int) -> str:
    if placement.changes_the_past:
        return "Take the changes, and read it again"
    if not placement.skipped:
        return "It is all new chat"
    if placement.skipped == pasted:
        return "It has all been read"
    new = pasted - placement.skipped
    return f"Read only the last {'line' if new == 1 else counted(new, 'line')}"
