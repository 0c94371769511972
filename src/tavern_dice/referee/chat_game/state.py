"""A chat game at one version.

Only its recent part need be at hand, so that nothing costs more late in an evening. Work that must reach further back
raises `TooFarBack`, and is done again with the whole journal.
"""

from typing import Generic, Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from tavern_dice.core.steps import Step
from tavern_dice.records.record import Record
from tavern_dice.referee.hearing.speech import Steps
from tavern_dice.referee.notes import Notes
from tavern_dice.referee.referee import Told, Verdict
from tavern_dice.referee.transcripts.chat_names import ChatNames
from tavern_dice.referee.transcripts.logs import Bookmark
from tavern_dice.referee.transcripts.overlaps import Overlap
from tavern_dice.referee.transcripts.talk import Said
from tavern_dice.table.stored.changes import apply_change, table_from_record
from tavern_dice.table.stored.journal import Stepped
from tavern_dice.table.stored.state import Table

T = TypeVar("T")

RECENT_LINES = 300
RECENT_CALLS = 60
_RECENT_PASTES = 20


class TooFarBack(Exception):
    """That needs more of the game's past than is at hand."""


class EndOfList(Struct, Generic[T]):
    """The end of a list, which knows its place in the whole."""

    start: int = 0
    items: list[T] = []

    def __len__(self) -> int:
        return self.start + len(self.items)

    def __getitem__(self, at: int) -> T:
        return self.items[self._place(at)]

    def __setitem__(self, at: int, item: T) -> None:
        self.items[self._place(at)] = item

    def since(self, at: int) -> list[T]:
        return self.items[self._place(at) :]

    def replace_from(self, at: int, items: list[T]) -> None:
        self.items[self._place(at) :] = items

    def copy_from(self, at: int) -> "EndOfList[T]":
        at = max(at, self.start)
        return EndOfList(at, self.since(at))

    def _place(self, at: int) -> int:
        if at < self.start:
            raise TooFarBack
        return at - self.start


class Ruling(Struct, frozen=True, omit_defaults=True):
    """Something that the Roller decided, kept as facts so that it can be made again when the chat is read again."""

    after: int
    """How many lines had been heard."""
    kind: Literal["answer", "always", "dismissal", "steps", "undo", "coin"]
    line: int = 0
    """The one that was asked about, or whose move was taken back."""
    steps: Steps = ()
    """Those that were chosen or typed, or the last that was taken before an undo."""
    coin: tuple[str, int] | None = None
    lapsed: bool = False
    """The game no longer comes to it. It is kept in case a correction is put back."""


class Checkpoint(Struct, frozen=True, omit_defaults=True):
    """A moment from which the chat can be read again: the notes, and how long each list then was."""

    notes: Notes
    steps: int = 0
    ruled: int = 0
    calls: int = 0


class Settled(Struct, frozen=True, omit_defaults=True):
    """How an earlier release took a line. It stands for as long as the game comes to the line in the same way."""

    steps_before: int
    steps: Steps = ()
    verdict: Verdict | None = None

    @property
    def numbers(self) -> range:
        """Those of its steps on the record."""
        return range(self.steps_before + 1, self.steps_before + len(self.steps) + 1)


class Paste(Struct, frozen=True, omit_defaults=True):
    lines: tuple[Said, ...]
    may_overlap: bool = True
    """False for a log's new lines, which its bookmark vouches for."""
    overlap: Overlap | None = None
    """How it could be taken, once its turn has come. It is kept, so that an answer means what was offered."""


class PlacedPaste(Struct, frozen=True, omit_defaults=True):
    """What a paste did to the chat, so that it can be taken back."""

    added: tuple[int, int]
    """The number of the first line that it added at the end, and how many it added."""
    inserted: tuple[int, ...] = ()
    replaced: dict[int, Said] = {}
    """What the lines that it edited said before."""

    @property
    def numbers(self) -> list[int]:
        """Those of the lines that it brought."""
        first, count = self.added
        return [*self.inserted, *range(first, first + count)]


