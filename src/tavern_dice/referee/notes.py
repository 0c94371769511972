"""What the referee remembers beside the game."""

import msgspec
from msgspec import Struct

from tavern_dice.core.errors import Unreadable
from tavern_dice.records.record import Record
from tavern_dice.referee.hearing.pending_lines import PendingLines
from tavern_dice.referee.transcripts.chat_names import ChatNames
from tavern_dice.referee.transcripts.logs import Bookmark

NOTES = "# referee "


class Notes(Struct, frozen=True, omit_defaults=True):
    """Kept in a comment of the record, so that one write saves both a step and the place that it came from."""

    names: ChatNames = msgspec.field(default=ChatNames(), name="ears")
    log: str = ""
    """A digest of the followed log's path."""
    bookmark: Bookmark = {}
    lines: int = 0
    """How many have been heard."""
    held: PendingLines = ()
    trusting: bool = False
    """A roll alone buys its die."""
    last_heard: bytes = b""
    """The fingerprints of the last lines, so that the next run can tell a paste that repeats them."""
    has_unread_paste: bool = False
    """Some pasted chat waits behind a question. It is not kept."""


def is_notes(comment: str) -> bool:
    return comment.startswith(NOTES + "{")


def is_refereed(record: Record) -> bool:
    return any(is_notes(comment) for _, comment in record.comments)


def read_notes(record: Record) -> Notes:
    for _, comment in record.comments:
        if is_notes(comment):
            try:
                return msgspec.json.decode(comment.removeprefix(NOTES), type=Notes)
            except msgspec.DecodeError:
                raise Unreadable(f'The record\'s "{NOTES}" line is damaged. Delete it to go on.') from None
    return Notes()
