"""A step as people are shown it. What is stored is `str(step)`, which never depends on the coins in use."""

from msgspec.structs import replace

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.house_rules import Rule, as_text
from tavern_dice.core.steps import Step, notation
from tavern_dice.registry import games


def show_step(step: Step) -> str:
    return show_move(step) if step.player is None else f"{step.player}: {show_move(step)}"


def show_move(step: Step) -> str:
    """Without its player's name."""
    rules = tuple((name, as_text(rule_named(name).from_stored(value))) for name, value in step.rules)
    return notation(replace(step, rules=rules), coins_in_use())


def rule_named(name: str) -> Rule:
    """A rule's name means one thing in every game, as its flag does."""
    return next(rule for game in games().values() if (rule := game.Rules.catalogue().get(name)))
