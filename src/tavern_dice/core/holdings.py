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
    for key, name in {name_key(valuable.name): valuable.name for valuable in wanted}.items():
        # A step names only the first of several things called alike, so they can be pocketed only by number.
        pocketed = [player.valuables[at] for at in staying]
        more = sum(v.pocketed for v in wanted if name_key(v.name) == key)
        more -= sum(v.pocketed for v in pocketed if name_key(v.name) == key)
        verb = "pockets" if more > 0 else "offers"
        steps += [Step.with_thing(verb, player.name, name) for _ in range(abs(more))]
    return steps
