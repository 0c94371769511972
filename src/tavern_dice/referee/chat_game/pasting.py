"""Adding chat to a game: placing each paste, asking when that is in doubt, and taking a paste back."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from tavern_dice.core.errors import TavernError, counted
from tavern_dice.referee.chat_game.reading import ChatReader
from tavern_dice.referee.chat_game.state import Paste, TooFarBack
from tavern_dice.referee.hearing.lines import could_matter
from tavern_dice.referee.transcripts.overlaps import Overlap, Placement, may_hold, place
from tavern_dice.referee.transcripts.talk import Said
from tavern_dice.table.refusals import Refusal

T = TypeVar("T")

MOST_LINES = 50_000
MOST_CHARACTERS = 5_000_000


class Paster:
    def __init__(self, reader: ChatReader, older: bytes, is_limited: bool) -> None:
        """`older` are the fingerprints of the lines that are not at hand."""
        self.reader = reader
        self.state = reader.state
        self.skipped = 0
        self.older = older
        self._is_limited = is_limited

    def add(self, paste: Paste) -> None:
        if paste.lines:
            self.state.unplaced += (paste,)
            self._place_waiting()
            self._must_have_room()

    def doubt(self) -> Overlap | None:
        """The ways in which the first waiting paste could be taken."""
        return self._overlap(self.state.unplaced[0]) if self.state.unplaced else None

    def choose(self, placement: Placement | None) -> None:
        """With None, the paste is thrown away."""
        paste, *waiting = self.state.unplaced
        self.state.unplaced = tuple(waiting)
        if placement:
            self._put(paste, placement)
        self._place_waiting()

    def take_back(self) -> int:
        """The last paste, and whatever was ruled since. Returns how many lines that was."""
        state = self.state
        if state.unplaced:
            *waiting, last = state.unplaced
            state.unplaced = tuple(waiting)
            return len(last.lines)
        if not state.pastes:
            raise TavernError("There is no paste to take back.")
        kept = state.pastes[len(state.pastes) - 1]
        count = len(state.lines) - kept
        self.reader.rewind_to_before(kept + 1)
        state.pastes.items.pop()
        state.lines.replace_from(kept, [])
        self._renumber(lambda number: number if number <= kept else None)
        self.reader.read_on()
        return count

    def _place_waiting(self) -> None:
        while (overlap := self.doubt()) and len(overlap.placements) == 1:
            paste, *waiting = self.state.unplaced
            self.state.unplaced = tuple(waiting)
            self._put(paste, overlap.placements[0])

    def _overlap(self, paste: Paste) -> Overlap:
        if not paste.may_overlap:
            return Overlap()
        referee = self.reader.referee
        found = place(
            self.state.lines.items,
            paste.lines,
            lambda said: could_matter(said, referee.game, referee.notes.names),
        )
        if not found.is_from_the_first_line and may_hold(self.older, paste.lines):
            raise TooFarBack
        return found

    def _put(self, paste: Paste, placement: Placement) -> None:
        state = self.state
        if placement.changes_the_past:
            self._merge(paste, placement)
        self.skipped += placement.skipped - len(placement.edits) - len(placement.insertions)
        if new := paste.lines[placement.skipped :]:
            if paste.may_overlap:
                state.pastes.items.append(len(state.lines))
            state.lines.items += new
            state.setup = replace(state.setup, characters=state.setup.characters + _characters(new))
            self._must_have_room()
        self.reader.read_on()

    def _must_have_room(self) -> None:
        waiting = [said for paste in self.state.unplaced for said in paste.lines]
        too_many = len(self.state.lines) + len(waiting) > MOST_LINES
        too_long = self.state.setup.characters + _characters(waiting) > MOST_CHARACTERS
        if self._is_limited and (too_many or too_long):
            most = f"{MOST_LINES:,} lines" if too_many else f"{MOST_CHARACTERS:,} characters"
            raise Refusal("too-large", f"A game keeps {most} of chat at most. Start another.")

    def _merge(self, paste: Paste, placement: Placement) -> None:
        lines = self.state.lines
        places = [lines.start + at for at, _ in placement.insertions]
        edited = {lines.start + at + 1 for at in placement.edits}
        self.reader.rewind_to_before(min([*edited, *(place + 1 for place in places)]))
        if edited:
            self.reader.rewind_to_change(edited)
        for at, new in placement.edits.items():
            lines.items[at] = paste.lines[new]
        for at, new in reversed(placement.insertions):
            lines.items.insert(at, paste.lines[new])
        self._renumber(lambda number: number + sum(place < number for place in places))

    def _renumber(self, moved: Callable[[int], int | None]) -> None:
        """`moved` gives each line's new number, or None for one that has gone."""

        def by_line(known: dict[int, T]) -> dict[int, T]:
            return {new: value for number, value in known.items() if (new := moved(number))}

        state = self.state
        state.corrections = by_line(state.corrections)
        state.settled = by_line(state.settled)
        state.pastes.items = [moved(count) or 0 for count in state.pastes.items]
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
