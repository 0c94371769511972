"""A game of Devil Fives put to the solver. The engine makes each move, and the solver prices where it leads."""

from functools import lru_cache

from msgspec.structs import replace

from tavern_dice.coach.answers import NOISE, Advice, Chances, Move, ranked
from tavern_dice.coach.valuables import NO_CHANGE, change_is_lost, outlay
from tavern_dice.coach.wording import about, percent
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import EMPEROR, FIVE
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.kits.devil_fives.outlook import is_hopeless
from tavern_dice.kits.devil_fives.solver.limited import MOST_DICE_LATER, Limited
from tavern_dice.kits.devil_fives.solver.unlimited import Unlimited

Figures = dict[str, float]


def _solved(players: int, rules: DevilFivesRules) -> Limited | Unlimited:
    """Tables that differ only in how a round opens, or in drink, share one solution."""
    return _solve(players, replace(rules, offering=1, first_spinner="owner", drinking=False))


@lru_cache(maxsize=64)
def _solve(players: int, rules: DevilFivesRules) -> Limited | Unlimited:
    return Limited(players, rules) if rules.limits_a_turn else Unlimited(players, rules)


def advise(game: DevilFives, _also: Step | None = None) -> Advice:
    def spare_first(step: Step) -> tuple[bool, bool]:
        # A sure winner gets their pittances back, so every pick can tie. The spare dice get there cheapest.
        face = step.dice[0] if step.dice else FIVE
        return face != FIVE, face == EMPEROR or game.turn.dice.count(face) < 2

    steps = sorted(game.pending().steps(), key=spare_first)
    moves = ranked((_weigh(game, step) for step in steps), game.pending(), game.pot)
    return Advice(game.turn.player, moves, *_terms(game))


def win_chances(game: DevilFives) -> Chances:
    wins = prospects(game)[0]
    return Chances({p.name: wins[p.name] for p in (game.before or game).players if p.in_game}, *_terms(game))


def seat_values(game: DevilFives) -> Figures:
    return {name: gain - game.rules.offering for name, gain in prospects(game)[1].items()}


def _terms(game: DevilFives) -> tuple[bool, str]:
    """Whether an answer is exact, and what it assumes."""
    assumes = "Everyone plays perfectly, and after this turn no purse runs short."
    price = game.pot + game.rules.pittance
    short = any(player.in_game and player.means < price for player in game.players)
    if short:
        assumes += " Someone is in fact too short to bargain."
    if game.rules.drinking:
        assumes += " Nobody refuses a drink, since that costs the seat."
    if lost := change_is_lost(game):
        assumes += f" {NO_CHANGE}"
    cap = later_turns_cap(game.rules)
    return not (short or lost or (cap and _could_pass_the_cap(game))), assumes + cap


def _could_pass_the_cap(game: DevilFives) -> bool:
    price = sum(map(game.rules.die_price, range(MOST_DICE_LATER + 1)))
    return any(player.in_game and player.means >= price for player in game.players)


def later_turns_cap(rules: DevilFivesRules) -> str:
    """A sentence to add, where the solver assumes a last die that the rules do not have."""
    is_capped = rules.dearer_dice and not rules.most_bought
    return f" No later turn buys more than {MOST_DICE_LATER} dice." if is_capped else ""


def _weigh(game: DevilFives, step: Step) -> Move:
    after, _ = game.apply(step)
    name, cost = game.turn.player, game.pending().cost(step)
    if after.in_round:
        wins, gains = prospects(after)
    else:
        wins = {player.name: float(player.name == after.winner) for player in game.players}
        prize = game.bank.pot_worth if change_is_lost(game) else game.pot
        gains = {player: win * prize for player, win in wins.items()}
    gains[name] -= outlay(game.players[game.seat], cost) if change_is_lost(game) else cost
    return Move(step, wins, gains, advisable=step.verb != "refuses")


def prospects(game: DevilFives) -> tuple[Figures, Figures]:
    """Everyone's chance of the offering, and their expected copper, at any point in a round."""
    if game.pending().kind == "choice":
        best = advise(game).best
        return best.wins, best.values
    seats, pot, active = game.bank.lap(), game.pot, game.players[game.seat]
    solved = _solved(len(seats), game.rules)
    gain, win = solved.spinner(pot) if game.phase == "spin" else solved.roller(pot, active.means, game.turn)
    unchanged = game.bank.pot_worth - pot if change_is_lost(game) else 0
    wins = dict.fromkeys([player.name for player in game.players], 0.0)
    gains = wins.copy()
    for seat in seats:
        # The dagger treats all the others alike, and between them they get whatever this player does not.
        name, others = game.players[seat].name, len(seats) - 1
        wins[name] = win if seat == game.seat else (1 - win) / others
        gains[name] = (gain if seat == game.seat else (pot - gain) / others) + wins[name] * unchanged
    return wins, gains


def reason(game: DevilFives, advice: Advice) -> str:
    best, step = advice.best, advice.best.step
    if step.verb == "drinks":
        return "drinking costs no coin, and refusing would boot your character from the game"
    if step.verb == "passes" and is_hopeless(game):
        return "passing costs nothing, and no die that you could still buy would win this turn"
    if step.verb == "passes":
        paid = advice.best_of("buys", "bargains")
        what = "the bargain" if game.phase == "devil" else "another die"
        return (
            f"passing wins the offering {percent(best.win)} of the time, and leaves you "
            f"{about(best.value - paid.value)} better off on average than paying "
            f"{format_amount(game.pending().cost(paid.step))} for {what}, which wins {percent(paid.win)}"
        )
    passing = advice.best_of("passes")
    paying = "bargaining" if game.phase == "devil" else "buying a die"
    if step.dice:
        paying = f"picking up {'a five' if step.dice == (FIVE,) else f'a spare {step.dice[0]}'} and {paying}"
    if best.win > 1 - NOISE:
        return f"{paying} cannot lose if you keep rolling, and what you pay comes back with the offering"
    return (
        f"{paying} for {format_amount(game.pending().cost(step))} lifts your chance at the offering from "
        f"{percent(passing.win)} to {percent(best.win)}, which beats passing by "
        f"{about(best.value - passing.value)} on average"
    )
