"""A step as a line of a record."""

from msgspec.structs import replace

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.house_rules import as_text
from tavern_dice.core.steps import Step, notation
from tavern_dice.registry import rule_named


def line_of(step: Step) -> str:
    """In the coins that are in use, which must be the record's."""
    move = notation(with_rules_as_written(step) if step.rules else step, coins_in_use())
    return move if step.player is None else f"{step.player}: {move}"


def with_rules_as_written(step: Step) -> Step:
    """A step holds house rules in the standard coins. This is only for writing it in those that are in use."""
    rules = tuple((name, as_text(rule_named(name).from_stored(value))) for name, value in step.rules)
    return replace(step, rules=rules)
