"""Betting, declaring and Full Out, by backward induction over the results of the re-roll."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from tavern_dice.coach.answers import NOISE
from tavern_dice.coach.valuables import change_is_lost, outlay
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.steps import Step
from tavern_dice.games.knucklebones.death import FOLD
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import WILD
from tavern_dice.kits.knucklebones.solver.field import Field
from tavern_dice.kits.knucklebones.solver.rerolls import Rerolls, Tables
from tavern_dice.kits.knucklebones.solver.rough import RoughField
from tavern_dice.kits.knucklebones.solver.showdown import Contender, Stakes, waiting

LADDER = (1, 3)
"""The raises that are weighed, in antes, besides the most allowed."""
MOST_SOLVED = 4
"""With more players than this still in, the answer is an estimate."""
_LIKELY_DECLARER = 4
"""So many 1s are a Rich Palm whatever comes, which makes declaring nearly free."""

Places = tuple[int, ...]


class Spot(NamedTuple):
    """A moment in the betting. `at` is the first place that may still owe a choice in this lap."""

    lap: Literal["raise", "answer", "settle"]
    at: int
    still_in: Places
    declared: Places
    paid: tuple[int, ...]
    stake: int
    declarer: int = 0


class Prospect(NamedTuple):
    """By place: the chance of the pot, and the copper expected from the game's position onwards."""

    wins: list[float]
    values: list[float]


@lru_cache(maxsize=2048)
def plain_chances(contenders: tuple[Contender, ...], kickers: bool, rough: bool) -> list[float]:
    """Without a declarer the stakes change nobody's keep, so one answer serves every bet of a round."""
    field = (RoughField if rough else Rerolls)(contenders, kickers)
    return field.played_out(Stakes(1, 1, 0, False, (0,) * len(contenders)))[0]


