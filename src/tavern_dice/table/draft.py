"""The next version of a table, built change by change. Nothing in it is real until it is stored."""

import random
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.steps import Step
from tavern_dice.npcs.habits import Moment
from tavern_dice.npcs.lines import lines_for
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored import journal
from tavern_dice.table.stored.changes import apply_change
from tavern_dice.table.stored.journal import Change
from tavern_dice.table.stored.log import Happening, Talk
from tavern_dice.table.stored.state import Mover, Seat, Table

T = TypeVar("T")
Action = Callable[["Draft", Caller], T]
"""Something that the holder of some keys does to a table."""


class Draft:
    def __init__(self, table: Table, at: float = 0, seed: str | None = None, host_here: bool = True) -> None:
        self.version = table.version
        """The version that this draft builds on."""
        self.table = replace(table, version=table.version + 1)
        self.game_before = table.game
        self.at = at
        self._seed = seed
        self.host_here = host_here
        """Whether a game master could be waited for."""
        self.changes: list[journal.Change] = []
        self.happenings: list[Happening] = []

    @property
    def entry(self) -> journal.Entry:
        return journal.Entry(self.table.version, self.at, tuple(self.changes))

    @property
    def waits_for_a_ruling(self) -> bool:
        """Otherwise the dice decide an accusation at once."""
        return self.host_here or self.table.settings.held

    def do(self, *changes: Change) -> None:
        for change in changes:
            self.table, happenings = apply_change(self.table, change, self.at)
            self.changes.append(change)
            self.happenings += happenings

    def step(self, step: Step, by: Mover = "person") -> None:
        self.do(journal.Stepped(step, by))

    def rng(self, purpose: str, steps: int | None = None) -> random.Random:
        """With a seed, it starts afresh at each step, so that a resumed game goes on as it would have."""
        if self._seed is None:
            return random.SystemRandom()
        return random.Random(f"{self._seed}/{purpose}/{self.table.steps if steps is None else steps}")

    def unused_lines(self, name: str, moment: Moment) -> list[int]:
        """By their places in an NPC's list for this moment."""
        style = self.table.seat(name).npc or ""
        own = self.table.scene.character(name).lines
        used = self.table.chatter.used(name if moment in own else style, moment)
        return [line for line in range(len(lines_for(style, own, moment))) if line not in used]

    def say(self, name: str, moment: Moment, to: str = "") -> None:
        """One of an NPC's lines for this moment, if they have any, and a new one if they can."""
        style = self.table.seat(name).npc
        own = self.table.scene.character(name).lines
        if style and (lines := lines_for(style, own, moment)):
            line = self.rng(f"line {moment}").choice(self.unused_lines(name, moment) or range(len(lines)))
            self.do(Talk(name, style, moment, line, lines[line] if moment in own else "", to=to))

    def set_seat(self, name: str, **fields: Any) -> None:
        self.do(journal.SeatSet(replace(self.table.seat(name), **fields)))

    def set_settings(self, **fields: Any) -> None:
        self.do(journal.SettingsSet(replace(self.table.settings, **fields)))

    def must_be_open(self) -> None:
        if self.table.settings.closed:
            raise Refusal("closed", "This table is closed. The game master can open it again.")

    def must_host(self, caller: Caller) -> None:
        """The game master, at a table that is open."""
        caller.must_host()
        self.must_be_open()

    def must_be_at(self, version: int) -> None:
        if version != self.version:
            raise Refusal("stale", "The table has moved on since you looked. Look again, and then choose.")

    def must_not_be_paused(self) -> None:
        if self.table.scene.open_accusation:
            raise Refusal("paused", "Everything waits for the ruling on the accusation.")
        if self.table.lull:
            raise Refusal(
                "paused", "The round has only just ended. Everyone has a few seconds in which to accuse."
            )

    def must_be_a_break(self, what: str) -> None:
        """`what` begins the refusal, as in "The game is changed"."""
        if self.table.game.in_play:
            raise IllegalStep(f"{what} between rounds only.")
        if self.table.scene.open_accusation:
            self.must_not_be_paused()

    def own_seat(self, caller: Caller, name: str) -> Seat:
        """A seat that is the caller's own, or any if they are the game master."""
        caller.must_belong()
        self.must_be_open()
        seat = self.table.known_seat(name)
        if seat.name not in caller.seats:
            caller.must_host()
        return seat
