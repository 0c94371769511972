"""How the regulars play Devil Fives by rule of thumb."""

import random

from tavern_dice.core.events import Event
from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.events import Bought, Drank, Passed
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import EMPEROR, FIVE, gods_needed, missing_gods
from tavern_dice.kits.devil_fives.outlook import is_hopeless, rough_gain
from tavern_dice.npcs.habits import Habits, Moment

_CAUTION = {"steady": 1.15, "timid": 1.5, "deathly": 0.9, "reckless": 0.4}
"""How much more than its price a die weighs with each of them, where a turn's dice are few or dear."""


class DevilFivesHabits(Habits[DevilFives]):
    # Or a table of poor regulars would pass the dice round all night.
    always_worth_it = ("buys",)

    def choose(self, style: str, game: DevilFives, rng: random.Random) -> Step:
        name, dice = game.turn.player, game.turn.dice
        if game.phase == "drink":
            return Step("drinks", name)
        if game.phase == "devil" and style in ("steady", "timid"):
            return Step("passes", name)
        if style == "timid" and FIVE in dice and gods_needed(dice) > 1:
            return Step("passes", name)
        if game.rules.limits_a_turn and not rough_gain(game, _CAUTION[style]):
            return Step("passes", name)
        # The deathly one courts the devil, and leaves her fives lying if she can.
        return _paying(game, keeps_fives=style == "deathly")

    def routine(self, game: DevilFives) -> Step | None:
        if game.phase != "buy" or game.rules.limits_a_turn or is_hopeless(game):
            return None
        return _paying(game, keeps_fives=False)

    def helpful_face(self, game: DevilFives) -> int | None:
        dice = game.turn.dice
        return missing_gods(dice)[0] if gods_needed(dice) == 1 else None

    def moment(self, name: str, event: Event) -> Moment | None:
        match event:
            case Bought(player, bargain=True) if player == name:
                return "dares"
            case Passed(player, why="choice") if player == name:
                return "yields"
            case Drank(player) if player == name:
                return "drinks"
        return None


def _paying(game: DevilFives, keeps_fives: bool) -> Step:
    dice, option = game.turn.dice, game.pending().options[0]

    def spare(face: int) -> tuple[int, int]:
        if face == FIVE:
            return 1 if keeps_fives else 3, 0
        return 2 if face != EMPEROR and dice.count(face) > 1 else 0, face

    return Step(option.verb, game.turn.player, (max(dice, key=spare),) if option.picks else ())
