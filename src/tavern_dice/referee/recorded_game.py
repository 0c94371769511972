"""A refereed game with no server. Its record is all that is kept, with the referee's notes in a comment."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVarTuple

from msgspec.structs import replace

from tavern_dice.core.errors import TavernError, printable
from tavern_dice.core.game import Game
from tavern_dice.records.record import Record, format_for
from tavern_dice.referee.chat_game.session import ChatSession
from tavern_dice.referee.chat_game.state import ChatGame, ChatState, TooFarBack, begin, recent_part
from tavern_dice.referee.notes import NOTES, Notes, is_notes
from tavern_dice.referee.referee import Told
from tavern_dice.referee.transcripts.logs import Bookmark, Heard
from tavern_dice.referee.transcripts.overlaps import fingerprint, last_fingerprints
from tavern_dice.table.local import Saver
from tavern_dice.table.stored.setup import as_a_comment

Ts = TypeVarTuple("Ts")

_LINES_AT_HAND = 2000
_LINES_REMEMBERED = 200
_LINES_AT_ONCE = 500
"""A long transcript is saved as it is read, so that stopping half way loses nothing."""


class RecordedGame:
    """Nothing is told, or counts as read, until it has been saved."""

    def __init__(
        self, record: Record, notes: Notes, saver: Saver, tell: Callable[[list[Told], str], None]
    ) -> None:
        """`tell` is given what the referee has had to say, and any notice."""
        self._record = replace(record, comments=tuple(c for c in record.comments if not is_notes(c[1])))
        self._steps = list(record.steps)
        self._saver = saver
        self._tell = tell
        self._written_format: int | None = None
        self._chat = begin(record, notes)
        self._older = notes.last_heard
        self.session = self._opened()
        """To be looked at. Change the game through `do`."""
        self.notes = notes
        self._bookmarks: list[tuple[int, Bookmark]] = []
        """Each place in the log that is still to be passed, after so many lines."""
        self._unread: list[Heard] = []

    @property
    def game(self) -> Game:
        return self._chat.table.game

    @property
    def record(self) -> Record:
        return replace(self._record, steps=tuple(self._steps), game=self.game)

    def listen(self, heard: Iterable[Heard] = ()) -> None:
        """Read on in a log or a transcript. What cannot be saved is kept for the next call."""
        self._unread += heard
        while some := self._unread[:_LINES_AT_ONCE]:
            count = _count_with_waiting(self._chat.state)
            places = []
            for said, bookmark in some:
                count += said is not None
                places.append((count, bookmark))
            lines = [said for said, _ in some if said]
            self._change(partial(ChatSession.add_chat, new=lines, may_overlap=False), places)
            del self._unread[:_LINES_AT_ONCE]

    def save(self) -> None:
        self._save(self._chat, replace(self.notes, has_unread_paste=False))

    def explain_last_line(self) -> list[str]:
        state = self._chat.state
        if state.notes.lines == state.lines.start:
            raise TavernError(
                "No line has been heard yet. Type why and some words, to see how they would be read."
            )
        said = state.lines[state.notes.lines - 1]
        with _within_reach():
            reasons = self._opened().explain(state.notes.lines)
        return [printable(f"{said.speaker}: {said.text}"), *reasons]

    def do(self, action: Callable[[ChatSession, *Ts], None], *arguments: *Ts) -> None:
        self._change(lambda session: action(session, *arguments), [])

    def _opened(self) -> ChatSession:
        return ChatSession(self._chat, self._older, has_journal=False)

    def _change(self, action: Callable[[ChatSession], None], places: list[tuple[int, Bookmark]]) -> None:
        session = self._opened()
        with _within_reach():
            action(session)
        chat = session.game
        state = chat.state
        heard = state.notes.lines
        waiting = _count_with_waiting(state) - heard
        places = [*self._bookmarks, *places]
        passed = [place for place in places if not waiting or place[0] <= heard]
        ahead = places[len(passed) :]
        notes = replace(
            state.notes,
            bookmark=passed[-1][1] if passed else self.notes.bookmark,
            last_heard=self._fingerprints(state, heard),
            has_unread_paste=waiting > len({count for count, _ in ahead}),
        )
        self._save(chat, notes)
        self._chat = recent_part(chat, _LINES_AT_HAND)
        self._older = self._fingerprints(state, self._chat.state.lines.start)
        self._bookmarks = ahead
        self.session = session
        self._tell(session.reader.told, session.notice)

    def _fingerprints(self, state: ChatState, count: int) -> bytes:
        """Those of the last of the first so many lines."""
        lines = state.lines.items[: count - state.lines.start][-_LINES_REMEMBERED:]
        return last_fingerprints(self._older + b"".join(map(fingerprint, lines)), _LINES_REMEMBERED)

    def _save(self, chat: ChatGame, notes: Notes) -> None:
        comment = NOTES + as_a_comment(notes)
        start, recent = chat.state.steps.start, chat.state.steps.items
        saved = self._steps[start:]
        added = recent[len(saved) :]
        if recent[: len(saved)] == saved and format_for(added) <= (self._written_format or 0):
            self._saver.add(added, comment)
        else:
            steps = (*self._steps[:start], *recent)
            comments = tuple((min(at, len(steps)), text) for at, text in self._record.comments)
            record = replace(self._record, steps=steps, game=chat.table.game, comments=comments)
            self._saver.write(record, comment)
            self._written_format = record.format
        self._steps[start:] = recent
        self.notes = notes


def _count_with_waiting(state: ChatState) -> int:
    return len(state.lines) + sum(len(paste.lines) for paste in state.unplaced)


@contextmanager
def _within_reach() -> Iterator[None]:
    try:
        yield
    except TooFarBack:
        raise TavernError("That reaches back to chat that this run of the referee no longer holds.") from None
