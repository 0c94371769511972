"""What the regulars say as they play."""

import random
from collections.abc import Iterable

from tavern_dice.core.events import Event, Ousted, Won
from tavern_dice.core.game import Game
from tavern_dice.npcs.habits import Moment, habits_for

# For each moment, how often it draws a remark. A step that holds several draws one for the earliest here.
_MOMENTS: dict[Moment, float] = {
    "ousted": 1.0,
    "wins": 0.6,
    "loses": 0.2,
    "dares": 0.5,
    "raises": 0.25,
    "yields": 0.2,
    "drinks": 0.2,
}

_LINES = {
    "steady": {
        "ousted": ("That's me done. I know when the well is dry.",),
        "wins": ("Slow and steady.", "That'll mend the roof.", "I'll not argue with the dice."),
        "loses": ("Fairly won.", "There's always another round."),
        "raises": ("These will do, I think.", "A little more, then."),
        "yields": ("No sense throwing good coin after bad.", "I've seen how this one ends."),
        "drinks": ("To the emperors, and an early night.",),
    },
    "timid": {
        "ousted": ("I knew it. I said so at the door.",),
        "wins": ("Me? Are you sure?", "Oh! Could we stop now, while I'm ahead?"),
        "loses": ("That was the candle money.", "I should have stayed at home."),
        "yields": ("Oh, no. No, thank you.", "Too rich for me.", "I don't like the look of that."),
        "drinks": ("Only a very small one.",),
    },
    "reckless": {
        "ousted": ("Bah! I've lost ships and laughed.",),
        "wins": ("Ha! Haul it aboard!", "Never in doubt!", "Again, and double it!"),
        "loses": ("A scratch! Roll again.", "These dice have never been to sea."),
        "dares": ("Devil take it, and welcome!", "Name your price, old horns."),
        "raises": ("More sail!", "Who's still got a spine?", "I didn't come here to count it."),
        "drinks": ("Call that a cup?",),
    },
    "deathly": {
        "ousted": ("We all leave with empty hands.",),
        "wins": ("It is only lent to me.", "The grave is generous tonight."),
        "loses": ("Keep it. You cannot take it with you.", "Not yet, then."),
        "dares": (
            "Do you feel the room grow cold?",
            "I have been expecting you.",
            "Come closer, old friend.",
        ),
        "raises": ("A coin for each eye.",),
        "yields": ("Death is patient, and so am I.",),
        "drinks": ("To absent friends.",),
    },
    "drunk": {
        "ousted": ("Who moved my purse? It was full a moment ago.",),
        "wins": ("Did I win? Which game?", "All part of the plan. There was a plan."),
        "loses": ("I had ten dice just now.", "You're my best friend. Give it back."),
        "dares": ("Watch this. Hold my... no, I'll hold it.",),
        "raises": ("That much! However much that is.", "Same again!"),
        "yields": ("Just resting my eyes.", "Was it my go?"),
        "drinks": ("To the emperor! Both of him!", "If you insist. Even if you don't."),
    },
    "sharp": {
        "ousted": ("Unlikely. Not impossible, evidently.",),
        "wins": ("As expected.", "Thank you. Do play again."),
        "loses": ("I would make the same choices again.", "Enjoy it. The sums come round."),
        "dares": ("The price is fair, for once.",),
        "raises": ("You may want to count before you answer.", "I like these numbers."),
        "yields": ("Not at that price.", "The dice are all on the table. So is the answer."),
        "drinks": ("Water, in mine.",),
    },
}


def remark(
    style: str, name: str, game: Game, events: Iterable[Event], rng: random.Random
) -> tuple[Moment, int] | None:
    """Which line this NPC says to the events of one step. Usually none, and always so if not a regular."""
    lines, moments = _LINES.get(style, {}), {_moment(name, game, event) for event in events}
    for moment, often in _MOMENTS.items():
        if moment in moments and moment in lines:
            return (moment, rng.randrange(len(lines[moment]))) if rng.random() < often else None
    return None


def spoken_line(style: str, moment: Moment, number: int) -> str:
    """A journal stores these three, so a line may be reworded or removed, but a style keeps its moments."""
    lines = _LINES[style][moment]
    return lines[number % len(lines)]


def _moment(name: str, game: Game, event: Event) -> Moment | None:
    if isinstance(event, Ousted | Won) and event.player == name:
        return "wins" if isinstance(event, Won) else "ousted"
    return habits_for(game).moment(name, event)
