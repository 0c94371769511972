"""The work that a server has done on a stored chat game: bytes in, and bytes out, so that it can go to a worker."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TypeVar, TypeVarTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.coins import using
from tavern_dice.core.errors import listed
from tavern_dice.records.exact import read_stored_record
from tavern_dice.records.record import Record
from tavern_dice.referee.chat_game.journal import (
    Change,
    RecordChange,
    apply_changes,
    changes_between,
)
from tavern_dice.referee.chat_game.released import released_record, released_state
from tavern_dice.referee.chat_game.session import ChatSession
from tavern_dice.referee.chat_game.sources import Source, take_in
from tavern_dice.referee.chat_game.state import (
    ChatGame,
    ChatState,
    TooFarBack,
    begin,
    played_on,
    recent_part,
    table_of,
)
from tavern_dice.referee.chat_game.view import WINDOW, rollers_view, watchers_view
from tavern_dice.referee.notes import Notes
from tavern_dice.referee.transcripts.overlaps import fingerprint
from tavern_dice.storage import snapshots
from tavern_dice.storage.chats import ChatEntry, ChatVersion, StoredChat
from tavern_dice.table.refusals import suspecting_damage

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_decode_changes = msgspec.json.Decoder(list[Change]).decode
_LARGE_ENTRY = 4096
"""After one of these a snapshot is saved at once, since replaying it would be slow."""


class _Loaded(Struct, frozen=True):
    game: ChatGame
    older: bytes = b""
    """The fingerprints of the lines before those that are at hand."""
    has_journal: bool = True
    """False for a game that an earlier release saved whole, until its first change."""

    def session(self) -> ChatSession:
        return ChatSession(self.game, self.older)


class _Snapshot(Struct):
    state: ChatState
    base: bytes
    table: bytes
    older: bytes
    has_journal: bool


class Outcome(Struct, frozen=True):
    """A game as some work has left it. The views are JSON."""

    version: int
    snapshot: bytes
    for_watchers: bytes
    for_the_roller: bytes
    answer: bytes
    """The Roller's view again, with the lines that were asked for and with any notice."""
    notice: str = ""
    to_save: ChatVersion | None = None
    """None if nothing has changed."""


def within_reach(work: Callable[[StoredChat, *Ts], T], stored: StoredChat, arguments: tuple[*Ts]) -> T | None:
    """None if the work needs the whole journal."""
    try:
        return work(stored, *arguments)
    except TooFarBack:
        return None


def begin_game(record: Record, source: Source) -> Outcome:
    loaded = _Loaded(begin(record, Notes()))
    session = loaded.session()
    session.call_standing()
    take_in(session, source)
    outcome = _outcome(loaded, session, 1, WINDOW)
    return _changed(outcome, session, _changes(ChatState(), session), with_snapshot=True)


def look(stored: StoredChat, back: int) -> Outcome:
    with _opened(stored) as loaded:
        return _outcome(loaded, loaded.session(), stored.version, back)


def change(
    stored: StoredChat, back: int, action: Callable[[ChatSession, *Ts], None], arguments: tuple[*Ts]
) -> Outcome:
    with _opened(stored) as loaded:
        session = loaded.session()
        action(session, *arguments)
        return _outcome_of_a_change(stored, loaded, session, back)


def _outcome_of_a_change(stored: StoredChat, loaded: _Loaded, session: ChatSession, back: int) -> Outcome:
    changes = _changes(loaded.game.state, session)
    if not changes:
        return _outcome(loaded, session, stored.version, back)
    is_whole = stored.snapshot is None
    if not loaded.has_journal:
        # The journal begins here, so its first entry must hold everything.
        if not is_whole:
            raise TooFarBack
        changes = _changes(ChatState(), session)
    outcome = _outcome(replace(loaded, has_journal=True), session, stored.version + 1, back)
    return _changed(outcome, session, changes, is_whole or outcome.version % snapshots.SNAPSHOT_EVERY == 0)


def explain(stored: StoredChat, number: int) -> list[str]:
    with _opened(stored) as loaded:
        return loaded.session().explain(number)


