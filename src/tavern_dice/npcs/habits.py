"""How the regulars play one game. Without habits of its own, a game's regulars choose by chance."""

import random
from typing import Any, Generic, Literal

from tavern_dice.core.events import Event
from tavern_dice.core.game import G, Game
from tavern_dice.core.steps import Step
from tavern_dice.registry import kit_part

Recollection = Literal["stranger", "regular", "debtor", "creditor", "cheat", "nemesis", "collects"]
"""An NPC greets someone who is that to them, or asks for what they are owed."""
Observation = Literal[
    "opens",
    "lucky",
    "gloats",
    "beaten",
    "streak",
    "rival",
    "short",
    "pities",
    "farewell",
    "marvels",
    "doubts",
    "suspects",
    "cheered",
    "slighted",
]
"""An NPC remarks on how the evening is going, or on what someone else has done."""
Moment = Literal[
    "ousted",
    "wins",
    "loses",
    "dares",
    "raises",
    "yields",
    "drinks",
    "accuses",
    "accused",
    "caught",
    "cleared",
    "agrees",
    "declines",
    "proposes",
    Recollection,
    Observation,
]


class Habits(Generic[G]):
    always_worth_it: tuple[str, ...] = ()
    """The moves that no regular's nerve holds back."""

    def choose(self, style: str, game: G, rng: random.Random) -> Step:
        """By rule of thumb, for the styles steady, timid, reckless and deathly."""
        return any_step(game, rng)

    def routine(self, game: G) -> Step | None:
        """A choice so plain that a player may ask the table to go on making it for them, if this is one."""
        return None

    def owed_anyway(self, game: G) -> int:
        """What this round costs before anyone chooses to stake more."""
        return game.buy_in

    def helpful_face(self, game: G) -> int | None:
        """For the roll that is owed, a face that would help its roller much, if there is one."""
        return None

    def moment(self, name: str, event: Event) -> Moment | None:
        """What one of the game's own events is to this NPC, if it is worth a remark."""
        return None


def habits_for(game: Game) -> Habits[Any]:
    return kit_part(game.name, Habits)


def any_step(game: Game, rng: random.Random) -> Step:
    """Evenly among the verbs, then evenly among that verb's dice or amounts."""
    option = rng.choice(game.pending().options)
    if option.most:
        return Step(option.verb, game.pending().player, amount=rng.randint(option.least, option.most))
    return Step(option.verb, game.pending().player, rng.choice(option.picks) if option.picks else ())
