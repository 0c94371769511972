"""Facts that any game reports. The narrator words them."""

from typing import ClassVar

from msgspec import Struct

from tavern_dice.core.contest import Contest, Shape
from tavern_dice.core.player import Stake, Valuable
from tavern_dice.core.steps import Dice


class Event(Struct, frozen=True, tag=True, tag_field="kind"):
    """Something that happened. In JSON, `kind` is the class's name, which pages rely on."""

    game: ClassVar[str] = ""
    """The game that it belongs to, if only to one."""


def event_kinds(game: str) -> list[type[Event]]:
    """Every kind of event that a game may report. Its own share a base class, which names it."""
    bases = Event.__subclasses__()
    own = [kind for base in bases if base.game == game for kind in base.__subclasses__()]
    common = [base for base in bases if not base.game and base is not ContestEvent]
    return [*common, *ContestEvent.__subclasses__(), *own]


class RoundBegan(Event, frozen=True):
    number: int


class TooFewPlayers(Event, frozen=True):
    """The oustings left nobody to play against."""


class Abandoned(Event, frozen=True):
    pass


class Spun(Event, frozen=True):
    player: str
    at: str


class Fumbled(Event, frozen=True):
    player: str


class DiceRolled(Event, frozen=True):
    player: str
    dice: Dice
    showing: Dice


class Paid(Event, frozen=True):
    """One payment into the pot. The event before it says what for."""

    player: str
    amount: int


class Staked(Event, frozen=True):
    player: str
    valuable: Valuable


class Ousted(Event, frozen=True):
    player: str
    owed: int
    due: str
    """What they could not afford: "offering", "pittance" or "ante"."""


class LastOneLeft(Event, frozen=True):
    player: str


class Won(Event, frozen=True):
    player: str
    amount: int
    """All that was paid into the pot, some of it perhaps with the valuables."""
    valuables: tuple[Valuable, ...]
    coin: int = 0


class ChangeGiven(Event, frozen=True):
    player: str
    to: str
    amount: int


class CreditLapsed(Event, frozen=True):
    player: str
    amount: int


class Joined(Event, frozen=True):
    player: str
    amount: int
    returning: bool


class Left(Event, frozen=True):
    player: str


class PurseSet(Event, frozen=True):
    player: str
    before: int
    after: int


class ValuableGained(Event, frozen=True):
    player: str
    valuable: Valuable


class ValuableLost(Event, frozen=True):
    player: str
    valuable: Valuable


class SeatTaken(Event, frozen=True):
    player: str
    seat: int


class RulesChanged(Event, frozen=True):
    rules: tuple[tuple[str, str], ...]


class DiceChanged(Event, frozen=True):
    dice: str


class GameChanged(Event, frozen=True):
    to: str


class Watching(Event, frozen=True):
    player: str
    amount: int


class Handed(Event, frozen=True):
    """A payment or a gift."""

    player: str
    to: str
    what: Stake


class Pocketed(Event, frozen=True):
    """A valuable was put away or, if it is no longer pocketed, offered again."""

    player: str
    valuable: Valuable


class PrizeStaked(Event, frozen=True):
    player: str
    valuable: Valuable


class PrizeWon(Event, frozen=True):
    player: str | None
    """None is the temple."""
    owner: str
    valuable: Valuable


class Wagered(Event, frozen=True):
    player: str
    stake: Stake
    other: str
    counter: Stake
    on: str | None


class WagerWon(Event, frozen=True):
    player: str
    loser: str
    won: Stake
    own: Stake
    conceded: bool


class HandedBack(Event, frozen=True):
    player: str
    what: Stake


class Lent(Event, frozen=True):
    player: str
    to: str
    amount: int
    debt: int
    """All that is owed between them now, in that direction."""


class Owed(Event, frozen=True):
    """A debt with no coin moving."""

    player: str
    to: str
    amount: int
    debt: int


class Repaid(Event, frozen=True):
    player: str
    to: str
    amount: int
    debt: int


class Forgiven(Event, frozen=True):
    player: str
    debtor: str
    amount: int
    debt: int


class ContestEvent(Event, frozen=True):
    contest: str
    """Its name, by which its words are found."""
    shape: Shape


class ContestOpened(ContestEvent, frozen=True):
    stake: int


class Entered(ContestEvent, frozen=True):
    player: str
    """Or a runner."""
    stake: int


class Backed(ContestEvent, frozen=True):
    player: str
    on: str
    amount: int


class ContestPrizeStaked(ContestEvent, frozen=True):
    player: str
    valuable: Valuable


class ContestBegan(ContestEvent, frozen=True):
    pass


class Flung(ContestEvent, frozen=True):
    player: str
    at: str
    hard: bool
    bar: int


class MarkTried(ContestEvent, frozen=True):
    player: str
    mark: int


class Checked(ContestEvent, frozen=True):
    player: str
    total: int
    needed: int | None
    score: int
    """As it stands afterwards."""


class BoutEnded(ContestEvent, frozen=True):
    player: str | None
    """Who gained, if anyone."""
    gain: int
    lead: int
    """Theirs, afterwards."""


class ContestEnded(ContestEvent, frozen=True):
    ending: Contest


class BetWon(ContestEvent, frozen=True):
    player: str
    amount: int
    paid: int
    """With the bet itself."""


class ContestAbandoned(ContestEvent, frozen=True):
    pass
