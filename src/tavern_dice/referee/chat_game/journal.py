"""The changes that a chat game's journal stores, and how each applies.

Their JSON is a stored format: add tags and optional fields, but never rename one or alter its meaning. The journal
holds the steps that were taken, so opening a game hears nothing afresh, whatever becomes of the sayings.
"""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from msgspec import Struct

from tavern_dice.core.steps import Step
from tavern_dice.referee.chat_game.state import (
    ChatState,
    Checkpoint,
    EndOfList,
    Paste,
    PlacedPaste,
    Ruling,
    Settled,
    Setup,
)
from tavern_dice.referee.notes import Notes
from tavern_dice.referee.referee import Told, Verdict
from tavern_dice.referee.transcripts.talk import Said


class _Change(Struct, frozen=True, tag_field="kind"):
    part: ClassVar[str]
    """The field of the state that it changes."""


class _Set(_Change, frozen=True):
    """It gives its part a new `value`."""


class _Continued(_Change, frozen=True):
    """It retracts whatever its list holds from `start` on, and appends `items`."""

    start: int


class _Marked(_Change, frozen=True):
    """It sets what is known of some `lines`, by their numbers. None forgets it."""


class OpeningSet(_Set, frozen=True, tag="OpeningSet"):
    part = "opening"
    value: str


class SetupSet(_Set, frozen=True, tag="SetupSet"):
    part = "setup"
    value: Setup


class NotesSet(_Set, frozen=True, tag="NotesSet"):
    part = "notes"
    value: Notes


class RulingsReached(_Set, frozen=True, tag="RulingsReached"):
    part = "ruled"
    value: int


class UnplacedSet(_Set, frozen=True, tag="UnplacedSet"):
    part = "unplaced"
    value: tuple[Paste, ...]


class StepsTaken(_Continued, frozen=True, tag="StepsTaken"):
    part = "steps"
    items: list[Step]


class LinesAdded(_Continued, frozen=True, tag="LinesAdded"):
    part = "lines"
    items: list[Said]


class RulingsMade(_Continued, frozen=True, tag="RulingsMade"):
    part = "rulings"
    items: list[Ruling]


class CallsMade(_Continued, frozen=True, tag="CallsMade"):
    part = "calls"
    items: list[Told]


class CheckpointsPassed(_Continued, frozen=True, tag="CheckpointsPassed"):
    part = "checkpoints"
    items: list[Checkpoint]


class PastesAdded(_Continued, frozen=True, tag="PastesAdded"):
    part = "pastes"
    items: list[PlacedPaste]


class LinesJudged(_Marked, frozen=True, tag="LinesJudged"):
    part = "verdicts"
    lines: dict[int, Verdict | None]


class LinesCorrected(_Marked, frozen=True, tag="LinesCorrected"):
    part = "corrections"
    lines: dict[int, Said | None]


class LinesSettled(_Marked, frozen=True, tag="LinesSettled"):
    part = "settled"
    lines: dict[int, Settled | None]


RecordChange = OpeningSet | StepsTaken
"""These alone make the record, and so are stored apart."""
ValueChange = OpeningSet | SetupSet | NotesSet | RulingsReached | UnplacedSet
ListChange = StepsTaken | LinesAdded | RulingsMade | CallsMade | CheckpointsPassed | PastesAdded
LineChange = LinesJudged | LinesCorrected | LinesSettled
Change = ValueChange | ListChange | LineChange


def apply_changes(state: ChatState, changes: Iterable[Change]) -> None:
    for change in changes:
        part = getattr(state, change.part)
        if isinstance(change, ValueChange):
            setattr(state, change.part, change.value)
        elif isinstance(change, ListChange):
            if change.start > len(part):
                raise ValueError("An entry is missing from the journal.")
            part.replace_from(change.start, change.items)
        else:
            part.update(change.lines)
            for number in (number for number, known in change.lines.items() if known is None):
                del part[number]


def changes_between(old: ChatState, new: ChatState) -> Iterator[Change]:
    """Both states have the same part of the game at hand."""
    for set_value in (OpeningSet, SetupSet, NotesSet, RulingsReached, UnplacedSet):
        if getattr(old, set_value.part) != getattr(new, set_value.part):
            yield set_value(getattr(new, set_value.part))
    for continued in (StepsTaken, LinesAdded, RulingsMade, CallsMade, CheckpointsPassed, PastesAdded):
        was, now = getattr(old, continued.part), getattr(new, continued.part)
        if was != now:
            start = _first_difference(was, now)
            yield continued(start, now.since(start))
    for marked in (LinesJudged, LinesCorrected, LinesSettled):
        was, now = getattr(old, marked.part), getattr(new, marked.part)
        if lines := {
            number: now.get(number) for number in sorted({*was, *now}) if was.get(number) != now.get(number)
        }:
            yield marked(lines)


def _first_difference(old: EndOfList[Any], new: EndOfList[Any]) -> int:
    pairs = enumerate(zip(old.items, new.items, strict=False), old.start)
    return next((at for at, (was, now) in pairs if was != now), min(len(old), len(new)))
