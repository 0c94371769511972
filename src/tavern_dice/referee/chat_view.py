"""What the page shows of a chat game. A watcher is given the board and the calls, and never the chat."""

from typing import Literal

from msgspec import Struct

from tavern_dice.core.money import format_amount
from tavern_dice.referee.calls import calls, standing
from tavern_dice.referee.chat_game import ChatSession, Line
from tavern_dice.referee.referee import Mark
from tavern_dice.table.views.table import TableView, table_view

WINDOW = 200
_AHEAD = 50
_CALLS = 60


class LineView(Struct, frozen=True):
    number: int
    speaker: str
    text: str
    mark: Mark | Literal["waiting"]
    why: str
    meant: str | None
    """What the Roller has put in its place."""


class QuestionView(Struct, frozen=True):
    line: int
    quote: str
    why: str
    answers: list[str]
    habit: bool


class RollerView(Struct, frozen=True):
    lines: list[LineView]
    count: int
    question: QuestionView | None
    next_call: list[str]
    names: list[str]
    """What the Roller has said of names and coins."""
    thrower: str
    following: str
    notice: str
    repeated: list[int]
    """The lines that the notice is about, if the Roller may want them skipped."""


class ChatView(Struct, frozen=True):
    version: int
    table: TableView
    calls: list[str]
    roller: RollerView | None


def chat_view(session: ChatSession, version: int, back: int | None) -> ChatView:
    """The Roller is shown so many lines `back` from the last that was heard. A watcher has None."""
    told = [told.text for told in session.chat.told[-_CALLS:]]
    roller = None if back is None else _for_the_roller(session, back)
    return ChatView(version, table_view(session.referee.local.table, brief=True), told, roller)


def _for_the_roller(session: ChatSession, back: int) -> RollerView:
    chat, referee = session.chat, session.referee
    heard, asked = referee.notes.lines, referee.question
    first = max(0, heard - back)
    shown = enumerate(chat.lines[first : heard + _AHEAD], first + 1)
    question = None
    if asked:
        about, labels = asked.about, [way.label.replace(": ", " ").replace(";", ",") for way in asked.answers]
        question = QuestionView(about.line, f"{about.label}: {about.text}", asked.why, labels, asked.habit)
    latest = [told.text for told in chat.told if told.after == chat.told[-1].after][-3:]
    names = [f"{name} is {player}." for name, player in chat.names.aliases.items()]
    names += [f"One {coin} is {format_amount(worth)}." for coin, worth in chat.names.coins.items()]
    return RollerView(
        [_line(number, line, number > heard) for number, line in shown],
        len(chat.lines),
        question,
        latest or calls(standing(referee.game)),
        names,
        chat.names.thrower or "",
        chat.log,
        session.notice,
        list(session.repeated),
    )


def _line(number: int, line: Line, waiting: bool) -> LineView:
    meant = line.meant.text if line.meant else None
    mark = "waiting" if waiting else line.mark
    speaker = (line.meant or line.said).speaker or line.said.speaker or ""
    return LineView(number, speaker, line.said.text, mark, line.why, meant)
