"""The next version of a table, built change by change. Nothing in it is real until it is stored."""

import random
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from tavern_dice.core.events import TooFewPlayers
from tavern_dice.core.steps import Step
from tavern_dice.table import journal
from tavern_dice.table.changes import evolve
from tavern_dice.table.journal import Change
from tavern_dice.table.keys import Caller
from tavern_dice.table.log import Happening, Note
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.state import Mover, Table

T = TypeVar("T")
Action = Callable[["Draft", Caller], T]
"""Something that the holder of some keys does to a table."""


class Draft:
    def __init__(self, table: Table, at: float = 0, seed: str | None = None) -> None:
        self.version = table.version
        """The version that this draft builds on."""
        self.table = replace(table, version=table.version + 1)
        self.at, self._seed, self._was = at, seed, table.game
        self.changes: list[journal.Change] = []
        self.happenings: list[Happening] = []

    @property
    def entry(self) -> journal.Entry:
        return journal.Entry(self.table.version, self.at, tuple(self.changes))

    def do(self, change: Change) -> None:
        self.table, happenings = evolve(self.table, change, self.at)
        self.changes.append(change)
        self.happenings += happenings

    def step(self, step: Step, by: Mover = "person") -> None:
        self.do(journal.Stepped(step, by))

    def rng(self, purpose: str) -> random.Random:
        """With a seed, it starts afresh at each step, so that a resumed game goes on as it would have."""
        if self._seed is None:
            return random.SystemRandom()
        return random.Random(f"{self._seed}/{purpose}/{self.table.steps}")

    def set_seat(self, name: str, **fields: Any) -> None:
        self.do(journal.SeatSet(replace(self.table.seat(name), **fields)))

    def set_settings(self, **fields: Any) -> None:
        self.do(journal.SettingsSet(replace(self.table.settings, **fields)))

    def must_be_open(self) -> None:
        if self.table.settings.closed:
            raise Refusal("closed", "This table is closed. The game master can open it again.")

    def must_be_at(self, version: int) -> None:
        if version != self.version:
            raise Refusal("stale", "The table has moved on since you looked. Look again, and then choose.")

    def settle(self) -> None:
        """Do whatever was waiting for the table to be as it now is."""
        if self.table.deserted:
            self.do(Note("deserted"))
            self.step(Step("abandon"), "absence")
        if not self.table.game.in_round:
            self._change_company()
            self._name_last_standing()
        table = self.table
        thrown = table.game.dice_kind == "thrown" and table.sealed
        if table.sealing and not table.game.in_round and (table.sealing.seal.round or not thrown):
            self.do(journal.Revealed())
        if thrown and self.table.sealing is None:
            self.do(journal.Sealed(self.rng(f"seal {self.version}").randbytes(32).hex()))
        if table.loads and table.game.dice_kind != "loadable":
            self.do(journal.LoadsSet(()))

    def _name_last_standing(self) -> None:
        """When play itself, and not someone's leaving, has left one player in the game."""
        ousting = any(isinstance(happening, TooFewPlayers) for happening in self.happenings)
        game = self.table.game
        if (ousting or game.rounds > self._was.rounds) and len(left := game.bank.lap()) == 1:
            self.do(Note("last-standing", game.players[left[0]].name))

    def _change_company(self) -> None:
        playing = {player.name for player in self.table.game.players if player.in_game}
        for seat in self.table.seats.values():
            if seat.leaving:
                self.set_seat(seat.name, leaving=False)
                if seat.name in playing:
                    self.step(Step("leaves", seat.name))
            elif seat.waiting is not None and seat.name in playing:
                self.set_seat(seat.name, waiting=None)
        waiting = [seat for seat in self.table.seats.values() if seat.waiting is not None]
        game = self.table.game
        if self.table.settings.more_seats:
            self.set_settings(more_seats=False)
            wanted = min(len(game.bank.lap()) + len(waiting), game.most_seats)
            if wanted > game.seats:
                self.step(Step("rules", rules=(("seats", str(wanted)),)))
        for seat in waiting[: self.table.game.seats - len(game.bank.lap())]:
            self.set_seat(seat.name, waiting=None)
            self.step(Step("joins", seat.name, amount=seat.waiting))
