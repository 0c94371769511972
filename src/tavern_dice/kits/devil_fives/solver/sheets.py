"""The odds tables and the strategy page of Devil Fives. Every figure and verdict comes from the solver."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

import numpy as np

from tavern_dice.coach.answers import Move, Section, Sheet
from tavern_dice.coach.questions import YOU
from tavern_dice.coach.wording import about, percent
from tavern_dice.core.errors import counted, listed
from tavern_dice.core.money import format_amount, format_average
from tavern_dice.core.steps import Dice, show_dice
from tavern_dice.games.devil_fives.gods import ALL_DICE, EMPEROR, FIVE, FREE_DICE, GODS, gods_needed
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.kits.devil_fives.solver.advice import advise, later_turns_cap, prospects
from tavern_dice.kits.devil_fives.solver.positions import USUAL_PLAYERS, rolling, spinning
from tavern_dice.kits.devil_fives.solver.turns import FACES, turns

_ENDLESS = 200
"""In dice bought. The chance of needing more is lost in rounding."""


def four_gods_chance(dice: int) -> Fraction:
    """In one throw of this many dice."""
    return Fraction(sum(not gods_needed(throw) for throw in product(FACES, repeat=dice)), len(FACES) ** dice)


def turn_chance(rules: DevilFivesRules, bargaining: bool) -> float:
    """That a turn wins, for a roller who never stops buying and picks up the best die."""
    turn = turns(rules)
    choices = np.zeros(len(turn.choices))
    for _ in range(rules.most_bought or _ENDLESS):
        throws = turn.leads @ np.append(choices, (0, 1))
        choices = throws[turn.picks].max(axis=1) * (bargaining | ~turn.devil)
    return float(turn.opening @ choices)


def first_spinner_net(rules: DevilFivesRules, players: int) -> float:
    return prospects(spinning(rules, players))[1][YOU] - rules.offering


def _pay_or_pass(rules: DevilFivesRules, dice: Dice, players: int) -> tuple[Move, Move]:
    moves = advise(rolling(rules, dice, players)).moves
    passing = next(move for move in moves if move.step.verb == "passes")
    return next(move for move in moves if move is not passing), passing


def _stakes(rules: DevilFivesRules) -> str:
    return f"an offering of {format_amount(rules.offering)} each and a pittance of {format_amount(rules.pittance)}"


def odds_sheet(rules: DevilFivesRules) -> Sheet:
    gods = {dice: four_gods_chance(dice) for dice in (4, ALL_DICE)}
    turn = {"never": turn_chance(rules, False), "always": turn_chance(rules, True)}
    seats = {
        players: {
            "first_spinner_net": first_spinner_net(rules, players),
            **{move.step.verb: move.value for move in _pay_or_pass(rules, (FIVE, FIVE), players)},
        }
        for players in range(2, spinning(rules, 2).seats + 1)
    }
    throws = [[str(n), f"{float(c):.4%}", str(c)] for n, c in gods.items()]
    nets = [
        [str(n), *(format_average(value, 3, signed=True) for value in row.values())]
        for n, row in seats.items()
    ]
    sections = [
        Section(
            "Four gods",
            "In one throw, with emperors standing in. Exact.",
            [["Dice", "Chance", "As a fraction"], *throws],
        ),
        Section(
            "A turn",
            "The chance that a turn wins, never stopping and picking up fives first. Exact.",
            [["Bargaining", "Wins"], *([when, f"{chance:.5%}"] for when, chance in turn.items())],
        ),
        Section(
            "Perfect play",
            f"What the first spinner nets in a round, with {_stakes(rules)}; and what a roller gains from there "
            "on, after 5 5 on the round's first roll. Exact while no purse runs short."
            + later_turns_cap(rules),
            [["Players", "First spinner", "5 5, bargains", "5 5, passes"], *nets],
        ),
    ]
    figures = {"four_gods": {n: float(c) for n, c in gods.items()}, "turn_wins": turn, "perfect_play": seats}
    return Sheet("Devil Fives: the odds", sections, figures)


def strategy_sheet(rules: DevilFivesRules, players: int | None) -> Sheet:
    players = USUAL_PLAYERS if players is None else players
    pot, net = format_amount(spinning(rules, players).pot), first_spinner_net(rules, players)
    devils = [[str(gods), *(_devil(rules, players, gods, n) for n in range(4))] for gods in range(4)]
    sections = [
        Section("Without the devil", _buying(rules, players)),
        Section(
            "When two fives show",
            f"Count the different gods and the emperors beside the fives. On an offering of {pot}, the better "
            "move wins by this much on average:",
            [["Gods", "No emperor", "One", "Two", "Three"], *devils],
        ),
        Section(
            "The dagger",
            f"The first spinner {'loses' if net < 0 else 'gains'} {about(net)} a round, since they can never "
            "take the first turn. So take it in turns to spin first.",
        ),
        Section(
            "Where this comes from",
            f"The solver, for {players} players who make no mistakes and never run short, with {_stakes(rules)}."
            f"{later_turns_cap(rules)} "
            "For your own table, give its house rules to `tavern-dice odds devil-fives --strategy`.",
        ),
    ]
    return Sheet("Devil Fives in two minutes", sections)


def _most_dice(rules: DevilFivesRules) -> int:
    """That can be down when there is still a choice."""
    return ALL_DICE - 1 if rules.pick_ups == 0 else ALL_DICE


def _buying(rules: DevilFivesRules, players: int) -> str:
    counts = range(FREE_DICE, _most_dice(rules) + 1)
    hands = (dice for count in counts for dice in combinations_with_replacement(FACES, count))
    weighed = {d: _pay_or_pass(rules, d, players) for d in hands if gods_needed(d) and d.count(FIVE) < 2}
    edges = {dice: paying.value - passing.value for dice, (paying, passing) in weighed.items()}
    if rules.limits_a_turn:
        return _when_to_stop(rules, edges)
    if passes := sorted((dice for dice in edges if edges[dice] <= 0), key=edges.__getitem__):
        worst = listed((show_dice(dice) for dice in passes[:3]), "or")
        share = f"{len(passes)} of {len(edges)}"
        words = f"Dice are dear here: pass in {share} positions, such as {worst}. Else buy."
    else:
        edge = about(min(edges.values()))
        words = f"Always buy another die. It beats passing by {edge} or more on average."
    full = {dice: paying for dice, (paying, _) in weighed.items() if len(dice) == ALL_DICE}
    if all(paying.step.dice == (FIVE,) for dice, paying in full.items() if FIVE in dice):
        words += " With all five down, pick up the five if there is one, or else a god that you have twice."
    else:
        words += " With all five down, pick up a five or a god that you have twice."
    least = percent(min(paying.win for paying in full.values()))
    if least == percent(1):
        return f"{words} From there you cannot lose, as long as your purse holds out."
    return f"{words} From there you win {least} of the time or more."


def _when_to_stop(rules: DevilFivesRules, edges: dict[Dice, float]) -> str:
    """By how many dice are down, and how many gods they lack."""
    sentences = []
    for count, word in zip(
        range(FREE_DICE, _most_dice(rules) + 1), ("two", "three", "four", "five"), strict=False
    ):
        buys: dict[int, list[Dice]] = {}
        hands = [dice for dice in edges if len(dice) == count]
        for dice in hands:
            buys.setdefault(gods_needed(dice), []).extend([dice] if edges[dice] > 0 else [])
        verdicts = []
        for needed, good in sorted(buys.items()):
            alike = [dice for dice in hands if gods_needed(dice) == needed]
            fiveless = [dice for dice in alike if FIVE not in dice]
            move = {0: "pass", len(alike): "buy"}.get(len(good))
            move = move or (
                "buy unless a five shows" if good == fiveless else f"buy in {len(good)} hands of {len(alike)}"
            )
            verdicts.append(f"{move} if you lack {counted(needed, 'god')}")
        price = format_amount(rules.die_price(count - FREE_DICE))
        sentences.append(f"With {word} dice down, the next costs {price}: {'; '.join(verdicts)}.")
    return " ".join(
        [*sentences, "Pick up a five, or a god that you have twice."] if rules.pick_ups else sentences
    )


def _devil(rules: DevilFivesRules, players: int, gods: int, emperors: int) -> str:
    dice = (FIVE, FIVE, *GODS[:gods], *(EMPEROR,) * emperors)
    if len(dice) > _most_dice(rules):
        return ""
    paying, passing = _pay_or_pass(rules, dice, players)
    edge = paying.value - passing.value
    return f"{'bargain' if edge > 0 else 'pass'}, {format_average(abs(edge), 0)}"
