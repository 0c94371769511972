"""What a table's log holds: facts, which are put into words only when they are shown."""

from typing import Literal

from msgspec import Struct

from tavern_dice.core.events import Event
from tavern_dice.core.steps import Step
from tavern_dice.npcs.habits import Moment
from tavern_dice.scene.tournament import Goal

Emote = Literal["laughs", "toasts", "applauds", "groans", "glares", "shrugs"]


class Note(Struct, frozen=True, tag="Note", tag_field="kind", omit_defaults=True):
    """Something that happened at the table, beside the game."""

    what: str = ""
    player: str | None = None
    seconds: int = 0
    steps: tuple[Step, ...] = ()
    other: str | None = None
    roll: int = 0
    bonus: int = 0
    text: str = ""
    """The narrator's words, or those of an older journal."""
    goal: Goal | None = None


class Talk(Struct, frozen=True, tag="Talk", tag_field="kind", omit_defaults=True):
    """Which of their lines an NPC said, or what someone said or did in character."""

    player: str
    style: str = ""
    moment: Moment = "wins"
    line: int = 0
    text: str = ""
    """Typed at the table, or from a den or an older journal."""
    emote: Emote | None = None
    to: str = ""
    """Whom an NPC's line names, or at whom a gesture is made."""

    @property
    def voice(self) -> str:
        """Whose list an NPC's line is from: their own, or their style's."""
        return self.player if self.text else self.style


Happening = Event | Note | Talk


def was_typed(happening: Note | Talk) -> bool:
    """By a person at the table, and not chosen for an NPC."""
    return happening.what == "narration" if isinstance(happening, Note) else not happening.style
