"""The die that stands in for the dagger. Every player gets as many faces, and a spare face is a fumble."""

from tavern_dice.core.pending import Pending
from tavern_dice.core.steps import Step
from tavern_dice.parsing.rollers import Roll

_IN_EVERY_BAG = (4, 6, 8, 10)


def dagger_sides(asked: Pending) -> int:
    players = len(asked.targets)
    return min((sides for sides in _IN_EVERY_BAG if sides >= players), key=lambda sides: sides % players)


def dagger_key(asked: Pending) -> str:
    """As in "1-2 Ada, 3-4 Tom"."""
    sides = dagger_sides(asked)
    each = sides // len(asked.targets)
    shares = [
        f"{at * each + 1}{f'-{(at + 1) * each}' if each > 1 else ''} {name}"
        for at, name in enumerate(asked.targets)
    ]
    return ", ".join([*shares, f"{sides} again"] if sides % len(asked.targets) else shares)


def can_spin(asked: Pending, sides: int) -> bool:
    """The die that is called for, or any other that gives everyone as many faces."""
    return sides == dagger_sides(asked) or sides % len(asked.targets) == 0


def spin_by_face(asked: Pending, face: int, sides: int) -> Step:
    at = (face - 1) // (sides // len(asked.targets))
    if at < len(asked.targets):
        return Step.spin(asked.player, asked.targets[at])
    return Step("fumbles", asked.player)


def spin_by_roll(asked: Pending, roll: Roll) -> Step | None:
    if len(roll.kinds) != 1 or not (roll.kinds[0] and can_spin(asked, roll.kinds[0])):
        return None
    return spin_by_face(asked, roll.checked(roll.kinds[0])[0], roll.kinds[0])
