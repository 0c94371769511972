"""Who drinks here."""

from msgspec import Struct

from tavern_dice.core.errors import Unreadable, listed, quoted, suggestion
from tavern_dice.core.names import word_key


class Regular(Struct, frozen=True):
    style: str
    name: str
    manner: str
    nerve: int = 100
    """The most that they choose to stake in one round, as a percentage of what they began it with."""
    stakes_valuables: bool = True
    thinks: bool = False
    """Whether they call the solver, and so may take a noticeable time to choose."""
    accuses: float = 0.3
    """The share of tells on which they accuse."""
    edge: float = -0.2
    """How much better than fair a wager must look. Below zero, they take a poor one for the sport."""
    portrait: str = ""


REGULARS = {
    regular.style: regular
    for regular in (
        Regular(
            "steady",
            "Old Tom",
            "plays sensibly",
            25,
            stakes_valuables=False,
            portrait="human, tan skin, bald, white hair, beard, cap, wrinkles, mild, brown coat",
        ),
        Regular(
            "timid",
            "Wren",
            "hates to risk a coin",
            10,
            stakes_valuables=False,
            accuses=0.05,
            edge=0.5,
            portrait="halfling, pale skin, bob, red hair, freckles, anxious, green coat",
        ),
        Regular(
            "reckless",
            "Captain Brasko",
            "never backs down",
            accuses=0.7,
            edge=-0.6,
            portrait="orc, green skin, flowing, black hair, stubble, tricorn, scar, fierce, red coat",
        ),
        Regular(
            "deathly",
            "Sister Morwen",
            "chases the Hand of Death",
            50,
            stakes_valuables=False,
            portrait="human, dark skin, flowing, white hair, hood, skull paint, stern, black coat",
        ),
        Regular(
            "drunk",
            "Dunstan",
            "gets worse with each cup",
            50,
            accuses=0.4,
            edge=-0.5,
            portrait="dwarf, pale skin, wild, red hair, long beard, red nose, sleepy, blue coat",
        ),
        Regular(
            "sharp",
            "Vesper",
            "makes no mistakes",
            thinks=True,
            accuses=0.5,
            edge=0.1,
            portrait="tiefling, blue skin, flowing, black hair, lipstick, sly, purple coat",
        ),
    )
}


def regular_for(style: str) -> Regular:
    """A style that is no regular's has the steady one's temper."""
    return REGULARS.get(style) or REGULARS["steady"]


def quick_style(style: str) -> str:
    """The steady one stands in where many rounds must be played at once."""
    return "steady" if regular_for(style).thinks else style


def find_regular(word: str) -> Regular:
    """A regular, by their style or their name."""
    for regular in REGULARS.values():
        if word_key(word) in (word_key(regular.style), word_key(regular.name)):
            return regular
    hint = suggestion(word, REGULARS) or f" The styles are {listed(REGULARS)}."
    raise Unreadable(f"No NPC plays in the style {quoted(word)}.{hint}")
