"""Table talk: what people say in character, and who is kept from it."""

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.names import clean_prose
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.log import Emote, Note, Talk
from tavern_dice.table.stored.state import Table

MAX_SPEECH = 200
_FRIENDLY = ("toasts", "applauds")


def may_talk(table: Table, caller: Caller, name: str) -> bool:
    return caller.host or not (table.seat(name).muted or table.settings.hushed)


def speak(
    draft: Draft,
    caller: Caller,
    name: str | None,
    text: str,
    emote: Emote | None = None,
    to: str | None = None,
) -> None:
    """The game master may speak as an NPC or, with no name, as the narrator. Nobody speaks for another person."""
    draft.must_be_open()
    words = " ".join(clean_prose(text, "A line of speech", MAX_SPEECH).split())
    if bool(words) == bool(emote) or (emote and name is None):
        raise Unreadable("Give a line to say, or a character and their gesture.")
    if to is not None and not emote:
        raise Unreadable("Only a gesture is made at someone. A line is said to the whole table.")
    if name is None:
        caller.must_host()
        draft.do(Note("narration", text=words))
        return
    seat = draft.own_seat(caller, name)
    if not (seat.npc or seat.name in caller.seats):
        raise Refusal("not-allowed", f"Only {seat.name}'s own player speaks for them.")
    if not may_talk(draft.table, caller, seat.name):
        why = "has asked for quiet" if draft.table.settings.hushed else f"has asked {seat.name} for quiet"
        raise Refusal("not-allowed", f"The game master {why}.")
    other = "" if to is None else draft.table.known_seat(to).name
    if other == seat.name:
        raise Unreadable("A gesture is made at someone else.")
    draft.do(Talk(seat.name, text=words, emote=emote, to=other))
    if other in draft.table.playing and not draft.table.scene.condition(other).is_under:
        draft.say(other, "cheered" if emote in _FRIENDLY else "slighted", seat.name)


def mute(draft: Draft, caller: Caller, name: str, muted: bool) -> None:
    draft.must_host(caller)
    draft.set_seat(draft.table.known_seat(name).name, muted=muted)
