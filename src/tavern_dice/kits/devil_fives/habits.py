"""How the regulars play Devil Fives by rule of thumb."""

import random

from tavern_dice.core.events import Event
from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.events import Bought, Drank, Passed
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import EMPEROR, FIVE, gods_needed, missing_gods
from tavern_dice.npcs.habits import Habits, Moment


class DevilFivesHabits(Habits[DevilFives]):
    # Or a table of poor regulars would pass the dice round all night.
    always_worth_it = ("buys",)

    def choose(self, style: str, game: DevilFives, rng: random.Random) -> Step:
        name, dice, option = game.turn.player, game.turn.dice, game.pending().options[0]
        if game.phase == "drink":
            return Step("drinks", name)
        if game.phase == "devil" and style in ("steady", "timid"):
            return Step("passes", name)
        if style == "timid" and FIVE in dice and gods_needed(dice) > 1:
            return Step("passes", name)
        if not option.picks:
            return Step(option.verb, name)

        def spare(face: int) -> tuple[int, int]:
            # The deathly one courts the devil, and leaves his fives lying if she can.
            if face == FIVE:
                return 1 if style == "deathly" else 3, 0
            return 2 if face != EMPEROR and dice.count(face) > 1 else 0, face

        return Step(option.verb, name, (max(dice, key=spare),))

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