class Setup(Struct, frozen=True, omit_defaults=True):
    names: ChatNames = ChatNames()
    """As the Roller gave them. The notes add what the referee has learnt."""
    log: str = ""
    """The path that is being followed."""
    bookmark: Bookmark = {}
    characters: int = 0
    """How much chat it has taken in all."""


class ChatState(Struct):
    """All that the journal holds. Lines are numbered from 1."""

    opening: str = ""
    """A record with no steps."""
    setup: Setup = Setup()
    notes: Notes = Notes()
    ruled: int = 0
    """How many rulings have had their turn. The rest wait for the chat to reach them again."""
    unplaced: tuple[Paste, ...] = ()
    """The first waits for the Roller to say how it overlaps the chat, and the others wait behind it."""
    steps: EndOfList[Step] = field(default_factory=EndOfList)
    lines: EndOfList[Said] = field(default_factory=EndOfList)
    rulings: EndOfList[Ruling] = field(default_factory=EndOfList)
    calls: EndOfList[Told] = field(default_factory=EndOfList)
    checkpoints: EndOfList[Checkpoint] = field(default_factory=EndOfList)
    pastes: EndOfList[PlacedPaste] = field(default_factory=EndOfList)
    verdicts: dict[int, Verdict] = {}
    corrections: dict[int, Said] = {}
    """What the Roller has put in a line's place."""
    settled: dict[int, Settled] = {}

    def copy(self) -> "ChatState":
        lists = {name: replace(tail, items=list(tail.items)) for name, tail in self.lists().items()}
        return replace(self, **lists, **{name: dict(getattr(self, name)) for name in BY_LINE})

    def lists(self) -> dict[str, "EndOfList[object]"]:
        return {name: getattr(self, name) for name in LISTS}


LISTS = ("steps", "lines", "rulings", "calls", "checkpoints", "pastes")
BY_LINE = ("verdicts", "corrections", "settled")


class ChatGame(Struct, frozen=True):
    state: ChatState
    base: Table
    """The table before the first step that is at hand."""
    table: Table


def table_of(record: Record) -> Table:
    return replace(table_from_record("", record), sealed=False)


def played_on(table: Table, steps: list[Step]) -> Table:
    for step in steps:
        table, _ = apply_change(table, Stepped(step), 0)
    return table


def begin(record: Record, notes: Notes) -> ChatGame:
    """A game that goes on from a record. Any chat that led to it is not at hand."""
    base = table_of(record.rewound(0))
    state = ChatState(
        opening=replace(record.rewound(0), comments=()).to_toml(),
        setup=Setup(notes.names),
        notes=notes,
        steps=EndOfList(0, list(record.steps)),
        lines=EndOfList(notes.lines),
        checkpoints=EndOfList(0, [Checkpoint(notes, len(record.steps))]),
    )
    return ChatGame(state, base, table_of(record))


def recent_part(game: ChatGame, lines: int = RECENT_LINES) -> ChatGame:
    """From the last checkpoint that is so many lines back."""
    state = game.state
    checkpoints = enumerate(state.checkpoints.items, state.checkpoints.start)
    at = max((at for at, each in checkpoints if each.notes.lines <= state.notes.lines - lines), default=0)
    if at <= state.checkpoints.start:
        return game
    first = state.checkpoints[at]
    pending = {item.line for item in (*first.notes.held, *state.notes.held)}
    recent = replace(
        state,
        steps=state.steps.copy_from(first.steps),
        lines=state.lines.copy_from(first.notes.lines),
        rulings=state.rulings.copy_from(first.ruled),
        calls=state.calls.copy_from(min(first.calls, len(state.calls) - RECENT_CALLS)),
        checkpoints=state.checkpoints.copy_from(at),
        pastes=state.pastes.copy_from(len(state.pastes) - _RECENT_PASTES),
        verdicts={
            n: verdict for n, verdict in state.verdicts.items() if n > first.notes.lines or n in pending
        },
        corrections={n: said for n, said in state.corrections.items() if n > first.notes.lines},
        settled={n: settled for n, settled in state.settled.items() if n > first.notes.lines},
    )
    base = played_on(game.base, state.steps.items[: first.steps - state.steps.start])
    return ChatGame(recent, base, game.table)
