"""Reading the dice of Devil Fives."""

from tavern_dice.core.steps import Dice

GODS = (1, 2, 3, 4)
FIVE = 5
EMPEROR = 6
FREE_DICE = 2
ALL_DICE = 5


def missing_gods(dice: Dice) -> Dice:
    """The gods not showing. Emperors may stand in for some of them."""
    return tuple([god for god in GODS if god not in dice])


def gods_needed(dice: Dice) -> int:
    """How many more gods or emperors would take the offering."""
    return max(0, len(missing_gods(dice)) - dice.count(EMPEROR))
