"""A game of Knucklebones put to the solvers, and their answers put back in its terms."""

import random
from collections.abc import Iterable
from functools import cache

from tavern_dice.coach.answers import Advice, Chances, Move, ranked
from tavern_dice.coach.valuables import NO_CHANGE, change_is_lost
from tavern_dice.core.steps import Step
from tavern_dice.games.knucklebones.death import fine_for
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import HAND_SIZE, SIDES
from tavern_dice.kits.knucklebones.solver.betting import MOST_SOLVED, Betting
from tavern_dice.kits.knucklebones.solver.count_off import count_off_now
from tavern_dice.kits.knucklebones.solver.field import Field
from tavern_dice.kits.knucklebones.solver.rerolls import Rerolls
from tavern_dice.kits.knucklebones.solver.rough import RoughField
from tavern_dice.kits.knucklebones.solver.showdown import Contender, Stakes, waiting

_PERFECT_KEEPS = "Everyone keeps the dice that bring them the most coin."
_ROUGH_KEEPS = "Everyone picks a keep without seeing the others' re-rolls."
_ALL_STAY = "Everyone still in stays to the showdown."
_LADDER = "Everyone plays perfectly, raising by one ante, three antes or the most allowed."
_SAMPLED_DEALS = 12


def advise(game: Knucklebones, also: Step | None) -> Advice:
    amount = also.amount if also else None
    if game.phase == "ante":
        moves, exact = _antes(game, amount), False
        assumes = "A sample of deals is typical, and everyone stays to the showdown."
    elif game.phase == "keep":
        field = _field(game)
        wins, values = field.by_keep(_stakes(game))
        moves = [
            Move(Step("keeps", game.pending().player, keep), _named(game, won), _named(game, value))
            for keep, won, value in zip(field.draws(field.next).keeps, wins, values, strict=True)
        ]
        exact = isinstance(field, Rerolls)
        assumes = _PERFECT_KEEPS if exact else _ROUGH_KEEPS
    else:
        moves, exact, assumes = _bets(game, amount)
    if change_is_lost(game):
        exact, assumes = False, f"{assumes} {NO_CHANGE}"
    asked = game.pending()
    best_first = ranked(moves, asked, game.pot or game.buy_in, "declares")
    return Advice(asked.player or "", best_first, exact, assumes)


def win_chances(game: Knucklebones) -> Chances:
    round_ = game.round
    if round_.phase == "count-off":
        tied = count_off_now(round_)
        chances = {holding.player: tied.get(place, 0.0) for place, holding in enumerate(round_.lap)}
        return Chances(chances, True, "The dice are fair.")
    if not round_.lap[0].dice:
        even = [1 / len(round_.lap)] * len(round_.lap)
        return Chances(_named(game, even), False, "Every seat is even before the deal.")
    field = _field(game)
    exact = isinstance(field, Rerolls)
    assumes = _PERFECT_KEEPS if exact else _ROUGH_KEEPS
    if round_.phase not in ("keep", "reroll"):
        assumes = f"{_ALL_STAY} {assumes}"
    return Chances(_named(game, field.played_out(_stakes(game))[0]), exact, assumes)


def showdown_values(game: Knucklebones) -> dict[str, float]:
    """What the showdown brings each player on average, if all who are still in stay for it."""
    return _named(game, _field(game).played_out(_stakes(game))[1])


def _named(game: Knucklebones, figures: Iterable[float]) -> dict[str, float]:
    """Figures for those still in, by name, with 0 for those who went out."""
    lap = game.round.lap
    still_in = zip((h.player for h in lap if h.still_in), map(float, figures), strict=True)
    return {holding.player: 0.0 for holding in lap} | dict(still_in)


def _field(game: Knucklebones) -> Field:
    round_, contenders = game.round, []
    for place in round_.still_in():
        holding = round_.lap[place]
        dice = tuple(sorted(holding.dice))
        if not dice:
            contenders.append(Contender((), "undealt"))
        elif round_.phase in ("keep", "reroll") and place < round_.at:
            contenders.append(Contender(dice, "done", holding.declared))
        elif round_.phase == "reroll" and place == round_.at:
            contenders.append(Contender(dice, "rolling", holding.declared))
        else:
            contenders.append(waiting(dice, holding.declared))
    to_roll = [contender for contender in contenders if contender.stage != "done"]
    # A declarer yet to roll doubles the endings, which a large table cannot afford.
    too_many = len(to_roll) > MOST_SOLVED and any(contender.declared for contender in to_roll)
    return (RoughField if too_many or round_.phase == "deal" else Rerolls)(contenders, game.rules.kickers)


def _stakes(game: Knucklebones) -> Stakes:
    """The stakes once everyone still in has matched."""
    round_ = game.round
    owed = {h.seat: round_.stake - h.paid for h in round_.lap if h.still_in}
    pot = game.pot + sum(owed.values())
    prize = pot + (game.bank.pot_worth - game.pot if change_is_lost(game) else 0)
    means = tuple(game.players[seat].means - amount for seat, amount in owed.items())
    return Stakes(pot, prize, fine_for(round_, game.rules), game.rules.missed_death == "pays", means)


def _bets(game: Knucklebones, also: int | None) -> tuple[list[Move], bool, str]:
    betting, names = Betting(game), [holding.player for holding in game.round.lap]
    moves = [
        Move(step, dict(zip(names, wins, strict=True)), dict(zip(names, values, strict=True)))
        for step, (wins, values) in betting.weigh(also)
    ]
    if betting.crowded:
        return moves, False, f"Later players only stay or go out, as more than four are in. {_ROUGH_KEEPS}"
    if betting.skips_declarations:
        return moves, False, f"{_LADDER} Later players are taken not to declare with fewer than four 1s."
    return moves, True, _LADDER


def _antes(game: Knucklebones, also: int | None) -> list[Move]:
    option, players = game.pending().options[0], len(game.round.lap)
    wins = _seat_chances(players, game.rules.kickers)
    antes = sorted({option.least, min(2 * option.least, option.most), option.most, also or option.most})
    steps = [Step("antes", game.pending().player, amount=ante) for ante in antes]
    nets = [_named(game, (ante * (players * win - 1) for win in wins)) for ante in antes]
    return [Move(step, _named(game, wins), net) for step, net in zip(steps, nets, strict=True)]


@cache
def _seat_chances(players: int, kickers: bool) -> tuple[float, ...]:
    """Each place's chance before the deal. Every sampled hand takes every place, so that its luck cancels."""
    if players > MOST_SOLVED:
        return (1 / players,) * players
    rng, totals = random.Random(players), [0.0] * players
    for _ in range(_SAMPLED_DEALS):
        hands = [waiting(tuple(rng.choices(range(1, SIDES + 1), k=HAND_SIZE)), False) for _ in totals]
        for first in range(players):
            field = Rerolls(hands[first:] + hands[:first], kickers)
            wins, _ = field.played_out(Stakes(1, 1, 0, False, (0,) * players))
            totals = [total + win for total, win in zip(totals, wins, strict=True)]
    return tuple(total / (_SAMPLED_DEALS * players) for total in totals)
