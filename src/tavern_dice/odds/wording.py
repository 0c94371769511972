"""Chances, averages and moves as people say them."""

from tavern_dice.core.money import format_amount, format_net
from tavern_dice.core.steps import Step, show_dice

_DOING = {
    "antes": "calling an ante of",
    "stays": "staying",
    "raises": "raising",
    "out": "going out",
    "full out": "calling full out",
    "declares": "declaring",
    "keeps": "keeping",
    "buys": "buying a die",
    "bargains": "bargaining",
    "passes": "passing",
    "drinks": "drinking",
    "refuses": "refusing the drink",
}


def percent(chance: float) -> str:
    """A chance that is never rounded to a certainty that it is not."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return f"{round(chance):.0%}"
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def about(copper: float) -> str:
    """An average amount, without its sign."""
    return format_amount(round(abs(copper))) if abs(copper) > 0.5 else "under 1cp"


def signed(copper: float) -> str:
    return format_net(round(copper))


def doing(step: Step) -> str:
    """As in "keeping 5 5 5" or "bargaining and picking up the 5"."""
    words = _DOING[step.verb]
    if step.amount:
        return f"{words} {format_amount(step.amount)}"
    if step.verb == "keeps":
        return "keeping all five" if len(step.dice) == 5 else f"{words} {show_dice(step.dice)}"
    if step.dice:
        return f"{'bargaining and ' * (step.verb == 'bargains')}picking up a {step.dice[0]}"
    return words
