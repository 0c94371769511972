"""What lies on a table of Devil Fives."""

from msgspec import Struct

from tavern_dice.core.errors import listed
from tavern_dice.core.steps import Dice
from tavern_dice.games.devil_fives.game import DevilFives, Phase
from tavern_dice.games.devil_fives.gods import EMPEROR, FIVE, GODS, gods_needed, missing_gods
from tavern_dice.narration.board import Board, Mark, Spread


class DevilFivesView(Struct, frozen=True):
    phase: Phase
    roller: str | None
    dice: Dice
    missing: Dice
    needed: int
    wanted: str
    bargained: bool


class DevilFivesBoard(Board[DevilFives]):
    marks = dict.fromkeys(GODS, Mark("god"))
    marks |= {FIVE: Mark("FIVE", "!", "red"), EMPEROR: Mark("emperor", "*", "yellow")}

    def spread(self, game: DevilFives) -> Spread:
        dice = game.turn.dice
        return Spread(dice=dice, caption=_wanted(dice)) if dice and game.phase != "spin" else Spread()

    def for_page(self, game: DevilFives) -> DevilFivesView:
        turn, dice = game.turn, game.turn.dice
        gods = missing_gods(dice), gods_needed(dice), _wanted(dice)
        return DevilFivesView(game.phase, turn.player or None, dice, *gods, turn.bargained)


def _wanted(dice: Dice) -> str:
    missing, needed = missing_gods(dice), gods_needed(dice)
    if not needed:
        return "All four gods are here."
    if EMPEROR in dice:
        return f"Still needed: any {['one', 'two', 'three'][needed - 1]} of {listed(map(str, missing))}."
    return f"Still needed: {listed(map(str, missing))}."
