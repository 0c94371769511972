"""A table at one version. It holds secrets, so only `view` may show it to anyone."""

import zlib
from typing import Literal

import msgspec
from msgspec import Struct

from tavern_dice.core.errors import quoted
from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.core.money import DEFAULT_PURSE
from tavern_dice.core.names import same_name
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import BETWEEN_ROUNDS, Dice, Step
from tavern_dice.npcs.talk import Chatter
from tavern_dice.pastimes.pastime import Pastime, Skill
from tavern_dice.records.record import Seal
from tavern_dice.scene.state import Scene
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.log import Happening
from tavern_dice.table.stored.memory import Memory

Mover = Literal["person", "npc", "timer", "absence", "card"]
Starter = Literal["anyone", "host-first", "host"]
"""Who may start a round: anyone seated, the game master for the first, or the game master for all."""
RULING_SECONDS = 60


class Seat(Struct, frozen=True, omit_defaults=True):
    """Who plays a name."""

    name: str
    key: str | None = None
    npc: str | None = None
    """The style in which the program plays this seat."""
    puppet: bool = False
    """An NPC that waits for the game master to choose."""
    free: bool = False
    """The next person to ask for this name gets it."""
    waiting: int | None = None
    """The coin with which they will join, once there is a break and room."""
    leaving: bool = False
    watcher: bool = False
    """They came with a purse to watch, and have not played."""
    carded: bool = False
    """They play a character of their own."""
    parked: bool = False
    """Out of the game, they dealt away so much that they could not have in it."""
    muted: bool = False
    welcomed: bool = False
    """In a campaign, they have been handed what they were left with."""
    sent_away: bool = False
    """An NPC who was removed when they were out of the game already."""


class Settings(Struct, frozen=True):
    locked: bool = False
    closed: bool = False
    timer: int = 0
    """Seconds for a turn; 0 is no timer."""
    coach: bool = False
    purse: int = DEFAULT_PURSE
    more_seats: bool = False
    """At the next break, add seats for those who wait."""
    labels: dict[str, str] = {}
    """Private notes of a front end, such as which chat message shows the table."""
    hushed: bool = False
    """Only the game master may talk."""
    npc_dice: bool = False
    """Where the dice are real, the table throws the NPCs'."""
    held: bool = False
    """The game master has paused everything that runs by itself."""
    ruling_seconds: int = RULING_SECONDS
    """How long an accusation waits for the game master. With 0, it waits while their page is open."""
    starter: Starter = "anyone"


class Load(Struct, frozen=True, omit_defaults=True):
    """Coming dice, used up in order, or a coming spin. With no player, it is whoever throws next."""

    player: str | None = None
    dice: Dice = ()
    target: str | None = None


class Request(Struct, frozen=True, omit_defaults=True):
    """A dealing that waits for someone's agreement, or for the round to end."""

    id: int
    step: Step
    by: str | None = None
    agreed: tuple[str, ...] = ()
    approved: bool = False
    """By the game master, where it leaves a player short."""
    things: tuple[Valuable, ...] = ()
    """Those that the step named when it was asked for, since a namesake could take the place of one."""
    for_contest: bool = False
    """An entry, a bet or a prize. It is taken while the contest is open, or not at all."""


class Challenge(Struct, frozen=True, omit_defaults=True):
    """It waits for the game master, and then keeps a place for `other`. A round or the contest's end is its end."""

    by: str
    other: str
    pastime: Pastime
    stake: int


class Card(Struct, frozen=True, omit_defaults=True):
    """A character as its player filled it in. None leaves a thing as it is."""

    purse: int | None = None
    valuables: tuple[Valuable, ...] | None = None
    modifiers: dict[Skill, int] = {}
    held: Player | None = None
    """Set once it is approved: what it was measured against. Whatever they win or lose comes on top."""
    start: Player | None = None
    """What they held when they handed it in."""
    as_listed: bool = False
    """Its valuables are a den's, and come pocketed or offered as that says. A player's own all come pocketed."""


class TakenStep(Struct, frozen=True):
    step: Step
    by: Mover = "person"


class Throw(Struct, frozen=True):
    """A sealed roll or spin, as `picks` from 0 to `among` - 1."""

    among: int
    picks: tuple[int, ...]


class SealWithThrows(Struct, frozen=True):
    """A seal with its secret, and what has been done under it."""

    seal: Seal
    givers: tuple[str, ...] = ()
    throws: tuple[Throw, ...] = ()


def fingerprint(shown: Card | Challenge) -> int:
    """An answer carries it, so that what was changed at the last moment is not allowed unread."""
    return zlib.crc32(msgspec.json.encode(shown))