class Betting:
    def __init__(self, game: Knucklebones) -> None:
        round_ = game.round
        self._game = game
        self._waiting = [(waiting(h.dice, False), waiting(h.dice, True)) for h in round_.lap]
        self._players = [game.players[holding.seat] for holding in round_.lap]
        self._reach = [h.paid + p.means for h, p in zip(round_.lap, self._players, strict=True)]
        self._no_change = change_is_lost(game)
        still_in = tuple(round_.still_in())
        declared = tuple(place for place in still_in if round_.lap[place].declared)
        paid = tuple(holding.paid for holding in round_.lap)
        phase: Final = (
            "answer" if round_.phase == "answer" else "raise" if round_.phase == "raise" else "settle"
        )
        self._start = Spot(phase, round_.at, still_in, declared, paid, round_.stake, round_.declarer)
        bettor = round_.declarer if round_.phase == "answer" else round_.at
        later = [] if round_.phase == "settle" else [place for place in still_in if place > bettor]
        ones = {place: count for place in later if (count := round_.lap[place].dice.count(WILD))}
        self.crowded = len(still_in) > MOST_SOLVED
        self._may_raise = {bettor} if self.crowded else {bettor, *later}
        self._may_declare = {bettor} if WILD in round_.lap[bettor].dice else set()
        # Each possible declaration multiplies the tree, so among three or four only the likeliest is followed.
        likeliest = sorted(ones, key=lambda place: -ones[place])[:1]
        if len(still_in) == 2 or (not self.crowded and max(ones.values(), default=0) >= _LIKELY_DECLARER):
            self._may_declare.update(likeliest)
        self.skips_declarations = not self._may_declare.issuperset(ones)
        self._fields: dict[tuple[Places, Places], Field] = {}
        self._plain: dict[Places, Tables] = {}
        self._showdowns: dict[tuple[object, ...], tuple[list[float], list[float]]] = {}
        self._known: dict[Spot, Prospect] = {}

    def weigh(self, also: int | None = None) -> list[tuple[Step, Prospect]]:
        """Each move of the player whose turn it is. `also` is a raise to weigh besides the ladder's."""
        name = self._game.pending().player
        moves = self._moves(self._start, also)
        return [(Step(verb, name, amount=amount), self._prospect(spot)) for verb, amount, spot in moves]

    def _moves(self, spot: Spot, also: int | None = None) -> Iterator[tuple[str, int | None, Spot]]:
        """In the order that settles ties: cheapest first, staying before going out, and declaring last."""
        lap, at, still_in, declared, paid, stake, declarer = spot
        left = tuple([place for place in still_in if place != at])
        out = Spot(lap, at + 1, left, tuple([p for p in declared if p != at]), paid, stake, declarer)

        def paying(total: int) -> Spot:
            return Spot(lap, at + 1, still_in, declared, (*paid[:at], total, *paid[at + 1 :]), total)

        if lap == "answer":
            yield "stays", None, spot._replace(at=at + 1)
            yield "full out", None, out
            return
        matching = [("stays", None, paying(stake)), ("out", None, out)]
        yield from matching if paid[at] == stake else reversed(matching)
        if lap == "settle":
            return
        matchable = min([self._reach[place] for place in still_in])
        most = min(matchable - stake, self._game.rules.max_raise or MAX_AMOUNT)
        if most and at in self._may_raise:
            rungs = {min(antes * self._game.round.ante, most) for antes in LADDER}
            for amount in sorted({*rungs, most, also or most}):
                yield "raises", amount, paying(stake + amount)
        if at in self._may_declare and at not in declared:
            yield "declares", None, Spot("answer", at + 1, still_in, (*declared, at), paid, stake, at)

    def _asking(self, spot: Spot) -> Spot | None:
        """The same moment with `at` on whoever owes a choice, or None if the betting is over."""
        lap, at, still_in, declared, paid, stake, declarer = spot
        if len(still_in) == 1:
            return None
        if lap == "answer":
            at = next((place for place in still_in if place >= at), still_in[0])
            if at != declarer:
                return spot._replace(at=at)
            lap = "raise"
        if lap == "raise":
            for place in still_in:
                if place >= at:
                    return Spot(lap, place, still_in, declared, paid, stake)
            at = 0
        for place in still_in:
            if place >= at and paid[place] < stake:
                return Spot("settle", place, still_in, declared, paid, stake)
        return None

    def _prospect(self, spot: Spot) -> Prospect:
        asking = self._asking(spot)
        if asking is None:
            return self._after_betting(spot)
        if asking not in self._known:
            noise, best = NOISE * sum(spot.paid), None
            for _, _, after in self._moves(asking):
                prospect = self._prospect(after)
                if best is None or prospect.values[asking.at] > best.values[asking.at] + noise:
                    best = self._known[asking] = prospect
        return self._known[asking]

    def _after_betting(self, spot: Spot) -> Prospect:
        spent = [now - was for now, was in zip(spot.paid, self._start.paid, strict=True)]
        pot = prize = sum(spot.paid)
        if self._no_change:
            spent = [outlay(player, amount) for player, amount in zip(self._players, spent, strict=True)]
            prize = self._game.bank.pot_worth + sum(spent)
        wins, values = [0.0] * len(spent), [float(-amount) for amount in spent]
        for place, win, value in zip(spot.still_in, *self._showdown(spot, pot, prize), strict=True):
            wins[place] = win
            values[place] += value
        return Prospect(wins, values)

    def _showdown(self, spot: Spot, pot: int, prize: int) -> tuple[list[float], list[float]]:
        still_in, declared, rules = spot.still_in, spot.declared, self._game.rules
        if len(still_in) == 1:
            return [1.0], [prize]
        if not declared:
            wins = plain_chances(self._contenders(still_in, ()), rules.kickers, self.crowded)
            return wins, [win * prize for win in wins]
        key = (still_in, declared, pot, prize, spot.stake)
        if key not in self._showdowns:
            fine = FOLD * (self._game.round.ante if rules.death_penalty == "opening-ante" else spot.stake)
            means = tuple([self._reach[place] - spot.stake for place in still_in])
            stakes = Stakes(pot, prize, fine, rules.missed_death == "pays", means)
            self._showdowns[key] = self._field(still_in, declared).played_out(stakes)
        return self._showdowns[key]

    def _contenders(self, still_in: Places, declared: Places) -> tuple[Contender, ...]:
        return tuple([self._waiting[place][place in declared] for place in still_in])

    def _field(self, still_in: Places, declared: Places) -> Field:
        if (still_in, declared) not in self._fields:
            contenders = self._contenders(still_in, declared)
            kickers, plain = self._game.rules.kickers, self._plain.setdefault(still_in, {})
            field = RoughField(contenders, kickers) if self.crowded else Rerolls(contenders, kickers, plain)
            self._fields[still_in, declared] = field
        return self._fields[still_in, declared]
