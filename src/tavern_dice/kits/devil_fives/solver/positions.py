"""Games of Devil Fives set up to ask one question."""

from contextlib import suppress

from msgspec.structs import replace

from tavern_dice.coach.questions import YOU, with_deep_purses
from tavern_dice.coach.solver import Question
from tavern_dice.core.errors import TavernError, Unreadable
from tavern_dice.core.money import format_amount
from tavern_dice.core.pending import Pending
from tavern_dice.core.steps import Dice, Step, show_dice
from tavern_dice.games.devil_fives.game import DevilFives, Turn
from tavern_dice.games.devil_fives.gods import ALL_DICE, FIVE, FREE_DICE
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.kits.devil_fives.solver.turns import shape, turns
from tavern_dice.parsing.faces import read_faces

USUAL_PLAYERS = 4


def spinning(rules: DevilFivesRules, players: int) -> DevilFives:
    """Your spin, the first of the round."""
    seats = DevilFives.new((), rules).seats
    if not 2 <= players <= seats:
        raise TavernError(f"Devil Fives seats 2 to {seats} players, not {players}.")
    return with_deep_purses(DevilFives, rules, players, 0).apply(Step("round"))[0]


def rolling(
    rules: DevilFivesRules, dice: Dice, players: int, pot: int | None = None, bargained: bool = False
) -> DevilFives:
    """Your choice with these dice down and none picked up.

    By default the offering is the round's opening one, with what dearer dice have added to it.
    """
    if not 2 <= len(dice) <= ALL_DICE:
        raise TavernError(f"A turn of Devil Fives shows two to five dice, not {len(dice)}.")
    game = spinning(replace(rules, drinking=False), players)
    if pot is not None and pot < players:
        raise TavernError(f"With {players} players the offering holds {format_amount(players)} at least.")
    bought = len(dice) - FREE_DICE
    pot = pot or game.pot + (sum(map(rules.die_price, range(bought))) if rules.dearer_dice else 0)
    # The engine judges the last die. A five goes last only if it must, since rolling one can end a turn.
    *down, last = sorted(dice, key=lambda face: face != FIVE)
    turn = Turn(YOU, tuple(down), (), down.count(FIVE), bargained, bought)
    asked = Pending("roll", YOU, count=1, sides=game.sides)
    game = replace(game, bank=replace(game.bank, pot=pot, pot_coin=pot), phase="roll", turn=turn, asked=asked)
    game, _ = game.apply(Step("rolls", YOU, (last,)))
    if game.pending().kind != "choice":
        why = "you must pass" if game.in_round else "you have the four gods, and take the offering"
        raise TavernError(f"With {show_dice(dice)} there is nothing to choose: {why}.")
    if shape(game.turn, rules) not in turns(rules).choices:
        when = "after a bargain" if bargained else "without a bargain"
        raise TavernError(f"No turn has a choice to make with {show_dice(dice)} {when}.")
    return game


def fits(question: str) -> bool:
    with suppress(Unreadable):
        return bool(read_faces(question, DevilFives.sides))
    return False


def position(rules: DevilFivesRules, question: Question) -> DevilFives:
    players = USUAL_PLAYERS if question.players is None else question.players
    dice = read_faces(question.text, DevilFives.sides)
    return rolling(rules, dice, players, question.pot, question.bargained)
