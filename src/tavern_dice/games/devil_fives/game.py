"""The flow of a round of Devil Fives."""

from typing import ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.bank import Bank
from tavern_dice.core.events import DiceRolled, Event, Fumbled, LastOneLeft, Spun
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.pending import Option, Pending
from tavern_dice.core.seating import find_seat
from tavern_dice.core.steps import Dice, Step
from tavern_dice.games.devil_fives import events as report
from tavern_dice.games.devil_fives.gods import ALL_DICE, EMPEROR, FIVE, FREE_DICE, gods_needed
from tavern_dice.games.devil_fives.rules import DevilFivesRules

Phase = Literal["spin", "roll", "drink", "devil", "buy", "over"]

_PASS = Option("passes")
_DRINK = (Option("drinks"), Option("refuses"))


class Turn(Struct, frozen=True):
    """One player's dice. They stay on the table until the dagger picks someone new."""

    player: str
    dice: Dice = ()
    last_roll: Dice = ()
    fives_rolled: int = 0
    bargained: bool = False
    bought: int = 0


class DevilFives(Game, frozen=True, kw_only=True):
    name: ClassVar[str] = "devil-fives"
    title: ClassVar[str] = "Devil Fives"
    sides: ClassVar[int] = 6
    Rules: ClassVar[type[HouseRules]] = DevilFivesRules
    has_dagger: ClassVar[bool] = True
    stake_rule: ClassVar[str] = "offering"

    rules: DevilFivesRules
    before: "DevilFives | None" = None
    phase: Phase = "over"
    seat: int = 0
    """During a round, the seat of whoever holds the dagger or the dice."""
    turn: Turn = Turn("")

    @property
    def seats(self) -> int:
        return 10

    @property
    def buy_in(self) -> int:
        return self.rules.offering

    def pick_ups_left(self, turn: Turn) -> int | None:
        """None if there is no limit."""
        most = self.rules.most_bought
        return None if most is None else most - max(turn.bought, ALL_DICE - FREE_DICE)

    def _opening_seat(self, bank: Bank) -> int:
        if self.rules.first_spinner == "winner" and self.winner:
            return find_seat(bank, self.winner)
        if self.rules.first_spinner == "rotates" and self.opener:
            return find_seat(bank, self.opener) + 1
        return 0

    def _open(self, lap: list[int], events: list[Event]) -> Self:
        bank = self.bank
        events.append(report.OfferingMade(self.rules.offering, bank.players[lap[0]].name))
        for seat in sorted(lap):
            bank = bank.pay(seat, self.rules.offering, events)
        return self._ask_spin(bank, lap[0], Turn(""))

    def _play(self, step: Step, events: list[Event]) -> Self:
        player = self.bank.players[self.seat]
        turn = self.turn
        match step.verb:
            case "rolls":
                return self._roll(step.dice, events)
            case "spins":
                return self._spin(player.name, step.pointed_at or "", events)
            case "passes":
                return self._pass(self.bank, turn, "choice", events)
            case "buys" | "bargains":
                return self._buy(step, events)
            case "drinks":
                events.append(report.Drank(player.name, player.drinks + 1))
                bank = self.bank.with_player(self.seat, replace(player, drinks=player.drinks + 1))
                return self._judge(bank, turn, events)
            case "refuses":
                events.append(report.Booted(player.name))
                bank = self.bank.with_player(self.seat, replace(player, in_game=False))
                return self._go_on_without(bank, turn, events)
            case _:
                events.append(Fumbled(player.name))
                return self

    def _ask_spin(self, bank: Bank, seat: int, turn: Turn) -> Self:
        targets = tuple([bank.players[place].name for place in bank.seated])
        asked = Pending("spin", bank.players[seat].name, targets=targets)
        return replace(self, bank=bank, phase="spin", seat=seat, turn=turn, asked=asked)

    def _ask_roll(self, bank: Bank, seat: int, turn: Turn, count: int) -> Self:
        asked = Pending("roll", turn.player, count=count, sides=self.sides)
        return replace(self, bank=bank, phase="roll", seat=seat, turn=turn, asked=asked)

    def _ask(self, bank: Bank, turn: Turn, phase: Phase, options: tuple[Option, ...]) -> Self:
        return replace(self, bank=bank, phase=phase, turn=turn, asked=Pending("choice", turn.player, options))

    def _spin(self, spinner: str, target: str, events: list[Event]) -> Self:
        events.append(Spun(spinner, target))
        if target != spinner:
            return self._ask_roll(self.bank, find_seat(self.bank, target), Turn(target), FREE_DICE)
        pittance = self.rules.pittance
        if self.bank.players[self.seat].means < pittance:
            return self._oust(self.bank, self.turn, events)
        events.append(report.SpinPaidFor(spinner, pittance))
        return replace(self, bank=self.bank.pay(self.seat, pittance, events))

    def _roll(self, dice: Dice, events: list[Event]) -> Self:
        was = self.turn
        fives = was.fives_rolled + dice.count(FIVE)
        turn = Turn(was.player, was.dice + dice, dice, fives, was.bargained, was.bought)
        events.append(DiceRolled(turn.player, dice, turn.dice))
        if self.rules.drinking and EMPEROR in dice:
            return self._ask(self.bank, turn, "drink", _DRINK)
        return self._judge(self.bank, turn, events)

    def _judge(self, bank: Bank, turn: Turn, events: list[Event]) -> Self:
        """What a roll leads to once any drink is down. The order of the tests is the rule."""
        rules, dice = self.rules, turn.dice
        if len(dice) >= 4 and not gods_needed(dice):
            events.append(report.FourGods(turn.player, dice))
            return replace(self, phase="over", turn=turn)._finish(bank, self.seat, events)
        showing = dice.count(FIVE)
        if turn.bargained and (FIVE in turn.last_roll if rules.after_bargain == "any-five" else showing >= 3):
            return self._pass(bank, turn, "extra-five", events)
        if turn.bought == rules.most_bought:
            return self._pass(bank, turn, "no-pick-up", events)
        means = bank.players[self.seat].means
        if means < rules.pittance:
            return self._oust(bank, turn, events)
        picks = tuple([(face,) for face in sorted(set(dice))]) if len(dice) == ALL_DICE else ()
        price = rules.die_price(turn.bought)
        if turn.bargained or (showing if rules.devil_fives == "showing" else turn.fives_rolled) < 2:
            if means < price:
                return self._pass(bank, turn, "priced-out", events)
            return self._ask(bank, turn, "buy", (Option("buys", price, picks), _PASS))
        price += bank.pot
        events.append(report.DevilCame(turn.player, price))
        if means < price:
            return self._pass(bank, turn, "too-dear", events)
        return self._ask(bank, turn, "devil", (Option("bargains", price, picks), _PASS))

    def _buy(self, step: Step, events: list[Event]) -> Self:
        turn, price, bargain = self.turn, self.asked.cost(step), step.verb == "bargains"
        picked_up = step.dice[0] if step.dice else None
        events.append(report.Bought(turn.player, price, bargain, picked_up))
        dice = turn.dice
        if picked_up:
            at = dice.index(picked_up)
            dice = dice[:at] + dice[at + 1 :]
        turn = Turn(turn.player, dice, (), turn.fives_rolled, turn.bargained or bargain, turn.bought + 1)
        return self._ask_roll(self.bank.pay(self.seat, price, events), self.seat, turn, 1)

    def _pass(self, bank: Bank, turn: Turn, why: report.WhyPassed, events: list[Event]) -> Self:
        events.append(report.Passed(turn.player, why))
        return self._ask_spin(bank, self.seat, turn)

    def _oust(self, bank: Bank, turn: Turn, events: list[Event]) -> Self:
        bank = bank.oust(self.seat, self.rules.pittance, "pittance", events)
        return self._go_on_without(bank, turn, events)

    def _go_on_without(self, bank: Bank, turn: Turn, events: list[Event]) -> Self:
        left = bank.lap(self.seat)
        if len(left) > 1:
            return self._ask_spin(bank, left[0], turn)
        events.append(LastOneLeft(bank.players[left[0]].name))
        return replace(self, phase="over", turn=turn)._finish(bank, left[0], events)

    def _objection(self, step: Step) -> str | None:
        if self.phase == "devil" and step.verb == "buys":
            return "Two fives call for a bargain or a pass."
        if self.phase == "buy" and step.verb == "bargains":
            return "One bargain lasts the turn." if self.turn.bargained else "A bargain needs two fives."
        if self.phase == "drink" and step.verb not in ("drinks", "refuses"):
            return "An emperor was rolled, so the drink comes first."
        if step.verb in ("buys", "bargains") and (option := self.asked.option(step.verb)):
            if option.picks and len(step.dice) != 1:
                return "All five dice are down, so name the one to pick up."
            if step.dice and not option.picks:
                return "A die is picked up only when all five are down."
        return None
