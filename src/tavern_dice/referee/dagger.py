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


def spin_by_face(asked: Pending, face: int, sides: int) -> Step:
    at = (face - 1) // (sides // len(asked.targets))
    if at < len(asked.targets):
        return Step("spins", asked.player, target=asked.targets[at])
    return Step("fumbles", asked.player)


def spin_by_roll(asked: Pending, roll: Roll) -> Step | None:
    """None unless the roll is of the dagger's die, or of one with a face for each player."""
    if roll.kinds not in ((dagger_sides(asked),), (len(asked.targets),)):
        return None
    return spin_by_face(asked, roll.checked(roll.kinds[0])[0], roll.kinds[0])
