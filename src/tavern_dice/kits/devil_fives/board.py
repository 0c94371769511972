"""What lies on a table of Devil Fives."""

from msgspec import Struct

from tavern_dice.core.errors import counted, listed
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Dice
from tavern_dice.games.devil_fives.game import DevilFives, Phase
from tavern_dice.games.devil_fives.gods import EMPEROR, FIVE, GODS, gods_needed, missing_gods
from tavern_dice.kits.devil_fives.outlook import is_hopeless
from tavern_dice.narration.board import Board, Mark, Spread


class DevilFivesView(Struct, frozen=True):
    phase: Phase
    roller: str | None
    dice: Dice
    missing: Dice
    needed: int
    wanted: str
    bargained: bool
    terms: str
    """The next die's price and the pick-ups left, where a turn's dice are few or dear."""


class DevilFivesBoard(Board[DevilFives]):
    marks = dict.fromkeys(GODS, Mark("god"))
    marks |= {FIVE: Mark("FIVE", "!", "red"), EMPEROR: Mark("emperor", "*", "yellow")}

    def spread(self, game: DevilFives) -> Spread:
        dice = game.turn.dice
        return (
            Spread(dice=dice, caption=f"{_wanted(dice)} {_terms(game)}".strip())
            if dice and game.phase != "spin"
            else Spread()
        )

    def for_page(self, game: DevilFives) -> DevilFivesView:
        turn, dice = game.turn, game.turn.dice
        gods = missing_gods(dice), gods_needed(dice), _wanted(dice)
        return DevilFivesView(game.phase, turn.player or None, dice, *gods, turn.bargained, _terms(game))


def _terms(game: DevilFives) -> str:
    if not game.rules.limits_a_turn or game.phase == "over":
        return ""
    is_spent = game.turn.bought == game.rules.most_bought
    if game.phase == "spin":
        return "That was the last die." if is_spent else ""
    if is_spent:
        return "This is the last die."
    price = f"Next die: {format_amount(game.rules.die_price(game.turn.bought))}"
    if game.phase == "devil":
        price = f"Bargain: {format_amount(game.pending().options[0].cost)}"
    if is_hopeless(game):
        return f"{price}. No die could win."
    left = game.pick_ups_left(game.turn)
    if left is None:
        return f"{price}."
    return f"{price}. {counted(left, 'pick-up') if left else 'No pick-ups'} left."


def _wanted(dice: Dice) -> str:
    missing, needed = missing_gods(dice), gods_needed(dice)
    if not needed:
        return "All four gods are here."
    if EMPEROR in dice:
        return f"Still needed: any {['one', 'two', 'three'][needed - 1]} of {listed(map(str, missing))}."
    return f"Still needed: {listed(map(str, missing))}."
