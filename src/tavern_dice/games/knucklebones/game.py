"""The flow of a round of Knucklebones."""

from typing import ClassVar, Self

from msgspec.structs import replace

from tavern_dice.core.bank import Bank
from tavern_dice.core.events import Event, LastOneLeft
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.money import format_amount
from tavern_dice.core.pending import Option, Pending
from tavern_dice.core.seating import find_seat
from tavern_dice.core.steps import Dice, Step
from tavern_dice.games.knucklebones import events as report
from tavern_dice.games.knucklebones.death import settle_declarations
from tavern_dice.games.knucklebones.hands import HAND_SIZE, SIDES, WILD, possible_keeps, rank_hand
from tavern_dice.games.knucklebones.round import Holding, Phase, Round
from tavern_dice.games.knucklebones.rules import KnucklebonesRules

_OUT = Option("out")
_DECLARE = Option("declares")
_ANSWERS = (Option("stays"), Option("full out"))


class Knucklebones(Game, frozen=True, kw_only=True):
    name: ClassVar[str] = "knucklebones"
    title: ClassVar[str] = "Knucklebones"
    sides: ClassVar[int] = SIDES
    Rules: ClassVar[type[HouseRules]] = KnucklebonesRules
    stake_rule: ClassVar[str] = "ante"

    rules: KnucklebonesRules
    before: "Knucklebones | None" = None
    round: Round = Round()
    """This round or, between rounds, the last one as it ended."""

    @property
    def seats(self) -> int:
        return self.rules.seats

    @property
    def buy_in(self) -> int:
        return self.rules.ante

    @property
    def highest_buy_in(self) -> int:
        able = [p.means for p in self.players if p.in_game and p.means >= self.buy_in]
        return min([self.rules.highest_ante, *able])

    @property
    def phase(self) -> Phase:
        return self.round.phase

    @property
    def contenders(self) -> list[str]:
        return [holding.player for holding in self.round.lap if holding.still_in]

    def leaders(self) -> tuple[str, ...]:
        """Who holds the best hand among the players still in with five dice down."""
        hands = [h for h in self.round.lap if h.still_in and len(h.dice) == HAND_SIZE]
        strengths = {h.player: rank_hand(h.dice).strength(self.rules.kickers) for h in hands}
        best = max(strengths.values(), default=None)
        return tuple(player for player, strength in strengths.items() if strength == best)

    def _opening_seat(self, bank: Bank) -> int:
        if self.opener is None:
            return 0
        if self.rules.roller == "winner" and self.winner:
            return find_seat(bank, self.winner)
        return find_seat(bank, self.opener) + (self.rules.roller == "rotates")

    def _open(self, lap: list[int], events: list[Event]) -> Self:
        players, least = self.bank.players, self.rules.ante
        round_ = Round(tuple([Holding(players[seat].name, seat) for seat in lap]))
        most = min(self.rules.highest_ante, *[players[seat].means for seat in lap])
        if most == least:
            return self._ante(round_, least, events)
        return self._ask(self.bank, round_, "ante", 0, (Option("antes", least=least, most=most),))

    def _play(self, step: Step, events: list[Event]) -> Self:
        round_ = self.round
        match round_.phase:
            case "deal":
                round_ = self._roll(step.dice, events)
                if round_.at + 1 < len(round_.lap):
                    return self._ask_roll(self.bank, round_, "deal", round_.at + 1, HAND_SIZE)
                return self._raising(self.bank, round_, 0, events)
            case "raise" | "answer" | "settle":
                return self._bet(step, events)
            case "keep":
                return self._keep(self.bank, round_, round_.at, tuple(sorted(step.dice)), events)
            case "reroll":
                return self._rerolling(self.bank, self._roll(step.dice, events), round_.at + 1, events)
            case "count-off":
                return self._count_off_die(step.dice[0], events)
            case _:
                return self._ante(round_, step.amount or 0, events)

    def _ask(self, bank: Bank, round_: Round, phase: Phase, at: int, options: tuple[Option, ...]) -> Self:
        asked = Pending("choice", round_.lap[at].player, options)
        return replace(self, bank=bank, round=replace(round_, phase=phase, at=at), asked=asked)

    def _ask_roll(self, bank: Bank, round_: Round, phase: Phase, at: int, count: int) -> Self:
        asked = Pending("roll", round_.lap[at].player, count=count, sides=SIDES)
        return replace(self, bank=bank, round=replace(round_, phase=phase, at=at), asked=asked)

    def _ante(self, round_: Round, ante: int, events: list[Event]) -> Self:
        bank = self.bank
        events.append(report.AnteCalled(round_.lap[0].player, ante))
        for holding in round_.lap:
            bank = bank.pay(holding.seat, ante, events)
        lap = tuple([Holding(holding.player, holding.seat, paid=ante) for holding in round_.lap])
        return self._ask_roll(bank, Round(lap, ante=ante, stake=ante), "deal", 0, HAND_SIZE)

    def _roll(self, dice: Dice, events: list[Event]) -> Round:
        holding = self.round.lap[self.round.at]
        showing = holding.dice + dice
        events.append(report.HandRolled(holding.player, dice, showing, rank_hand(showing)))
        return self.round.with_holding(self.round.at, replace(holding, dice=showing))

    # Betting. Each lap's method asks the first player from `start` who owes a choice, or moves on.

    def _raising(self, bank: Bank, round_: Round, start: int, events: list[Event]) -> Self:
        for at in range(start, len(round_.lap)):
            holding = round_.lap[at]
            if holding.still_in:
                owed = round_.stake - holding.paid
                matchable = min([h.paid + bank.players[h.seat].means for h in round_.lap if h.still_in])
                most = min(matchable - round_.stake, self.rules.max_raise or MAX_AMOUNT)
                options = [Option("stays", owed)]
                if most:
                    options.append(Option("raises", owed, least=1, most=most))
                if WILD in holding.dice and not holding.declared:
                    options.append(_DECLARE)
                return self._ask(bank, round_, "raise", at, (*options, _OUT))
        return self._settling(bank, round_, 0, events)

    def _answering(self, bank: Bank, round_: Round, start: int, events: list[Event]) -> Self:
        at = round_.still_in(start)[0]
        if at == round_.declarer:
            return self._raising(bank, round_, at, events)
        return self._ask(bank, round_, "answer", at, _ANSWERS)

    def _settling(self, bank: Bank, round_: Round, start: int, events: list[Event]) -> Self:
        for at in range(start, len(round_.lap)):
            holding = round_.lap[at]
            if holding.still_in and holding.paid < round_.stake:
                stay = Option("stays", round_.stake - holding.paid)
                return self._ask(bank, round_, "settle", at, (stay, _OUT))
        return self._rerolling(bank, round_, 0, events)

    def _bet(self, step: Step, events: list[Event]) -> Self:
        bank, round_, at = self.bank, self.round, self.round.at
        holding = round_.lap[at]
        if step.verb == "declares":
            events.append(report.Declared(holding.player))
            round_ = replace(round_, declarer=at).with_holding(at, replace(holding, declared=True))
            return self._answering(bank, round_, at + 1, events)
        if step.verb in ("out", "full out"):
            events.append(report.WentOut(holding.player, step.verb == "full out"))
            round_ = round_.with_holding(at, replace(holding, still_in=False, declared=False))
            if len(left := round_.still_in()) == 1:
                last = round_.lap[left[0]]
                events.append(LastOneLeft(last.player))
                return replace(self, round=replace(round_, phase="over"))._finish(bank, last.seat, events)
        else:
            cost = self.asked.cost(step)
            if step.amount:
                round_ = replace(round_, stake=round_.stake + step.amount)
                events.append(report.Raised(holding.player, step.amount, round_.stake))
            else:
                events.append(report.Stayed(holding.player, cost))
            bank = bank.pay(holding.seat, cost, events)
            round_ = round_.with_holding(at, replace(holding, paid=holding.paid + cost))
        if round_.phase == "raise":
            return self._raising(bank, round_, at + 1, events)
        if round_.phase == "answer":
            return self._answering(bank, round_, at + 1, events)
        return self._settling(bank, round_, at + 1, events)

    # The re-roll and the showdown.

    def _rerolling(self, bank: Bank, round_: Round, start: int, events: list[Event]) -> Self:
        for at in range(start, len(round_.lap)):
            holding = round_.lap[at]
            if holding.declared:
                return self._keep(bank, round_, at, (WILD,) * holding.dice.count(WILD), events)
            if holding.still_in:
                keeps = Option("keeps", picks=possible_keeps(tuple(sorted(holding.dice))))
                return self._ask(bank, round_, "keep", at, (keeps,))
        return replace(self, bank=bank, round=round_)._showdown(events)

    def _keep(self, bank: Bank, round_: Round, at: int, kept: Dice, events: list[Event]) -> Self:
        holding = round_.lap[at]
        events.append(report.Kept(holding.player, kept))
        if len(kept) == HAND_SIZE:
            return self._rerolling(bank, round_, at + 1, events)
        round_ = round_.with_holding(at, replace(holding, dice=kept))
        return self._ask_roll(bank, round_, "reroll", at, HAND_SIZE - len(kept))

    def _showdown(self, events: list[Event]) -> Self:
        round_, best = self.round, self.leaders()
        hands = [(h.player, rank_hand(h.dice)) for h in round_.lap if h.still_in]
        hands.sort(key=lambda held: held[1].strength(self.rules.kickers), reverse=True)
        events.append(report.Showdown(tuple(hands), best))
        tied = tuple([place for place, holding in enumerate(round_.lap) if holding.player in best])
        if len(tied) == 1:
            return self._settle(round_, tied[0], events)
        return self._count_off(round_, tied, events)

    def _count_off(self, round_: Round, tied: tuple[int, ...], events: list[Event]) -> Self:
        round_ = replace(round_, tied=tied)
        thrown = len(round_.lap[tied[0]].count_off)
        if len(tied) == 1:
            events.append(report.CountOffWon(round_.lap[tied[0]].player))
            return self._settle(round_, tied[0], events)
        if thrown == HAND_SIZE:
            return self._settle(round_, None, events)
        events.append(report.CountOffCalled(tuple(round_.lap[place].player for place in tied), thrown + 1))
        return self._ask_roll(self.bank, round_, "count-off", tied[0], 1)

    def _count_off_die(self, face: int, events: list[Event]) -> Self:
        at = self.round.at
        holding = self.round.lap[at]
        events.append(report.CountOffRolled(holding.player, face))
        round_ = self.round.with_holding(at, replace(holding, count_off=(*holding.count_off, face)))
        tied = tuple(place for place in round_.tied if place != at or face != WILD)
        if len(tied) > 1:
            if waiting := [place for place in tied if place > at]:
                return self._ask_roll(self.bank, replace(round_, tied=tied), "count-off", waiting[0], 1)
            highest = max(round_.lap[place].count_off[-1] for place in tied)
            tied = tuple(place for place in tied if round_.lap[place].count_off[-1] == highest)
        return self._count_off(round_, tied, events)

    def _settle(self, round_: Round, winner: int | None, events: list[Event]) -> Self:
        bank = settle_declarations(round_, self.bank, self.rules, winner, events)
        if winner is None:
            events.append(report.JudgedByTheDead(bank.pot_worth))
        seat = None if winner is None else round_.lap[winner].seat
        return replace(self, round=replace(round_, phase="over"))._finish(bank, seat, events)

    def _objection(self, step: Step) -> str | None:
        holding = self.round.lap[self.round.at]
        match self.phase, step.verb:
            case "raise", "declares" if not self.asked.option("declares"):
                return "You have declared already." if holding.declared else "Declaring needs a 1 in hand."
            case "raise", "raises" if step.amount:
                if self.rules.max_raise and step.amount > self.rules.max_raise:
                    return f"At this table a raise may add {format_amount(self.rules.max_raise)} at most."
                return "A raise may not lift the stake past what every player still in could match."
            case "settle", "raises" | "declares":
                return "The raising lap is over."
            case "answer", "raises" | "declares" | "out":
                return "A Hand of Death has been declared, and that must be answered first."
            case "keep", "keeps" if not step.dice:
                return "At least one die must be kept."
            case "reroll", "keeps" if holding.declared:
                return "A declarer keeps every 1 and rolls the rest."
        return None