class Table(Struct, frozen=True, kw_only=True):
    id: str
    version: int = 0
    game: Game
    base: Game
    """The game just before the latest round began, or the latest contest opened."""
    recent: tuple[TakenStep, ...] = ()
    """The steps since `base`."""
    hosts: tuple[str, ...] = ()
    seats: dict[str, Seat] = {}
    settings: Settings = Settings()
    loads: tuple[Load, ...] = ()
    sealing: SealWithThrows | None = None
    revealed: SealWithThrows | None = None
    """The last seal whose secret was given out."""
    rounds_begun: int = 0
    throws: int = 0
    """Rolls and spins in the latest round."""
    moved: int = 0
    """The version at which the game last changed."""
    moved_at: float = 0
    """When the wait for the present step began."""
    timeouts: int = 0
    """Moves that the timer has made since a person last made one."""
    steps: int = 0
    """How many are on the record."""
    sealed: bool = True
    """False where nobody could check a seal, as at one terminal."""
    outcome: tuple[Event, ...] = ()
    """The events that decide the latest round or contest, as far as it has come."""
    log: tuple[Happening, ...] = ()
    scene: Scene = Scene()
    requests: tuple[Request, ...] = ()
    cards: dict[str, Card] = {}
    """Those that wait for approval, or for the round to end."""
    lull: bool = False
    """A round has just ended, and there is still time to accuse before anything else happens."""
    final_steps: int = 0
    """So many steps can no longer be taken back, because a check followed from them."""
    came_with: dict[str, int] = {}
    """The coin with which each player came, or to which their purse was last set."""
    seen_throws: tuple[Step, ...] = ()
    """The table's own throws that went with a take-back. Everyone saw them, so they fall the same way again."""
    walked_out: tuple[str, ...] = ()
    """Those who are out of the game by a `leaves` step, and not for cheating, drink or anything in play."""
    memory: Memory | None = None
    """Set if this is an evening of a campaign."""
    contests_opened: int = 0
    challenge: Challenge | None = None
    rounds_unrolled: dict[str, int] = {}
    """For each player, how many rounds have begun since they last rolled."""
    chatter: Chatter = Chatter()

    def seat(self, name: str) -> Seat:
        return self.seats.get(name) or Seat(name)

    def seat_named(self, name: str) -> Seat | None:
        """By a name as someone typed it."""
        known = same_name(name.strip(), self.seats)
        return None if known is None else self.seats[known]

    def known_seat(self, name: str) -> Seat:
        if seat := self.seat_named(name):
            return seat
        raise Refusal("not-found", f"Nobody at this table is called {quoted(name)}.")

    @property
    def playing(self) -> list[str]:
        """Those who are in the game, in seat order."""
        return [self.game.players[seat].name for seat in self.game.bank.seated]

    @property
    def spare_seats(self) -> int:
        """Seats that nobody will have at the next break. Below zero, that many people wait in vain."""
        staying = sum(not self.seat(name).leaving for name in self.playing)
        waiting = sum(seat.waiting is not None for seat in self.seats.values())
        return self.game.seats - staying - waiting

    @property
    def in_line(self) -> list[str]:
        """Those who wait in vain, in the order in which they came."""
        waiting = [seat.name for seat in self.seats.values() if seat.waiting is not None]
        return waiting[self.spare_seats :] if self.spare_seats < 0 else []

    @property
    def seats_can_grow(self) -> bool:
        return self.game.seats < self.game.most_seats

    @property
    def asked_seat(self) -> Seat | None:
        player = self.game.pending().player
        if player and self.is_runner(player):
            return Seat(player, npc="steady")
        return None if player is None else self.seat(player)

    def is_runner(self, name: str) -> bool:
        entrant = self.game.contest and self.game.contest.entrant(name)
        return bool(entrant and entrant.runner)

    @property
    def contest_came_last(self) -> bool:
        """One has been opened since the latest round."""
        return bool(self.recent) and self.recent[0].step.verb == "contest"

    @property
    def seen_throw(self) -> Step | None:
        """The one that stands for the throw that is owed."""
        if not self.seen_throws:
            return None
        asked = self.game.pending()
        owed = (asked.player, f"{asked.kind}s")
        return next((step for step in self.seen_throws if (step.player, step.verb) == owed), None)

    @property
    def deserted(self) -> bool:
        """A round is in play, and all who could still win it are leaving."""
        return self.game.in_round and all(self.seat(name).leaving for name in self.game.contenders)

    @property
    def round_ended(self) -> bool:
        """The latest round was played out, and is neither in play, abandoned nor of another game."""
        return self.game.rounds > self.base.rounds and self.game.opener is not None

    @property
    def paused(self) -> bool:
        return self.lull or self.scene.open_accusation is not None

    @property
    def at_rest(self) -> Game:
        """The game between rounds: as it is, or as it was before this round or contest."""
        return self.game.before or self.game

    @property
    def host_starts_round(self) -> bool:
        starter = self.settings.starter
        return starter == "host" or (starter == "host-first" and not self.rounds_begun)

    @property
    def lone_player(self) -> str:
        """In a night on the town, its one player. Otherwise nobody."""
        return self.memory.alone if self.memory else ""

    def valuables_of(self, name: str) -> tuple[Valuable, ...]:
        """Someone who is still waiting to be listed has those that their campaign remembers."""
        if self.game.bank.seat_of(name) is not None:
            return self.game.player(name).valuables
        known = self.memory.known(name) if self.memory else None
        return known.valuables if known else ()

    def was_removed(self, name: str) -> bool:
        """They left or were sent away, and not for cheating or drink."""
        return (name in self.walked_out or self.seat(name).sent_away) and name not in self.playing

    def acts_alone(self, name: str) -> str | None:
        """The style of an NPC that does not wait for the game master."""
        seat = self.seat(name)
        return None if seat.puppet else seat.npc

    @property
    def styles(self) -> dict[str, str]:
        """Of the NPCs in the game who act alone."""
        return {name: style for name in self.playing if (style := self.acts_alone(name))}

    @property
    def round_steps(self) -> list[Step]:
        """The latest round, from `base` on, without the break that followed it."""
        if self.contest_came_last:
            return []
        return [taken.step for taken in self.recent if taken.step.verb not in BETWEEN_ROUNDS - {"round"}]
