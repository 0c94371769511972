"""Setting what a player holds, in the record's own steps."""

from collections.abc import Sequence

from tavern_dice.core.names import name_key
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import Step


def steps_to_hold(player: Player, wanted: Sequence[Valuable]) -> list[Step]:
    """Reach this list, in this order, leaving in place as many as can be."""
    held = [valuable.kept(False) for valuable in player.valuables]
    plain = [valuable.kept(False) for valuable in wanted]
    staying: list[int] = []
    for at, valuable in enumerate(held):
        # `loses` takes the first of its kind, so a twin of one that was kept means starting afresh.
        if plain[len(staying) : len(staying) + 1] == [valuable]:
            staying.append(at)
        elif valuable in plain[: len(staying)]:
            staying = []
            break
    changes = [("loses", v) for at, v in enumerate(held) if at not in staying]
    changes += [("gains", valuable) for valuable in plain[len(staying) :]]
    steps = [Step.with_thing(verb, player.name, v.name, v.worth) for verb, v in changes]
    held_now = [*(player.valuables[at] for at in staying), *plain[len(staying) :]]
    return steps + _steps_to_pocket(player.name, held_now, wanted)


def _steps_to_pocket(name: str, held: list[Valuable], wanted: Sequence[Valuable]) -> list[Step]:
    """A step reaches only the first of several things called alike, so the last is set first."""
    steps = []
    for at, goal in reversed(list(enumerate(wanted))):
        while held[at] != goal:
            alike = (n for n, thing in enumerate(held) if name_key(thing.name) == name_key(goal.name))
            first = next(n for n in alike if held[n].pocketed != goal.pocketed)
            held[first] = held[first].kept(goal.pocketed)
            steps.append(Step.with_thing("pockets" if goal.pocketed else "offers", name, goal.name))
    return steps
