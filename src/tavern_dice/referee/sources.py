"""Chat as the page gives it: pasted, as a file, or as the path of a log to follow."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.parsing.text_files import plain_lines
from tavern_dice.referee.causes import Speaker, speakers
from tavern_dice.referee.chat_game import MOST_LINES, ChatSession
from tavern_dice.referee.code_pages import decode_chat
from tavern_dice.referee.logs import Log, read_transcript, usual_log
from tavern_dice.referee.talk import Said, roll_in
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
    return [said for said, _ in read_transcript(text, {}, names) if said]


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
    chat, referee = session.chat, session.referee
    if source.log is None:
        return session.hear(_pasted(source.chat, referee.notes.names.known(referee.game)), pasted=True)
    log = _log_at(source.log)
    if not source.from_start:
        log.skip_what_is_there()
    chat.log, chat.bookmark = str(log.path), log.bookmark
    return _read_log(session, afresh=True)


def follow(session: ChatSession) -> None:
    _read_log(session, afresh=False)


def _read_log(session: ChatSession, afresh: bool) -> None:
    """A log that is read `afresh` may begin with what was pasted."""
    chat, referee = session.chat, session.referee
    if chat.log:
        log = Log(Path(chat.log), chat.bookmark)
        log.names = referee.notes.names.known(referee.game)
        session.hear([said for said, _ in log.new_lines() if said], pasted=afresh)
        chat.bookmark = log.bookmark


def stop_following(session: ChatSession) -> None:
    session.chat.log, session.chat.bookmark = "", {}
