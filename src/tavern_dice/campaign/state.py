"""A campaign between two evenings. Its size depends on its people and places, and not on how long it has run.

These are stored, and are exported too, so add optional fields but never rename one or alter its meaning.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.bank import Debt
from tavern_dice.core.coins import STANDARD, Coins
from tavern_dice.core.player import Stake, Valuable
from tavern_dice.core.steps import DiceKind, RuleSettings
from tavern_dice.scene.characters import Character
from tavern_dice.scene.den import Den
from tavern_dice.scene.state import Options
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Settings

DeedKind = Literal["caught", "cleaned-out", "under", "prize", "champion", "contest"]
PLAIN = "plain"
"""The id of the place that is no den."""


class Deed(Struct, frozen=True, omit_defaults=True):
    kind: DeedKind
    evening: int
    by: str | None = None
    """The id of whoever caught them, or cleaned them out."""
    prize: Stake | None = None
    contest: str = ""


class Person(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    coin: int = 0
    valuables: tuple[Valuable, ...] = ()
    character: Character = Character()
    """Without the lines, notes and picture that their den gives them."""
    deeds: tuple[Deed, ...] = ()
    last_evening: int = 0
    key: str | None = None
    """The hash of the key to their latest seat, which shows a player their own part."""
    former_names: tuple[str, ...] = ()
    """A den's party may still list them under one of these."""
    # The rest are for NPCs.
    style: str | None = None
    puppet: bool = False
    barred: bool = False
    met: tuple[str, ...] = ()
    """The ids of the players whom they have sat with."""

    @property
    def is_a_cheat(self) -> bool:
        return any(deed.kind == "caught" for deed in self.deeds)


class Setup(Struct, frozen=True):
    """A table's settings, as it was left."""

    game: str
    rules: RuleSettings
    dice: DiceKind
    settings: Settings
    options: Options


class Place(Struct, frozen=True, omit_defaults=True):
    """A den, or the plain table, as it is in this campaign. People are given by their ids."""

    id: str
    den: Den | None = None
    """As it was written when it was last opened, in the campaign's coins."""
    setup: Setup | None = None
    """None until an evening has been played here."""
    cast: dict[str, str] = {}
    """Who each of the den's NPCs is, by the name that the den gives them."""
    npcs: tuple[str, ...] = ()
    """With those who were added at the table."""
    removed: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    rewarded: bool = False
    """In a night on the town, its reward has been paid."""


class Tonight(Struct, frozen=True):
    """The latest evening, for as long as its table has the last word on what is held there."""

    table: str
    place: str
    opened_at: float


class Campaign(Struct, frozen=True, omit_defaults=True, kw_only=True):
    name: str
    coins: Coins = STANDARD
    hosts: tuple[str, ...] = ()
    evenings: int = 0
    """With tonight's."""
    tonight: Tonight | None = None
    last_place: str | None = None
    people_ever: int = 0
    """So that no id is given out twice."""
    record_bytes: int = 0
    """Of the evenings' records that it keeps."""
    debts: tuple[Debt, ...] = ()
    """Between ids."""
    people: dict[str, Person] = {}
    places: dict[str, Place] = {}
    alone: str | None = None
    """In a night on the town, the id of its one player."""

    @property
    def players(self) -> list[Person]:
        return [person for person in self.people.values() if person.style is None]

    def person(self, person_id: str) -> Person:
        if person := self.people.get(person_id):
            return person
        raise Refusal("not-found", "This campaign knows no such person. They may have been forgotten.")

    def with_people(self, people: Iterable[Person]) -> "Campaign":
        return replace(self, people=self.people | {person.id: person for person in people})

    def with_place(self, place: Place) -> "Campaign":
        return replace(self, places={**self.places, place.id: place})

    def with_newcomer(self, name: str) -> tuple["Campaign", Person]:
        person = Person(str(self.people_ever + 1), name)
        return replace(self.with_people([person]), people_ever=self.people_ever + 1), person
