"""The referee: its table, the chat that is yet to be judged, and any open question."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import TavernError, Unreadable, printable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.names import name_key
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE
from tavern_dice.parsing.rollers import find_roll
from tavern_dice.records.record import Record
from tavern_dice.referee.calls import calls, standing
from tavern_dice.referee.hearing import Aside, ChatNames, Clear, Flag, Reading, Unclear, after, hear
from tavern_dice.referee.logs import Bookmark
from tavern_dice.referee.talk import Said
from tavern_dice.table.draft import Draft
from tavern_dice.table.host_actions import take_steps
from tavern_dice.table.local import HOST, LocalTable, Saver, as_a_comment
from tavern_dice.table.log import as_a_line
from tavern_dice.table.take_backs import undo

Voice = Literal["call", "flag", "aside", "question"]
"""Calls and flags are for pasting into the chat; the rest is for the Roller."""

_NOTES = "# referee "
_LOOK_AHEAD = 200
_MOST_READINGS = 9


class Notes(Struct, frozen=True, omit_defaults=True):
    """Kept in a comment of the record, so that one write saves both a step and the place that it came from."""

    names: ChatNames = msgspec.field(default=ChatNames(), name="ears")
    log: str = ""
    """A digest of the followed log's path."""
    bookmark: Bookmark = {}


def _is_notes(comment: str) -> bool:
    return comment.startswith(_NOTES + "{")


def is_refereed(record: Record) -> bool:
    return any(_is_notes(comment) for _, comment in record.comments)


def read_notes(record: Record) -> Notes:
    for _, comment in record.comments:
        if _is_notes(comment):
            try:
                return msgspec.json.decode(comment.removeprefix(_NOTES), type=Notes)
            except msgspec.DecodeError:
                raise Unreadable(f'The record\'s "{_NOTES}" line is damaged. Delete it to go on.') from None
    return Notes()


class Referee:
    """Nothing is told, or counts as read, until `save` has returned."""

    def __init__(
        self, record: Record, notes: Notes, saver: Saver, tell: Callable[[Voice, str], None]
    ) -> None:
        comments = tuple(comment for comment in record.comments if not _is_notes(comment[1]))
        self.local, self.notes = LocalTable(replace(record, comments=comments)), notes
        self.question: Unclear | None = None
        self._saver, self._tell = saver, tell
        self._waiting: deque[tuple[Said | None, Bookmark | None]] = deque()
        self._asides: set[str] = set()

    @property
    def game(self) -> Game:
        return self.local.game

    @property
    def record(self) -> Record:
        return self.local.record

    def listen(self, heard: Iterable[tuple[Said | None, Bookmark | None]] = ()) -> None:
        """Judge the chat in order. It waits behind a question, since what follows may depend on the answer."""
        self._waiting += heard
        while self._waiting:
            said = self._waiting[0][0]
            verdict = said and hear(said, self.game, self.notes.names)
            if said and isinstance(verdict, Unclear) and not self._overtaken(verdict):
                self._ask(said, verdict)
                return
            if isinstance(verdict, Clear):
                self._take(verdict.steps, heard=True)
                continue
            if isinstance(verdict, Flag):
                self._call([verdict.text, standing(self.game)[-1]], "flag")
            elif isinstance(verdict, Aside) and verdict.text not in self._asides:
                self._asides.add(verdict.text)
                self._tell("aside", printable(verdict.text))
            elif said and self.question:
                self._tell("aside", "Never mind that question: a clear move followed.")
            self._drop_line(self._read_on())

    def means_anything(self, said: Said) -> bool:
        return hear(said, self.game, self.notes.names) is not None

    def answer(self, choice: int | None) -> None:
        """Take one reading of the unclear line, counted from 1, or with None treat it as talk."""
        if self.question is None:
            raise TavernError("There is no question to answer.")
        readings = self.question.readings[:_MOST_READINGS]
        if choice is None:
            self.save(notes=self._read_on())
            self._drop_line(self.notes)
            self._tell("aside", "Taken as talk.")
        elif 1 <= choice <= len(readings):
            self._take(readings[choice - 1], heard=True)
        else:
            raise TavernError(f"Answer with a number from 1 to {len(readings)}, or n.")
        self.listen()

    def rule(self, steps: Reading) -> None:
        """The Roller's own steps. One that is played in place of an unclear line settles the question."""
        said = self._waiting[0][0] if self.question else None
        # A roll that only lacked its "I buy" is still wanted once that has been typed.
        still_wanted = said and find_roll(said.text) and steps[-1].verb not in CHANCE
        self._take(steps, heard=bool(said) and not still_wanted and steps[-1].verb not in BETWEEN_ROUNDS)
        self.question = None
        self.listen()

    def undo(self) -> None:
        undo(draft := self.local.draft(), HOST)
        story = self.save(draft)
        self.question = None
        self._call(story + standing(self.game))
        self.listen()

    def also_known_as(self, speaker: str, player: str) -> None:
        names, name = self.notes.names, self.game.player(player).name
        aliases = {**names.aliases, name_key(speaker): name}
        self.save(notes=replace(self.notes, names=replace(names, aliases=aliases)))
        self._tell("aside", f"From now on, what {printable(speaker)} says and rolls is {name}'s.")

    def call_standing(self) -> None:
        self._call(standing(self.game))

    def save(self, draft: Draft | None = None, notes: Notes | None = None) -> list[str]:
        """Keep a draft and these notes in one write, and return what happened."""
        notes = notes or self.notes
        happenings = self.local.keep(draft or self.local.draft(), self._saver, _NOTES + as_a_comment(notes))
        self.notes = notes
        return list(filter(None, map(as_a_line, happenings)))

    def _take(self, steps: Reading, heard: bool) -> None:
        take_steps(draft := self.local.draft(), HOST, *steps)
        story = self.save(draft, self._read_on() if heard else self.notes)
        if heard:
            self._drop_line(self.notes)
        self._asides.clear()
        self._call(story + standing(self.game))

    def _read_on(self) -> Notes:
        bookmark = self._waiting[0][1]
        return self.notes if bookmark is None else replace(self.notes, bookmark=bookmark)

    def _drop_line(self, notes: Notes) -> None:
        self._waiting.popleft()
        self.notes, self.question = notes, None

    def _overtaken(self, unclear: Unclear) -> bool:
        """Whether the move was then made clearly, before anyone played on as if the unclear line were it."""
        game, names = self.game, self.notes.names
        outcomes = [after(game, reading) for reading in unclear.readings]
        for said, _ in islice(self._waiting, 1, _LOOK_AHEAD):
            if said is not None:
                if isinstance(hear(said, game, names), Clear):
                    return True
                if any(isinstance(hear(said, outcome, names), Clear) for outcome in outcomes):
                    return False
        return False

    def _ask(self, said: Said, unclear: Unclear) -> None:
        if self.question == unclear:
            return
        self.question = unclear
        readings = ["; ".join(map(str, reading)) for reading in unclear.readings[:_MOST_READINGS]]
        line = quoted(" ".join(said.text.split()), 160)
        lines = [f"? {printable(said.speaker or 'The chat')}: {line}", f"  {unclear.why}"]
        if len(readings) == 1:
            lines.append(f'  Take it as "{readings[0]}"? Type y, n, or the right step.')
        else:
            lines += [f"  {number}  {reading}" for number, reading in enumerate(readings, 1)]
            lines.append("  Type a number, n for none, or the right step.")
        self._tell("question", "\n".join(lines))

    def _call(self, sentences: list[str], voice: Voice = "call") -> None:
        for line in calls(sentences):
            self._tell(voice, line)
