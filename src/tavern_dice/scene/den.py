"""A scene that a game master has prepared."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.coins import STANDARD, Coins, using
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import Written
from tavern_dice.core.money import DEFAULT_PURSE
from tavern_dice.core.names import same_name
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import DiceKind
from tavern_dice.pastimes.pastime import Pastime
from tavern_dice.registry import games
from tavern_dice.scene.chapter import Chapter
from tavern_dice.scene.characters import Character

Drink = Literal["ale", "wine", "spirits"]
Mood = Literal["hearth", "mine", "dock", "velvet", "crypt", "barn", "plain"]
MAX_CONTESTS = 12
SHIPPED = ("sleeping-goose", "deep-seam", "bilge-rat", "velvet-room", "harvest-feast")


class Person(Struct, frozen=True, omit_defaults=True):
    name: str
    style: str = "steady"
    """For one of the party, how a forecast plays them."""
    purse: int | None = None
    """None is the den's."""
    valuables: tuple[Valuable, ...] = ()
    character: Character = Character()


class Den(Struct, frozen=True, omit_defaults=True):
    name: str
    game: str
    read_aloud: str = ""
    hook: str = ""
    """This and `notes` are for the game master alone."""
    notes: str = ""
    rules: dict[str, Written] = {}
    """Over the friendly preset."""
    purse: int = DEFAULT_PURSE
    cheating: bool = False
    drink: Drink | None = None
    npcs: tuple[Person, ...] = ()
    party: tuple[Person, ...] = ()
    mood: Mood = "hearth"
    coins: Coins = STANDARD
    """Its `rules` are written in these."""
    contests: tuple[Pastime, ...] = ()
    night: Chapter | None = None

    @property
    def dice_kind(self) -> DiceKind:
        return "loadable" if self.cheating else "thrown"

    def empty_game(self, party: int | None = None) -> Game:
        """With seats for a party of this size, if not its own."""
        kind = games()[self.game]
        implied = implied_rules(kind, len(self.npcs) + (party or len(self.party)), self.drink)
        rules = implied | self.rules
        if "seats" in implied:
            rules["seats"] = max(int(implied["seats"]), int(rules["seats"]))
        with using(self.coins):
            return kind.new((), kind.Rules.preset("friendly", rules), self.dice_kind)

    def player(self, person: Person) -> Player:
        return Player(person.name, self.purse if person.purse is None else person.purse, person.valuables)

    def in_party(self, name: str) -> Person | None:
        known = same_name(name, [person.name for person in self.party])
        return next((person for person in self.party if person.name == known), None)

    def honest(self) -> "Den":
        def reformed(people: tuple[Person, ...]) -> tuple[Person, ...]:
            return tuple(replace(p, character=replace(p.character, cheats=0)) for p in people)

        return replace(self, npcs=reformed(self.npcs), party=reformed(self.party))


def implied_rules(kind: type[Game], players: int, drink: Drink | None) -> dict[str, Written]:
    """Enough seats, and the drinking rule if there is something in the cup, where the game has such rules."""
    rules = kind.Rules.catalogue()
    empty = kind.new((), kind.Rules())
    implied: dict[str, Written] = {"drinking": True} if drink and "drinking" in rules else {}
    if empty.seats < min(players, empty.most_seats):
        implied["seats"] = min(players, empty.most_seats)
    return implied
