"""Chances and averages as people say them."""

from tavern_dice.core.money import format_amount, format_net


def settled(chance: float) -> float:
    """Exactly 0 or 1, if only the solver's rounding keeps it from that."""
    return float(round(chance)) if min(chance, 1 - chance) < 1e-12 else chance


def percent(chance: float, places: int = 0) -> str:
    """A chance that is never rounded to a certainty that it is not. Halves go up, as they do on the page."""
    chance, whole = settled(chance), 100 * 10**places

    def shown(parts: int) -> str:
        return f"{parts / whole:.{places}%}"

    if 0 < chance * whole < 1:
        return f"under {shown(1)}"
    if whole - 1 < chance * whole < whole:
        return f"over {shown(whole - 1)}"
    return shown(int(chance * whole + 0.5))


def about(copper: float) -> str:
    """An average amount, without its sign."""
    return format_amount(round(abs(copper))) if abs(copper) > 0.5 else f"under {format_amount(1)}"


def signed(copper: float) -> str:
    return format_net(round(copper))
