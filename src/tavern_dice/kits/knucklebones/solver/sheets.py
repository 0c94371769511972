"""The odds tables and the strategy page of Knucklebones. Every figure and verdict comes from the solver."""

from tavern_dice.coach.answers import Section, Sheet
from tavern_dice.coach.questions import YOU
from tavern_dice.coach.wording import percent, signed
from tavern_dice.core.errors import TavernError
from tavern_dice.core.money import example_amount, format_amount
from tavern_dice.core.steps import Dice, Step, show_dice
from tavern_dice.games.knucklebones.hands import CATEGORIES, HAND_SIZE, SIDES, WILD, rank_hand
from tavern_dice.games.knucklebones.rules import KnucklebonesRules
from tavern_dice.kits.knucklebones.hand_names import CATEGORY_NAMES
from tavern_dice.kits.knucklebones.solver.advice import advise, showdown_values, win_chances
from tavern_dice.kits.knucklebones.solver.count_off import count_off
from tavern_dice.kits.knucklebones.solver.draws import best_keep_chance, first_roll_counts, level_count
from tavern_dice.kits.knucklebones.solver.positions import dealt, rerolling
from tavern_dice.narration.steps import show_move

_ROLLS = SIDES**HAND_SIZE
_HANDS = (
    (2, 4, 6, 9, 10),
    (4, 5, 6, 7, 10),
    (2, 4, 7, 8, 8),
    (1, 2, 4, 9, 10),
    (3, 5, 5, 5, 7),
    (3, 3, 6, 8, 8),
)
_TARGETS = {"a pair": (3, 5, 6, 7, 7), "two pair": (2, 4, 4, 9, 9), "a Bread Basket": (4, 4, 7, 7, 7)}
_RIVAL = (2, 5, 7, 7, 9)
_WILD_HANDS = ((1, 3, 4, 8, 10), (1, 1, 3, 6, 10), (1, 1, 1, 4, 9), (1, 1, 1, 1, 2))


def odds_sheet(rules: KnucklebonesRules) -> Sheet:
    counts = first_roll_counts()
    reach = {category: best_keep_chance(category) for category in CATEGORIES}
    ties = {players: count_off(players) for players in range(2, rules.seats + 1)}
    strengths = level_count(rules.kickers)
    hands = [
        [CATEGORY_NAMES[c], f"{counts[c]:,}", f"{counts[c] / _ROLLS:.3%}", f"{float(reach[c]):.6%}"]
        for c in reversed(CATEGORIES)
    ]
    count_offs = [[str(n), *(f"{c:.8%}" for c in (won[0], won[-1], 1 - sum(won)))] for n, won in ties.items()]
    sections = [
        Section(
            "Hands",
            f"Of the {_ROLLS:,} first rolls, which have {strengths:,} distinct strengths. The last column is the "
            "chance of that hand or better after the re-roll, keeping whatever gives the most of it. Exact.",
            [["Hand", "Rolls", "First roll", "Or better, re-rolled"], *hands],
        ),
        Section(
            "Count Off",
            "The last to roll does best: if all the others roll 1s, they win without rolling. Exact.",
            [["Tied", "First wins", "Last wins", "Judged By The Dead"], *count_offs],
        ),
    ]
    figures = {
        "first_rolls": counts,
        "strengths": strengths,
        "best_keep_or_better": {category: float(chance) for category, chance in reach.items()},
        "count_off": {players: {"wins": won, "judged": 1 - sum(won)} for players, won in ties.items()},
    }
    return Sheet("Knucklebones: the odds", sections, figures)


def strategy_sheet(rules: KnucklebonesRules, players: int | None) -> Sheet:
    if players is not None:
        raise TavernError("--players is for the strategy of Devil Fives only.")
    most = f"raises of {format_amount(rules.max_raise)} at most" if rules.max_raise else "no limit on raises"
    rival = show_dice(_RIVAL)
    keeps = [[show_dice(hand), *(_keep(rules, hand, t) for t in _TARGETS.values())] for hand in _HANDS]
    declarations = [_declare(rules, hand) for hand in _WILD_HANDS]
    sections = [
        Section(
            "Keep for the hand that you must beat",
            "The same dice want different keeps against different hands. Here are the best keep and its chance, "
            "against final hands of two sevens, of nines and fours, and of sevens over fours:",
            [["You hold", *(f"To beat {name}" for name in _TARGETS)], *keeps],
        ),
        Section(
            "Bet on your chance, and never bluff",
            "Every die shows, so there is nothing to hide. Against one rival, raise when you are the favourite. "
            "Match a raise when your chance is more than its price divided by the pot that you would win: "
            f"{example_amount(1)} to win {example_amount(4)} takes one in four. "
            f"Against {rival}, with you to bet and re-roll first:",
            [["You hold", "Hand", "Chance", "Best move"], *(_bet(rules, hand) for hand in _HANDS)],
        ),
        Section(
            "The Hand of Death",
            f"Declaring gives up your choice of keep. Against {rival}, here is what it adds on average:",
            [["You hold", "Five 1s come", "If they stay", "If they play perfectly"], *declarations],
        ),
        Section(
            "Where this comes from",
            f"The solver, for two players who make no mistakes, with an ante of {format_amount(rules.ante)} and "
            f"{most}. For your own table, give its house rules to `tavern-dice odds knucklebones --strategy`.",
        ),
    ]
    return Sheet("Knucklebones in two minutes", sections)


def _keep(rules: KnucklebonesRules, hand: Dice, target: Dice) -> str:
    best = advise(rerolling(rules, hand, [target], []), None).best
    return f"{'all' if len(best.step.dice) == HAND_SIZE else show_dice(best.step.dice)} ({percent(best.win)})"


def _bet(rules: KnucklebonesRules, hand: Dice) -> list[str]:
    game = dealt(rules, [hand, _RIVAL])
    best = advise(game, None).best
    move = show_move(best.step) + ("; out if raised" if best.step.verb == "stays" and not best.win else "")
    name = CATEGORY_NAMES[rank_hand(hand).category]
    return [show_dice(hand), name, percent(win_chances(game).chances[YOU]), move]


def _declare(rules: KnucklebonesRules, hand: Dice) -> list[str]:
    game, declares = dealt(rules, [hand, _RIVAL]), Step("declares", YOU)
    moves = advise(game, None).moves
    best = {move.step == declares: move.value for move in reversed(moves)}
    staying = showdown_values(game.apply(declares)[0])[YOU] - showdown_values(game)[YOU]
    gains = staying, best[True] - best[False]
    odds = f"1 in {SIDES ** (HAND_SIZE - hand.count(WILD)):,}"
    return [show_dice(hand), odds, *(signed(gain) if round(gain) else "nothing" for gain in gains)]
