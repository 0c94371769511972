"""What a campaign hands to one of its evenings. The table needs nothing more of it until the evening is over."""

from msgspec import Struct

from tavern_dice.core.bank import Debt
from tavern_dice.core.names import same_name
from tavern_dice.core.player import Valuable


class Known(Struct, frozen=True, omit_defaults=True):
    """Someone who may come tonight, as they were left."""

    id: str
    name: str
    coin: int
    valuables: tuple[Valuable, ...] = ()
    # The rest are for NPCs.
    style: str | None = None
    stock: int = 0
    """The purse to which they are restocked."""
    met: tuple[str, ...] = ()
    ruined_by: tuple[str, ...] = ()
    """This and `met` are ids."""


class Memory(Struct, frozen=True, omit_defaults=True):
    campaign: str
    name: str
    evening: int
    """Counted from 1."""
    people: tuple[Known, ...] = ()
    order: tuple[str, ...] = ()
    """The names in the order in which they last sat here."""
    debts: tuple[Debt, ...] = ()
    """By tonight's names. Each leaves this list as it comes onto the record."""
    returning: bool = False
    """The party has been to this den before."""
    over: bool = False
    """The campaign has taken in what happened, so nothing more may."""
    alone: str = ""
    first_den: str = ""
    """In a night on the town, its one player, and the id of the den in which it began."""
    owed_elsewhere: tuple[Debt, ...] = ()
    """What that player owes to the people of other dens."""

    def known(self, name: str) -> Known | None:
        found = same_name(name, [person.name for person in self.people])
        return next((person for person in self.people if person.name == found), None)
