"""What the page shows of a chat game. A watcher is given the board and the calls, and never the chat."""

from typing import Literal

from msgspec import Struct

from tavern_dice.core.money import format_amount
from tavern_dice.records.exact import read_stored_record
from tavern_dice.referee.calls import calls, standing
from tavern_dice.referee.chat_game.session import ChatSession, Prompt
from tavern_dice.referee.chat_game.state import RECENT_CALLS, ChatState
from tavern_dice.referee.referee import Mark, Verdict
from tavern_dice.sayings.sums import NUMBER
from tavern_dice.table.views.table import TableView, table_view

WINDOW = 200
_AHEAD = 50


class LineView(Struct, frozen=True):
    number: int
    speaker: str
    text: str
    mark: Mark | Literal["waiting"]
    why: str
    meant: str | None
    """What the Roller has put in its place."""


class FirstPurse(Struct, frozen=True):
    name: str
    purse: int


class RollerView(Struct, frozen=True):
    lines: list[LineView]
    count: int
    question: Prompt | None
    suggestion: Prompt | None
    next_call: list[str]
    names: list[str]
    """What the Roller has said of names and coins."""
    thrower: str
    following: str
    notice: str
    players: list[FirstPurse]
    """As the game began."""
    last_paste: int
    """How many lines would go or be put back, if the last paste were taken back."""
    repeated: list[int] = []
    """Always empty, since a paste that may be a repeat is now a question."""


class ChatView(Struct, frozen=True):
    version: int
    table: TableView
    calls: list[str]
    roller: RollerView | None


def watchers_view(session: ChatSession, version: int) -> ChatView:
    told = [told.text for told in session.game.state.calls.items[-RECENT_CALLS:]]
    return ChatView(version, table_view(session.referee.table, brief=True), told, None)


def rollers_view(session: ChatSession, back: int) -> RollerView:
    """With so many lines `back` from the last that was heard."""
    state = session.game.state
    heard = state.notes.lines
    question, suggestion = session.question, session.suggestion
    asked: dict[int, Verdict] = {}
    if asking := session.referee.asking:
        asked[asking.about.line] = Verdict("asked" if asking.stops_play else "suggested", asking.why)
    shown = range(max(0, heard - back) + 1, min(len(state.lines), heard + _AHEAD) + 1)
    told = state.calls.items
    latest = [
        each.text for each in told[-3:] if each.after == told[-1].after and each.steps <= len(state.steps)
    ]
    return RollerView(
        lines=[_line(state, number, asked.get(number) or state.verdicts.get(number)) for number in shown],
        count=len(state.lines),
        question=question,
        suggestion=suggestion,
        next_call=latest or calls(standing(session.referee.game)),
        names=_names(state),
        thrower=state.setup.names.thrower or "",
        following=state.setup.log,
        notice="",
        players=[FirstPurse(p.name, p.coin) for p in read_stored_record(state.opening).opening.players],
        last_paste=_last_paste(state),
    )


def _names(state: ChatState) -> list[str]:
    names = [f"{name} is {player}." for name, player in state.setup.names.aliases.items()]
    for coin, worth in state.notes.names.coins.items():
        each = "A bare 1" if coin == NUMBER else f"One {coin}"
        names.append(f"{each} is {format_amount(worth)}.")
    return names


def _last_paste(state: ChatState) -> int:
    if state.unplaced:
        return len(state.unplaced[-1].lines)
    if not state.pastes:
        return 0
    last = state.pastes[len(state.pastes) - 1]
    return len(last.numbers) + len(last.replaced)


def _line(state: ChatState, number: int, verdict: Verdict | None) -> LineView:
    said = state.lines[number - 1]
    meant = state.corrections.get(number)
    verdict = verdict or Verdict("talk")
    return LineView(
        number=number,
        speaker=(meant or said).speaker or said.speaker or "",
        text=said.text,
        mark="waiting" if number > state.notes.lines else verdict.mark,
        why=verdict.why,
        meant=meant.text if meant else None,
    )
