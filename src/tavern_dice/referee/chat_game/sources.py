"""Chat as the page gives it: pasted, as a file, or as the path of a log to follow."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.parsing.text_files import plain_lines
from tavern_dice.referee.chat_game.pasting import MOST_LINES
from tavern_dice.referee.chat_game.session import ChatSession
from tavern_dice.referee.speakers import Speaker, speakers
from tavern_dice.referee.transcripts.code_pages import decode_chat
from tavern_dice.referee.transcripts.logs import Log, read_paste, usual_log
from tavern_dice.referee.transcripts.talk import Said, roll_in
from tavern_dice.registry import games
from tavern_dice.table.refusals import Refusal

_RECENT = 500


class Source(Struct, frozen=True):
    chat: str | bytes = ""
    log: str | None = None
    """Empty for Neverwinter's usual one."""
    from_start: bool = False


class Proposal(Struct, frozen=True):
    speakers: list[Speaker]
    game: str | None
    """The one whose dice are rolled most."""


def _pasted(chat: str | bytes, names: Sequence[str]) -> list[Said]:
    text = plain_lines(chat) if isinstance(chat, str) else decode_chat(chat, names).text
    if text.count("\n") > 4 * MOST_LINES:
        raise Refusal("too-large", f"A game keeps {MOST_LINES:,} lines of chat at most.")
    if chat and not text.strip():
        raise Unreadable("There is no chat in that.")
    return read_paste(text, names)


def _log_at(path: str) -> Log:
    # Windows puts quotes round a path that is copied.
    given = path.strip(' "').replace("\0", "")
    try:
        if found := Path(given).expanduser() if given else usual_log():
            return Log(found, {})
    except (OSError, RuntimeError):
        raise Unreadable(f"{quoted(given)} is not a path on the server's computer.") from None
    raise Unreadable(
        "Neverwinter's logs are not in their usual place. Give the path of the log or its folder."
    )


def propose(source: Source) -> Proposal:
    if source.log is None:
        chat = _pasted(source.chat, ())
    else:
        chat = [said for said, _ in _log_at(source.log).new_lines()[-_RECENT:] if said]
    sides = [roll.kinds[0] for said in chat if (roll := roll_in(said.text))]
    game = max(games().values(), key=lambda game: sides.count(game.sides))
    return Proposal(speakers(chat), game.name if game.sides in sides else None)


def take_in(session: ChatSession, source: Source) -> None:
    if source.log is None:
        session.add_chat(_pasted(source.chat, _known_names(session)), may_overlap=True)
        return
    log = _log_at(source.log)
    if not source.from_start:
        log.skip_what_is_there()
    # A log that is read from its start may begin with what was pasted.
    _read_log(session, log, may_overlap=True)


def follow(session: ChatSession) -> None:
    setup = session.state.setup
    if setup.log:
        _read_log(session, Log(Path(setup.log), setup.bookmark), may_overlap=False)


def stop_following(session: ChatSession) -> None:
    session.state.setup = replace(session.state.setup, log="", bookmark={})


def _read_log(session: ChatSession, log: Log, may_overlap: bool) -> None:
    log.names = _known_names(session)
    session.add_chat([said for said, _ in log.new_lines() if said], may_overlap)
    session.state.setup = replace(session.state.setup, log=str(log.path), bookmark=log.bookmark)


def _known_names(session: ChatSession) -> list[str]:
    return session.referee.notes.names.known(session.referee.game)
