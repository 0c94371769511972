"""What the cup does to a character."""

import random

from tavern_dice.core.game import Game
from tavern_dice.core.steps import Step
from tavern_dice.npcs.styles import npc_step, slip
from tavern_dice.scene.characters import DRUNK, UNDER, check
from tavern_dice.scene.den import Drink
from tavern_dice.scene.state import ConditionSet, Scene

STRENGTHS: dict[Drink, int] = {"ale": 2, "wine": 4, "spirits": 7}
_SLIPS = 0.25


def stamina_check(scene: Scene, before: Game, after: Game, rng: random.Random) -> ConditionSet | None:
    """The Stamina check for a step that was a drink, where drink tells."""
    name = before.pending().player
    if not (name and scene.options.drink) or after.player(name).drinks <= before.player(name).drinks:
        return None
    condition = scene.condition(name)
    if condition.state == UNDER:
        return None
    drinks = condition.drinks + 1
    needed = STRENGTHS[scene.options.drink] + drinks
    told = condition.totals.get("stamina")
    if scene.options.ask_me and told is None:
        return scene.changed(name, drinks=drinks, unjudged=(*condition.unjudged, needed))
    fails = check(scene.modifier(name, "stamina"), told, rng).total < needed
    return scene.changed(name, "stamina", drinks=drinks, state=condition.state + fails)


def judged_drink(scene: Scene, name: str, held: bool) -> ConditionSet:
    """The game master's word on the earliest drink that waits for it."""
    condition = scene.condition(name)
    state = condition.state if held else min(condition.state + 1, UNDER)
    return scene.changed(name, state=state, unjudged=() if state == UNDER else condition.unjudged[1:])


def npc_choice(style: str, game: Game, state: int, rng: random.Random) -> Step:
    slips = state >= DRUNK and rng.random() < _SLIPS
    return (slip(style, game, rng) if slips else None) or npc_step(style, game, rng)
