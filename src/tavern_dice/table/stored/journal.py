"""The changes that a table's journal stores.

Their JSON is a stored format: add tags and optional fields, but never rename one or alter its meaning.
"""

import msgspec
from msgspec import Struct

from tavern_dice.core.bank import Debt
from tavern_dice.core.steps import Step
from tavern_dice.scene.state import SceneChange
from tavern_dice.table.stored.log import Note, Talk
from tavern_dice.table.stored.memory import Memory
from tavern_dice.table.stored.state import Card, Challenge, Load, Mover, Request, Seat, Settings


class _Change(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class HostAdded(_Change, frozen=True, tag="HostAdded"):
    key: str


class Stepped(_Change, frozen=True, tag="Stepped"):
    step: Step
    by: Mover = "person"


class Retracted(_Change, frozen=True, tag="Retracted"):
    count: int


class SeatSet(_Change, frozen=True, tag="SeatSet"):
    seat: Seat


class SeatDropped(_Change, frozen=True, tag="SeatDropped"):
    name: str


class SettingsSet(_Change, frozen=True, tag="SettingsSet"):
    settings: Settings


class LoadsSet(_Change, frozen=True, tag="LoadsSet"):
    loads: tuple[Load, ...]


class Sealed(_Change, frozen=True, tag="Sealed"):
    secret: str


class RandomnessAdded(_Change, frozen=True, tag="RandomnessAdded"):
    giver: str
    value: str


class Revealed(_Change, frozen=True, tag="Revealed"):
    pass


class RequestsSet(_Change, frozen=True, tag="RequestsSet"):
    requests: tuple[Request, ...]


class CardSet(_Change, frozen=True, tag="CardSet"):
    name: str
    card: Card | None


class LullEnded(_Change, frozen=True, tag="LullEnded"):
    pass


class MemorySet(_Change, frozen=True, tag="MemorySet"):
    memory: Memory


class DebtBroughtIn(_Change, frozen=True, tag="DebtBroughtIn"):
    debt: Debt


class EveningOver(_Change, frozen=True, tag="EveningOver"):
    pass


class ChallengeSet(_Change, frozen=True, tag="ChallengeSet"):
    challenge: Challenge | None


class _Words(Struct, frozen=True):
    text: str
    player: str | None = None


class Said(_Change, frozen=True, tag="Said"):
    """A note or an NPC's talk, as older journals hold it. It is read, and never written."""

    line: _Words


Change = (
    HostAdded
    | Stepped
    | Retracted
    | SeatSet
    | SeatDropped
    | SettingsSet
    | LoadsSet
    | Sealed
    | RandomnessAdded
    | Revealed
    | RequestsSet
    | CardSet
    | LullEnded
    | MemorySet
    | DebtBroughtIn
    | EveningOver
    | ChallengeSet
    | SceneChange
    | Note
    | Talk
    | Said
)


class Entry(Struct, frozen=True):
    """One version of a table: changes that happen together or not at all."""

    version: int
    at: float
    changes: tuple[Change, ...]


decode_changes = msgspec.json.Decoder(tuple[Change, ...]).decode
