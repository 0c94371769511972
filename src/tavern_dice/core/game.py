"""What every game shares: the protocol, and everything that happens between rounds."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypedDict, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from tavern_dice.core.bank import Bank
from tavern_dice.core.coins import STANDARD, Coins, coins_in_use
from tavern_dice.core.contest import Contest
from tavern_dice.core.contests.entries import open_contest
from tavern_dice.core.contests.payouts import pay_out
from tavern_dice.core.contests.play import asked_by, take_step
from tavern_dice.core.dealings import deal, settle_aside
from tavern_dice.core.errors import IllegalStep, listed, quoted
from tavern_dice.core.events import (
    Abandoned,
    ContestAbandoned,
    ContestEnded,
    DiceChanged,
    Event,
    GameChanged,
    RoundBegan,
    RulesChanged,
    TooFewPlayers,
)
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.pending import Option, Pending
from tavern_dice.core.player import Player
from tavern_dice.core.seating import find_seat, opening_bank, rearrange
from tavern_dice.core.steps import BETWEEN_ROUNDS, CONTEST_STEPS, DEALINGS, DICE_KINDS, DiceKind, Step

_READY = Pending("round", options=(Option("round"),))
_TOO_FEW = Pending("round")

# The fields that each step between rounds may carry.
_FIELDS = {
    "round": (),
    "rules": ("rules",),
    "dice": ("target",),
    "leaves": ("player",),
    "joins": ("player", "amount"),
    "purse": ("player", "amount"),
    "sits": ("player", "amount"),
    "gains": ("player", "amount", "target"),
    "loses": ("player", "amount", "target"),
    "game": ("target", "rules"),
    "watches": ("player", "amount"),
    "pays": ("player", "amount", "other"),
    "lends": ("player", "amount", "other"),
    "owes": ("player", "amount", "other"),
    "repays": ("player", "amount", "other"),
    "forgives": ("player", "other"),
    "gives": ("player", "target", "other"),
    "pockets": ("player", "target"),
    "offers": ("player", "target"),
    "stakes": ("player", "target"),
    "wagers": ("player", "amount", "target", "other", "counter", "on"),
    "concedes": ("player", "other"),
    "calls off": ("player", "other"),
    "wagers off": (),
    "contest": ("amount", "target", "on"),
}
_CONTEST_FIELDS = {
    "enters": ("player",),
    "runner": ("target",),
    "backs": ("player", "amount", "target"),
    "stakes": ("player", "target"),
    "contest won by": ("target",),
    "checks": ("player", "dice"),
}


class PlayerSummary(TypedDict):
    name: str
    coin: int
    valuables: list[str]
    in_game: bool
    drinks: int


def _summary(p: Player) -> PlayerSummary:
    valuables = [valuable.name for valuable in p.valuables]
    return PlayerSummary(name=p.name, coin=p.coin, valuables=valuables, in_game=p.in_game, drinks=p.drinks)


class Game(Struct, frozen=True, kw_only=True, tag=True):
    """One moment of a game. It never changes: `apply` returns the next."""

    name: ClassVar[str]
    title: ClassVar[str]
    sides: ClassVar[int]
    Rules: ClassVar[type[HouseRules]]
    has_dagger: ClassVar[bool] = False

    rules: HouseRules
    bank: Bank
    asked: Pending = _TOO_FEW
    """Set by the game's own phases. Everyone else calls `pending`."""
    rounds: int = 0
    """How many rounds have finished."""
    opener: str | None = None
    """The first spinner or Roller of this round or, between rounds, the last."""
    winner: str | None = None
    """Who took the last finished round; None if the temple did."""
    dice_kind: DiceKind = "thrown"
    before: "Game | None" = None
    """During a round or a contest, the game as it was before that started."""
    coins: Coins = STANDARD
    """Those in which its amounts are read and written. The rules never look at them."""

    @classmethod
    def new(
        cls,
        players: Iterable[Player | str],
        rules: HouseRules,
        dice_kind: DiceKind = "thrown",
        coins: Coins | None = None,
    ) -> Self:
        """In the coins that are in use, unless it is given others."""
        game = cls(rules=rules, bank=Bank(), dice_kind=dice_kind, coins=coins or coins_in_use())
        return game._at_rest(opening_bank(players, game.seats))

    @property
    def players(self) -> tuple[Player, ...]:
        """Everyone who has sat here, in seat order, whether still in the game or not."""
        return self.bank.players

    @property
    def pot(self) -> int:
        return self.bank.pot

    @property
    def in_play(self) -> bool:
        """A round or a contest is under way, so that seats, purses and rules must wait."""
        return self.before is not None

    @property
    def in_round(self) -> bool:
        return self.before is not None and self.bank.aside.contest is None

    @property
    def contest(self) -> Contest | None:
        return self.bank.aside.contest

    @property
    def seats(self) -> int:
        """How many players may be in the game at once."""
        raise NotImplementedError

    @property
    def buy_in(self) -> int:
        """What a player must be able to afford as a round starts."""
        raise NotImplementedError

    @property
    def highest_buy_in(self) -> int:
        """The most that a player may have to pay as a round starts."""
        return self.buy_in

    @property
    def most_seats(self) -> int:
        """How many seats there could be, where a house rule sets them."""
        rule = self.rules.catalogue().get("seats")
        return int(rule.choices[-1]) if rule else self.seats

    @property
    def contenders(self) -> list[str]:
        """During a round, those who could still win it."""
        return [self.players[seat].name for seat in self.bank.seated]

    def player(self, name: str) -> Player:
        return self.bank.players[find_seat(self.bank, name)]

    def was_dealt_in(self, name: str) -> bool:
        """Whether they paid into this round or, between rounds, would pay into the next."""
        player = (self.before or self).player(name)
        return player.in_game and player.means >= self.buy_in

    def pending(self) -> Pending:
        return self.asked

    def apply(self, step: Step) -> tuple[Self, list[Event]]:
        """The game after this step, and what happened. IllegalStep says what was possible instead."""
        events: list[Event] = []
        if self.before is None:
            return self._between_rounds(step, events), events
        if contest := self.bank.aside.contest:
            return self._in_contest(contest, step, events), events
        if self.asked.allows(step):
            return self._play(step, events), events
        if step == Step("abandon") and isinstance(self.before, type(self)):
            return self.before, [Abandoned()]
        if step.verb in BETWEEN_ROUNDS or step.verb == "contest":
            raise self._refusal("A round is being played, and that must wait until it ends.")
        mine = step.player == self.asked.player
        raise self._refusal((mine and self._objection(step)) or self.asked.objection(step))

    def summary(self) -> dict[str, Any]:
        """The JSON that scripts rely on."""
        return {
            "game": self.name,
            "rounds": self.rounds,
            "turn": self.asked.player,
            "pot": self.pot,
            "temple": self.bank.temple,
            "aside": self.bank.aside.worth,
            "players": [_summary(player) for player in self.players],
            "debts": [asdict(debt) for debt in self.bank.debts],
            "contest": self.contest.name if self.contest else None,
        }

    def _refusal(self, cause: str) -> IllegalStep:
        return IllegalStep(f"{cause} {self.asked.possible()}")

    def _at_rest(self, bank: Bank) -> Self:
        return replace(self, bank=bank, before=None, asked=_READY if len(bank.seated) >= 2 else _TOO_FEW)

    def _between_rounds(self, step: Step, events: list[Event]) -> Self:
        if step.verb not in _FIELDS:
            raise self._refusal(
                "No contest is open." if step.verb in CONTEST_STEPS else "No round is being played."
            )
        self._must_hold_only(step, _FIELDS[step.verb])
        if step.verb == "contest":
            return replace(self, before=self)._with_contest_in(open_contest(self.bank, step, events), events)
        if step.verb == "round":
            return self._start_round(events)
        if step.verb == "rules":
            return self._change_rules(step, events)
        if step.verb == "game":
            # The one step after which the game is of another class.
            return cast(Self, self._change_game(step, events))
        if step.verb == "dice":
            for kind in DICE_KINDS:
                if kind == step.new_dice:
                    events.append(DiceChanged(kind))
                    return replace(self, dice_kind=kind)
            raise IllegalStep(f"Dice are {listed(DICE_KINDS, 'or')}.")
        if step.verb in DEALINGS:
            return self._at_rest(deal(self.bank, step, events))
        try:
            return self._at_rest(rearrange(self.bank, step.player or "", step, self.seats, events))
        except IllegalStep as error:
            raise self._refusal(str(error)) from None

    def _must_hold_only(self, step: Step, fields: tuple[str, ...]) -> None:
        if step != Step(step.verb, **{field: getattr(step, field) for field in fields}):
            raise self._refusal(f"{quoted(step)} says more than that step takes.")

    def _in_contest(self, contest: Contest, step: Step, events: list[Event]) -> Self:
        if step == Step("abandon"):
            events.append(ContestAbandoned(contest.name, contest.shape))
            return cast(Self, self.before)
        if step.verb in _CONTEST_FIELDS:
            self._must_hold_only(step, _CONTEST_FIELDS[step.verb])
        try:
            return self._with_contest_in(take_step(self.bank, contest, step, events), events)
        except IllegalStep as error:
            raise self._refusal(str(error)) from None

    def _with_contest_in(self, bank: Bank, events: list[Event]) -> Self:
        contest = cast(Contest, bank.aside.contest)
        if contest.phase != "over":
            return replace(self, bank=bank, asked=asked_by(contest))
        events.append(ContestEnded(contest.name, contest.shape, contest))
        if contest.winner is None:
            return cast(Self, self.before)
        return self._at_rest(pay_out(bank, contest, contest.winner, events))

    def _change_rules(self, step: Step, events: list[Event]) -> Self:
        if not step.rules:
            raise IllegalStep("Say which house rule changes, as in: rules change = false.")
        game = replace(self, rules=self.rules.changed(self.rules.from_stored(step.rules)))
        if (playing := len(self.bank.seated)) > game.seats:
            raise IllegalStep(f"{playing} players are in the game, too many for {game.seats} seats.")
        stored = game.rules.stored()
        names = [self.rules.rule(name).name for name, _ in step.rules]
        events.append(RulesChanged(tuple((name, stored[name]) for name in names)))
        return game

    def _change_game(self, step: Step, events: list[Event]) -> "Game":
        kind = next((kind for kind in Game.__subclasses__() if kind.name == step.new_game), None)
        if kind is None:
            raise IllegalStep(f"There is no game called {quoted(step.new_game)}.")
        if kind is type(self):
            raise IllegalStep(f"This is {self.title} already.")
        rules = kind.Rules().changed(kind.Rules.from_stored(step.rules))
        game = kind(
            rules=rules, bank=self.bank, rounds=self.rounds, dice_kind=self.dice_kind, coins=self.coins
        )
        if (playing := len(self.bank.seated)) > game.seats:
            raise IllegalStep(f"{playing} players are in the game, and {game.title} has {game.seats} seats.")
        events.append(GameChanged(game.name))
        return game._at_rest(self.bank)

    def _start_round(self, events: list[Event]) -> Self:
        if not self.asked.options:
            raise self._refusal("A round needs two players in the game.")
        bank = self.bank
        for seat in bank.seated:
            if bank.players[seat].means < self.buy_in:
                bank = bank.oust(seat, self.buy_in, self.stake_rule, events)
        if len(bank.seated) < 2:
            events.append(TooFewPlayers())
            return self._at_rest(bank)
        events.append(RoundBegan(self.rounds + 1))
        lap = bank.lap(self._opening_seat(bank))
        return replace(self, bank=bank, before=self, opener=bank.players[lap[0]].name)._open(lap, events)

    def _finish(self, bank: Bank, winner: int | None, events: list[Event]) -> Self:
        """End the round with the pot going to this seat or, given None, to the temple."""
        if winner is None:
            name, bank = None, bank.give_to_temple(events)
        else:
            name, bank = bank.players[winner].name, bank.award(winner, self.rules.change, events)
        if bank.aside.prizes or bank.aside.wagers:
            bank = settle_aside(bank, name, self.was_dealt_in, events)
        return replace(self, rounds=self.rounds + 1, winner=name)._at_rest(bank)

    # What each game supplies.

    stake_rule: ClassVar[str]
    """The house rule that sets `buy_in`, which is also what that payment is called."""

    def _opening_seat(self, bank: Bank) -> int:
        """The seat from which to look for this round's opener; it may be empty."""
        return 0

    def _open(self, lap: list[int], events: list[Event]) -> Self:
        """Begin a round among these seats, the opener's first."""
        raise NotImplementedError

    def _play(self, step: Step, events: list[Event]) -> Self:
        """Take a step that `asked` allows."""
        raise NotImplementedError

    def _objection(self, step: Step) -> str | None:
        """The rule that forbids this step of the player whose turn it is, if one is worth naming."""
        return None


G = TypeVar("G", bound=Game)
