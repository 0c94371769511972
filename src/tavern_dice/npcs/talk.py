"""What the regulars say as they play."""

import random
from collections.abc import Iterable, Mapping

from tavern_dice.core.events import Event, Ousted, Won
from tavern_dice.core.game import Game
from tavern_dice.npcs.habits import Moment, habits_for
from tavern_dice.npcs.recollections import RECOLLECTIONS

Lines = Mapping[str, tuple[str, ...]]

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

_LINES: dict[str, Lines] = {
    "steady": {
        "ousted": ("That's me done. I know when the well is dry.",),
        "wins": ("Slow and steady.", "That'll mend the roof.", "I'll not argue with the dice."),
        "loses": ("Fairly won.", "There's always another round."),
        "raises": ("These will do, I think.", "A little more, then."),
        "yields": ("No sense throwing good coin after bad.", "I've seen how this one ends."),
        "drinks": ("To the emperors, and an early night.",),
        "accuses": ("I've played this game forty years, and that was no throw.",),
        "accused": ("Look all you like. You'll find calluses.",),
        "caught": ("The roof needed mending.",),
        "cleared": ("I'll have that fine, and we'll say no more.",),
        "agrees": ("Done. Shake on it.",),
        "declines": ("Not at those odds, friend.",),
        "proposes": ("Care to put a little on the side?",),
    },
    "timid": {
        "ousted": ("I knew it. I said so at the door.",),
        "wins": ("Me? Are you sure?", "Oh! Could we stop now, while I'm ahead?"),
        "loses": ("That was the candle money.", "I should have stayed at home."),
        "yields": ("Oh, no. No, thank you.", "Too rich for me.", "I don't like the look of that."),
        "drinks": ("Only a very small one.",),
        "accuses": ("I'm so sorry, but I did see that.",),
        "accused": ("Me? Oh no. Oh no, no.",),
        "caught": ("Please don't tell my mother.",),
        "cleared": ("I need to sit down. I am sitting down.",),
        "agrees": ("Oh, very well. Only this once.",),
        "declines": ("I couldn't. I'd never sleep.",),
        "proposes": ("We could have a very small wager?",),
    },
    "reckless": {
        "ousted": ("Bah! I've lost ships and laughed.",),
        "wins": ("Ha! Haul it aboard!", "Never in doubt!", "Again, and double it!"),
        "loses": ("A scratch! Roll again.", "These dice have never been to sea."),
        "dares": ("Devil take it, and welcome!", "Name your price, old horns."),
        "raises": ("More sail!", "Who's still got a spine?", "I didn't come here to count it."),
        "drinks": ("Call that a cup?",),
        "accuses": ("Hands on the table, you bilge rat!",),
        "accused": ("Say that on deck, where there's room!",),
        "caught": ("Ha! It was worth a try!",),
        "cleared": ("Pay up, and be glad it's only coin!",),
        "agrees": ("Done, and I wish it were double!",),
        "declines": ("Bah! Even I can count that far.",),
        "proposes": ("You and me! What do you say?",),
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
        "accuses": ("The dead saw that. So did I.",),
        "accused": ("Search me. I have so little left.",),
        "caught": ("We are all found out in the end.",),
        "cleared": ("Your doubt has a price.",),
        "agrees": ("It is agreed, and witnessed.",),
        "declines": ("The omens say no.",),
        "proposes": ("Shall we give fate something to decide?",),
    },
    "drunk": {
        "ousted": ("Who moved my purse? It was full a moment ago.",),
        "wins": ("Did I win? Which game?", "All part of the plan. There was a plan."),
        "loses": ("I had ten dice just now.", "You're my best friend. Give it back."),
        "dares": ("Watch this. Hold my... no, I'll hold it.",),
        "raises": ("That much! However much that is.", "Same again!"),
        "yields": ("Just resting my eyes.", "Was it my go?"),
        "drinks": ("To the emperor! Both of him!", "If you insist. Even if you don't."),
        "accuses": ("Oi! I saw that! Both of you!",),
        "accused": ("I can't even find my sleeves.",),
        "caught": ("How did that get there?",),
        "cleared": ("Apology accepted. In coin.",),
        "agrees": ("Yes! What did I just agree to?",),
        "declines": ("No. I promised somebody.",),
        "proposes": ("Bet you. Bet you anything.",),
    },
    "sharp": {
        "ousted": ("Unlikely. Not impossible, evidently.",),
        "wins": ("As expected.", "Thank you. Do play again."),
        "loses": ("I would make the same choices again.", "Enjoy it. The sums come round."),
        "dares": ("The price is fair, for once.",),
        "raises": ("You may want to count before you answer.", "I like these numbers."),
        "yields": ("Not at that price.", "The dice are all on the table. So is the answer."),
        "drinks": ("Water, in mine.",),
        "accuses": ("That die was placed, not thrown.",),
        "accused": ("Do be sure. It is expensive not to be.",),
        "caught": ("Well seen. Few would have.",),
        "cleared": ("The fine, if you please.",),
        "agrees": ("I accept. You may come to wonder why.",),
        "declines": ("You have done your sums. So have I.",),
        "proposes": ("A side wager, to keep me awake?",),
    },
}


def remark(
    style: str, own: Lines, name: str, game: Game, events: Iterable[Event], rng: random.Random
) -> Moment | None:
    """The moment among one step's events at which this NPC speaks, if at any. `own` are their den's lines."""
    moments = {_moment(name, game, event) for event in events}
    for moment, often in _MOMENTS.items():
        if moment in moments and lines_for(style, own, moment):
            return moment if rng.random() < often else None
    return None


def lines_for(style: str, own: Lines, moment: Moment) -> tuple[str, ...]:
    return (
        own.get(moment) or _LINES.get(style, {}).get(moment) or RECOLLECTIONS.get(style, {}).get(moment, ())
    )


def spoken_line(style: str, moment: Moment, number: int) -> str:
    """A journal stores these three, so a line may be reworded or removed, but a style keeps its moments."""
    lines = lines_for(style, {}, moment)
    return lines[number % len(lines)]


def _moment(name: str, game: Game, event: Event) -> Moment | None:
    if isinstance(event, Ousted | Won) and event.player == name:
        return "wins" if isinstance(event, Won) else "ousted"
    return habits_for(game).moment(name, event)