def record_text(stored: StoredChat) -> str:
    with suspecting_damage():
        if stored.saved_whole:
            return released_record(stored.saved_whole)
        state = _replayed(ChatState(), stored)
        return replace(read_stored_record(state.opening), steps=tuple(state.steps.items)).to_toml()


@contextmanager
def _opened(stored: StoredChat) -> Iterator[_Loaded]:
    """With the game's own coins in use."""
    loaded = _load(stored)
    with using(loaded.game.table.game.coins):
        yield loaded


def _load(stored: StoredChat) -> _Loaded:
    if stored.snapshot is not None:
        return _from_snapshot(stored.snapshot, stored)
    with suspecting_damage():
        state = released_state(stored.saved_whole) if stored.saved_whole else _replayed(ChatState(), stored)
        base = table_of(read_stored_record(state.opening))
        game = ChatGame(state, base, played_on(base, state.steps.items))
    return _Loaded(game, has_journal=not stored.saved_whole)


def _from_snapshot(packed: bytes, stored: StoredChat) -> _Loaded:
    """A snapshot is only a cache, so one that cannot be used sends the work back for the whole journal."""
    body = snapshots.checked_body(_mark(), packed)
    if body is None:
        raise TooFarBack
    snapshot = msgspec.msgpack.decode(body, type=_Snapshot)
    base, table = snapshots.unpack(snapshot.base), snapshots.unpack(snapshot.table)
    if base is None or table is None:
        raise TooFarBack
    state = snapshot.state
    if stored.entries:
        starting_point = state.opening, state.checkpoints.items[0]
        try:
            _replayed(state, stored)
        except (ValueError, zlib.error):
            raise TooFarBack from None
        if [(state.opening, first) for first in state.checkpoints.items[:1]] != [starting_point]:
            raise TooFarBack
        table = played_on(base, state.steps.items)
    return _Loaded(ChatGame(state, base, table), snapshot.older, snapshot.has_journal)


def _replayed(state: ChatState, stored: StoredChat) -> ChatState:
    for entry in stored.entries:
        for part in filter(None, (entry.record, entry.chat)):
            apply_changes(state, _decode_changes(zlib.decompress(part)))
    return state


@cache
def _mark() -> bytes:
    return snapshots.mark_of(_Snapshot)


def _changes(before: ChatState, session: ChatSession) -> list[Change]:
    return list(changes_between(before, session.game.state))


def _changed(outcome: Outcome, session: ChatSession, changes: list[Change], with_snapshot: bool) -> Outcome:
    of_the_record = [change for change in changes if isinstance(change, RecordChange)]
    of_the_chat = [change for change in changes if not isinstance(change, RecordChange)]
    entry = ChatEntry(_packed(of_the_record), _packed(of_the_chat))
    opening = read_stored_record(session.state.opening).opening
    title = f"{opening.title} with {listed(player.name for player in opening.players)}"
    snapshot = outcome.snapshot if with_snapshot or len(entry) > _LARGE_ENTRY else None
    return replace(outcome, to_save=ChatVersion(outcome.version, title, entry, snapshot))


def _packed(changes: Sequence[Change]) -> bytes:
    return zlib.compress(msgspec.json.encode(changes)) if changes else b""


def _outcome(loaded: _Loaded, session: ChatSession, version: int, back: int) -> Outcome:
    game = session.game
    recent = recent_part(game)
    let_go = game.state.lines.items[: recent.state.lines.start - game.state.lines.start]
    older = loaded.older + b"".join(map(fingerprint, let_go))
    tables = snapshots.pack(recent.base), snapshots.pack(recent.table)
    body = msgspec.msgpack.encode(_Snapshot(recent.state, *tables, older, loaded.has_journal))
    view = watchers_view(session, version)
    roller = rollers_view(session, WINDOW)
    answer = replace(roller if back == WINDOW else rollers_view(session, back), notice=session.notice)
    return Outcome(
        version=version,
        snapshot=snapshots.with_check(_mark(), body),
        for_watchers=msgspec.json.encode(view),
        for_the_roller=msgspec.json.encode(replace(view, roller=roller)),
        answer=msgspec.json.encode(replace(view, roller=answer)),
        notice=session.notice,
    )
