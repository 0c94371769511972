"""A step as people are shown it. `records.lines` writes one as it is stored."""

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.steps import Step, notation
from tavern_dice.records.lines import with_rules_as_written


def show_step(step: Step) -> str:
    return show_move(step) if step.player is None else f"{step.player}: {show_move(step)}"


def show_move(step: Step) -> str:
    """Without its player's name."""
    return notation(with_rules_as_written(step), coins_in_use())
