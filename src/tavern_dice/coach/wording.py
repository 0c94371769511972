"""Chances and averages as people say them."""

from tavern_dice.core.money import format_amount, format_net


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
