"""What a kit must say about its game."""

from collections.abc import Mapping
from typing import Any, Generic, Literal

from msgspec import Struct

from tavern_dice.core.events import Event
from tavern_dice.core.game import G, Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.pending import Option
from tavern_dice.core.steps import Step, show_dice
from tavern_dice.registry import kit_part

Tone = Literal["heading", "showdown", "good", "warning", "dread"]
ButtonStyle = Literal["main", "plain", "danger"]

USUAL_PAUSE = 0.9


class Verb(Struct, frozen=True):
    """One of a game's choices, as every front end presents it."""

    name: str
    meaning: str
    doing: str
    """As in "staying"."""
    style: ButtonStyle = "plain"
    """The main way to play on, a plain way out, or a danger that is never chosen for someone absent."""
    confirm: str = ""
    """If given, the reason to ask twice."""
    rolls_at_once: bool = False
    """It costs so little that choosing it is the wish to roll. Dearer choices wait, and can be taken back."""
    pause: float = USUAL_PAUSE
    """Seconds for which it is shown before an NPC plays on."""


class Words(Generic[G]):
    blurb = ""
    read_aloud = ""
    """A few lines with which a game master can open the scene."""
    lore = ""
    how_to_play = ""
    """Markdown, under a heading with the game's title."""
    pot = "pot"
    opener = "first player"
    verbs: Mapping[str, Verb] = {}
    keeping_on: Verb | None = None
    """Asking the table to go on making a routine choice."""
    tones: Mapping[type[Event], Tone] = {}
    deciding: tuple[type[Event], ...] = ()
    """The events that say why a round ended as it did."""

    def tell(self, event: Event) -> str | None:
        """One of the game's own events, as a sentence."""
        raise NotImplementedError

    def explain(self, game: G) -> str:
        """The rule at hand, under this table's house rules."""
        raise NotImplementedError

    def meaning(self, game: G, option: Option) -> str:
        return self.verbs[option.verb].meaning

    def style(self, game: G, option: Option) -> ButtonStyle:
        return self.verbs[option.verb].style

    def doing(self, step: Step) -> str:
        """As in "keeping 5 5 5" or "raising 2gp"."""
        detail = format_amount(step.amount) if step.amount else show_dice(step.dice)
        return f"{self.verbs[step.verb].doing} {detail}".strip()

    def peril(self, game: G, option: Option) -> str:
        """Why this choice, at this moment, could put its player out of the game."""
        return ""

    def throw_warning(self, game: G) -> str:
        """What the roll or spin that is owed could cost beyond coin."""
        return ""


def words_for(game: Game | type[Game]) -> Words[Any]:
    return kit_part(game.name, Words)
